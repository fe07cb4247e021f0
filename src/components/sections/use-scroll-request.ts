import { useEffect, useRef } from 'react';
import type { View } from '../../model/view.ts';
import { useSelector } from '../state/hooks.ts';
import { getView } from '../state/state.ts';

/** Returns the `ref` for a section or a problem, which scrolls into sight and focuses any heading when the reader goes to it. */
export function useScrollRequest<Target extends HTMLElement = HTMLDivElement>(
  target: 'section' | 'problem',
  isChosen: (view: View) => boolean,
) {
  const element = useRef<Target>(null);
  const request = useSelector((state) => (isChosen(getView(state)) ? state.scrollRequest : undefined));
  useEffect(() => {
    if (request?.target !== target) return;
    element.current?.scrollIntoView({ block: target === 'section' ? 'start' : 'center' });
    element.current?.querySelector('h2')?.focus({ preventScroll: true });
  }, [request, target]);
  return element;
}
