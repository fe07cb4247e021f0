import { useEffect, useRef, type RefObject } from 'react';
import { useSelector } from '../state/hooks.ts';
import { getView } from '../state/state.ts';

/** Scrolls to a section and focuses its heading when the reader goes to it. */
export function useScrollRequest(section: string): RefObject<HTMLDivElement | null> {
  const element = useRef<HTMLDivElement>(null);
  const scrollRequest = useSelector((state) =>
    state.scrollRequest?.target === 'section' && getView(state).section === section
      ? state.scrollRequest
      : undefined,
  );
  useEffect(() => {
    if (!scrollRequest) return;
    element.current?.scrollIntoView({ block: 'start' });
    element.current?.querySelector('h2')?.focus({ preventScroll: true });
  }, [scrollRequest]);
  return element;
}
