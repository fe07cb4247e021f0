import { X } from 'lucide-react';
import { lazy, Suspense, useEffect } from 'react';
import type { DocumentInfo } from '../../worker/report.ts';
import { Button } from '../controls/Button.tsx';
import { focusIfLost } from '../controls/focus.ts';
import { usePage, useSlice } from '../state/hooks.ts';
import { Excerpt } from './Excerpt.tsx';
import './source.css';

// If the editor cannot be loaded, as when offline too early, the lines around a place still show.
const Editor = lazy(() =>
  import('./Editor.tsx').then(
    (module) => ({ default: module.Editor }),
    () => ({ default: Excerpt }),
  ),
);

export function SourcePane({ document }: { document: DocumentInfo }) {
  const { setSourceOpen } = usePage();
  // Typing past the size limit must not take the editor or the edit away.
  const wasEdited = useSlice(({ texts }) => texts[document.inputId]?.latest.text !== undefined);
  const isEditable = wasEdited || document.source === 'editable';
  useEffect(() => {
    const opener = window.document.activeElement;
    return () => {
      if (opener instanceof HTMLElement) focusIfLost(opener);
    };
  }, []);

  return (
    <aside className="source-pane" aria-labelledby="source-title">
      <header className="cluster">
        <h2 id="source-title">Source</h2>
        <p className="quiet small">
          {isEditable
            ? 'Edits update the report as you type.'
            : 'Over 5 MB, so only the lines around a place are shown.'}
        </p>
        <Button
          icon={X}
          className="is-plain"
          label="Close the editor pane"
          onClick={() => setSourceOpen(false)}
        />
      </header>
      <div className="source-body">
        <Suspense fallback={<p className="source-loading quiet">Loading the editor…</p>}>
          {isEditable ? <Editor document={document} /> : <Excerpt document={document} />}
        </Suspense>
      </div>
    </aside>
  );
}
