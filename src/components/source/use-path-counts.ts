import { useEffect, useMemo } from 'react';
import { plural } from '../../lib/words.ts';
import type { DocumentInfo } from '../../worker/page-info.ts';
import type { QueryResult } from '../../worker/queries.ts';
import { useApp, useSelector } from '../state/hooks.ts';
import { isStale } from '../state/state.ts';
import { monaco } from './monaco.ts';

/** In a schema, shows after each path how many values the path finds in the report. */
export function usePathCounts(
  editor: monaco.editor.IStandaloneCodeEditor | undefined,
  { id, kind }: DocumentInfo,
): void {
  const { ask } = useApp();
  const page = useSelector((state) => state.page);
  const isCurrent = !useSelector(isStale);
  const collection = useMemo(() => editor?.createDecorationsCollection(), [editor]);
  useEffect(() => {
    // The positions refer to the checked text. Until the next check, the editor moves the old counts with the text.
    if (!collection || !isCurrent || kind !== 'schema') return undefined;
    let isWanted = true;
    const show = (counts: QueryResult<'pathCounts'>): unknown =>
      isWanted &&
      collection.set(
        counts.map(({ end: { line, column }, count }) => ({
          range: new monaco.Range(line, column, line, column),
          options: {
            showIfCollapsed: true,
            after: {
              content: plural(count, 'value'),
              inlineClassName: `source-count ${count === 0 ? 'is-none' : ''}`,
              inlineClassNameAffectsLetterSpacing: true,
              cursorStops: monaco.editor.InjectedTextCursorStops.None,
            },
          },
        })),
      );
    ask('pathCounts', id, page?.document?.id).then(show, () => {});
    return () => void (isWanted = false);
  }, [ask, collection, id, isCurrent, kind, page]);
}
