/** Focuses an element if nothing has the focus, as after the focused element was removed. It can be passed as a `ref`. */
export function focusIfLost(element: HTMLElement | null): void {
  // Focusing forces a layout, so it waits until React has rendered.
  setTimeout(() => document.activeElement === document.body && element?.focus({ preventScroll: true }));
}
