import { EditorContext } from './editor-context.ts';
import { X } from 'lucide-react';
import { createElement, Suspense, use, useEffect } from 'react';
import type { DocumentInfo } from '../../worker/page-info.ts';
import { Button } from '../controls/Button.tsx';
import { focusIfLost } from '../controls/focus.ts';
import { useApp, useSlice } from '../state/hooks.ts';
import { Excerpt } from './Excerpt.tsx';
import './source.css';

export function SourcePane({ document }: { document: DocumentInfo }) {
  const { setSourceOpen, showSchema, showReportSource } = useApp();
  const schema = useSlice((state) => state.page?.document?.schema);
  // Typing past the size limit must not take the editor or the edit away.
  const wasEdited = useSlice(({ texts }) => texts[document.inputId]?.latest.text !== undefined);
  const Editor = use(EditorContext);
  const isEditable = Editor && (wasEdited || document.source === 'editable');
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
        {schema && (
          <div className="cluster source-switch" role="group" aria-label="Text shown">
            <Button aria-pressed={document !== schema} onClick={showReportSource}>
              Report
            </Button>
            <Button aria-pressed={document === schema} onClick={showSchema}>
              Schema
            </Button>
          </div>
        )}
        <p className="quiet small">
          {isEditable
            ? 'Edits update the report as you type.'
            : Editor
              ? 'Over 5 MB, so it is read-only.'
              : 'Read-only.'}
        </p>
        <Button
          icon={X}
          className="is-plain"
          label="Close the editor pane"
          onClick={() => setSourceOpen(false)}
        />
      </header>
      <div className="source-body">
        <Suspense
          key={document.inputId}
          fallback={<p className="source-loading quiet">Loading the editor…</p>}
        >
          {isEditable ? createElement(Editor, { document }) : <Excerpt document={document} />}
        </Suspense>
      </div>
    </aside>
  );
}
