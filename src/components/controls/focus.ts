/** Focuses an element if the element that had the focus was removed from the page. It can be passed as a `ref`. */
export function focusIfLost(element: HTMLElement | null): void {
  // Focusing forces a layout, so it waits for the next task and does not lengthen the one that draws.
  setTimeout(() => document.activeElement === document.body && element?.focus({ preventScroll: true }));
}
