const whenFocusIsLost = (refocus: () => void): void =>
  // Focusing forces a layout, so it waits until React has rendered.
  void setTimeout(() => document.activeElement === document.body && refocus());

/** Focuses an element if nothing has the focus, as after the focused element was removed. It can be passed as a `ref`. */
export const focusIfLost = (element: HTMLElement | null): void =>
  whenFocusIsLost(() => element?.focus({ preventScroll: true }));

/** Like `focusIfLost`, but if the user is on the keyboard, the page also scrolls to the element. */
export const focusAndShowIfLost = (find: () => HTMLElement | null | undefined): void =>
  whenFocusIsLost(() => {
    const element = find();
    element?.focus({ preventScroll: true });
    if (element?.matches(':focus-visible')) element.scrollIntoView({ block: 'nearest' });
  });

/** A `ref` for a control that may go away when it is pressed. The focus then moves to the first control of its nearest remaining ancestor. */
export const keepFocusNearby = (control: HTMLElement | null) => (): void => {
  if (!control || control !== document.activeElement) return;
  const ancestors: HTMLElement[] = [];
  for (let outer = control.parentElement; outer?.closest('main'); outer = outer.parentElement)
    ancestors.push(outer);
  focusAndShowIfLost(() =>
    ancestors
      .filter(({ isConnected }) => isConnected)
      .map((ancestor) => ancestor.querySelector<HTMLElement>('[tabindex], button, input'))
      .find(Boolean),
  );
};
