/** Moves the focus to the section's table, from a control that is about to be removed. */
export function focusTable(control: Element): void {
  control.closest('section')?.querySelector<HTMLElement>('.table')?.focus({ preventScroll: true });
}
