import { useEffect, useRef, useState } from 'react';

/**
 * Shows only the first items of a list. `showAll` reveals the rest and focuses the first new item. It is undefined
 * once the whole list shows.
 */
export function useShortList<Item>(items: readonly Item[], length: number, needsAll = false) {
  const [showsAll, setShowsAll] = useState(false);
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    if (showsAll) list.current?.children[length]?.querySelector('button')?.focus();
  }, [showsAll, length]);
  // A button for one more item would take the room of that item.
  const isWhole = showsAll || needsAll || items.length <= length + 1;
  return isWhole
    ? { list, listed: items }
    : { list, listed: items.slice(0, length), showAll: () => setShowsAll(true) };
}
