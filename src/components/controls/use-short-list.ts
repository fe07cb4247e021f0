import { useEffect, useRef, useState } from 'react';

/** Keeps a list short until all of it is asked for. The focus then goes from the button to the first new item. */
export function useShortList(total: number, length: number, needsAll = false) {
  const [showsAll, setShowsAll] = useState(false);
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    if (showsAll) list.current?.children[length]?.querySelector('button')?.focus();
  }, [showsAll, length]);
  // A button for one more item would take the room of that item.
  const isWhole = showsAll || needsAll || total <= length + 1;
  return { list, showAll: isWhole ? undefined : () => setShowsAll(true) };
}
