/** Takes the keyboard's focus if whatever had it has left the page. Works as a `ref`. */
export function focusIfLost(element: HTMLElement | null): void {
  // In a task of its own, because focusing lays the page out, which would lengthen the task that drew it.
  setTimeout(() => document.activeElement === document.body && element?.focus({ preventScroll: true }));
}
