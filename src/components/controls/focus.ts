/** Takes the keyboard's focus if whatever had it has left the page. Works as a `ref`. */
export function focusIfLost(element: HTMLElement | null): void {
  if (document.activeElement === document.body) element?.focus({ preventScroll: true });
}
