import { X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { DocumentInfo } from '../../worker/page-info.ts';
import { Button } from '../controls/Button.tsx';
import { focusAndShowIfLost } from '../controls/focus.ts';
import { ButtonNotice } from '../controls/Tone.tsx';
import { useApp, useSelector } from '../state/hooks.ts';
import { useEditor } from './editor-context.ts';
import { Excerpt } from './Excerpt.tsx';
import { SaveButton } from './SaveButton.tsx';
import './source.css';
import { LOAD_ADVICE } from '../../lib/load-failure.ts';

export function SourcePane({ document }: { document: DocumentInfo }) {
  const { setSourceOpen, showSchema, showReportSource } = useApp();
  const schema = useSelector((state) => state.page?.document?.schema);
  // Typing past the size limit must not take the editor or the edit away.
  const wasEdited = useSelector(({ texts }) => texts[document.inputId]?.latest.text !== undefined);
  const fitsEditor = wasEdited || document.source === 'editable';
  const { Editor, hasEditor, retry } = useEditor();
  const isEditable = fitsEditor && hasEditor;
  const title = useRef<HTMLHeadingElement>(null);
  // The Tab key would reach the pane only after the whole report. So the pane takes the focus from the button that opened it.
  useEffect(() => {
    const opener = window.document.activeElement;
    if (opener instanceof HTMLButtonElement) title.current?.focus({ preventScroll: true });
    return () => focusAndShowIfLost(() => (opener instanceof HTMLElement ? opener : undefined));
  }, []);

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- the key comes from the controls inside
    <aside
      className="source-pane"
      aria-labelledby="source-title"
      onKeyDown={({ key }) => key === 'Escape' && setSourceOpen(false)}
    >
      <header className="row">
        <h2 id="source-title" ref={title} tabIndex={-1}>
          Source
        </h2>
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
            : hasEditor
              ? 'Over 5 MB, so it is read-only.'
              : 'Read-only.'}
        </p>
        <SaveButton document={document} />
        <Button
          icon={X}
          className="is-plain"
          label="Close the editor pane"
          onClick={() => setSourceOpen(false)}
        />
      </header>
      {fitsEditor && retry && (
        <ButtonNotice tone="warn" label="Try again" onClick={retry}>
          The editor could not be loaded. {LOAD_ADVICE}
        </ButtonNotice>
      )}
      <div className="source-body" key={document.inputId}>
        {isEditable && !Editor && <p className="source-loading quiet">Loading the editor…</p>}
        {isEditable && Editor && <Editor document={document} />}
        {!isEditable && <Excerpt document={document} />}
      </div>
    </aside>
  );
}
