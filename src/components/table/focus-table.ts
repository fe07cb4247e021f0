/** Moves the focus from a control that is about to go, to the table of its section. */
export function focusTable(control: Element): void {
  control.closest('section')?.querySelector<HTMLElement>('.table')?.focus({ preventScroll: true });
}
