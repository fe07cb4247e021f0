import { useEffectEvent, useLayoutEffect, useRef } from 'react';
import type { Grid } from '../../model/section.ts';

/** Calls `onAdded` with the index of the last new column, whenever a grid gains columns. */
export function useAddedColumn(columns: Grid['columns'], onAdded: (column: number) => void): void {
  const earlier = useRef(columns);
  const report = useEffectEvent(onAdded);
  useLayoutEffect(() => {
    const known = new Set(earlier.current.map(({ documentId }) => documentId));
    earlier.current = columns;
    const added = columns.findLastIndex(({ documentId }) => !known.has(documentId));
    if (added !== -1) report(added);
  }, [columns]);
}
