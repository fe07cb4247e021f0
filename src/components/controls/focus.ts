/** Takes the keyboard's focus if whatever had it has left the page. Works as a `ref`. */
export function focusIfLost(element: HTMLElement | null): void {
  // Focusing forces a layout, so it waits for the next task and does not lengthen the one that draws.
  setTimeout(() => document.activeElement === document.body && element?.focus({ preventScroll: true }));
}
