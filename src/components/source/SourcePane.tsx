import { X } from 'lucide-react';
import { lazy, Suspense, useEffect, useState } from 'react';
import type { DocumentInfo } from '../../worker/report.ts';
import { Button } from '../controls/Button.tsx';
import { focusIfLost } from '../controls/focus.ts';
import { setState, useStore } from '../state/store.ts';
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
  // Decided once: typing past the size limit must not take the editor away.
  const [isEditable] = useState(document.source === 'editable');
  const textRevision = useStore(
    ({ inputs }) => inputs.find(({ id }) => id === document.inputId)?.textRevision,
  );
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
          className="plain"
          label="Close the editor pane"
          onClick={() => setState({ isSourceOpen: false })}
        />
      </header>
      <div className="source-body">
        <Suspense fallback={<p className="vacancy">Loading the editor…</p>}>
          {isEditable ? <Editor key={textRevision} document={document} /> : <Excerpt document={document} />}
        </Suspense>
      </div>
    </aside>
  );
}
