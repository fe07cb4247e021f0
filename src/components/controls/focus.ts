const whenFocusIsLost = (refocus: () => void): void =>
  // Focusing forces a layout, so it waits until React has rendered.
  void setTimeout(() => document.activeElement === document.body && refocus());

/** Focuses an element if nothing has the focus, as after the focused element was removed. It can be passed as a `ref`. */
export const focusIfLost = (element: HTMLElement | null): void =>
  whenFocusIsLost(() => element?.focus({ preventScroll: true }));

/** Like `focusIfLost`, but a user of the keyboard is also shown the element. */
export const returnFocus = (find: () => HTMLElement | null | undefined): void =>
  whenFocusIsLost(() => {
    const element = find();
    element?.focus({ preventScroll: true });
    if (element?.matches(':focus-visible')) element.scrollIntoView({ block: 'nearest' });
  });

/** A `ref` for a control that may go away when it is pressed. The focus then moves to the start of the part that stays. */
export const keepFocusNearby = (control: HTMLElement | null) => (): void => {
  if (!control || control !== document.activeElement) return;
  const parts: HTMLElement[] = [];
  for (let part = control.parentElement; part?.closest('main'); part = part.parentElement) parts.push(part);
  returnFocus(() =>
    parts
      .filter(({ isConnected }) => isConnected)
      .map((part) => part.querySelector<HTMLElement>('[tabindex], button, input'))
      .find(Boolean),
  );
};
