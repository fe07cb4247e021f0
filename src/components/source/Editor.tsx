import { Editor as MonacoEditor } from '@monaco-editor/react';
import { useEffect, useMemo, useState } from 'react';
import type { Place } from '../../inspection/inspected.ts';
import { visible } from '../../lib/visible.ts';
import type { DocumentInfo } from '../../worker/report.ts';
import { useIsDark } from '../app/theme.ts';
import { edit } from '../state/editing.ts';
import { useStore } from '../state/store.ts';
import { useAnswer, type Question } from '../state/use-answer.ts';
import { LANGUAGE, monaco } from './monaco.ts';

/** Wrapping is worked out for the whole text at once, which stalls on a long one. */
const LONGEST_WRAPPED = 300_000;

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  note: monaco.MarkerSeverity.Info,
};

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  ariaLabel: 'Source text',
  fontFamily: '"JetBrains Mono Variable", ui-monospace, monospace',
  fontSize: 12.5,
  minimap: { enabled: false },
  scrollBeyondLastLine: false,
  padding: { top: 8, bottom: 8 },
  lineNumbersMinChars: 4,

  unicodeHighlight: { ambiguousCharacters: false },
  // Tab leaves the editor, so the keyboard is never trapped in it.
  tabFocusMode: true,
  fixedOverflowWidgets: true,
  unusualLineTerminators: 'off',
};

/** A value over several lines is marked by its first character, so a whole list is not underlined. */
function rangeOf({ line, column, end }: Place): monaco.IRange {
  const endColumn = end.line === line ? Math.max(end.column, column + 1) : column + 1;
  return { startLineNumber: line, startColumn: column, endLineNumber: line, endColumn };
}

export function Editor({ document }: { document: DocumentInfo }) {
  // The text is read once. From then on the editor has the newest.
  const [firstId] = useState(document.id);
  const text = useAnswer(
    useMemo((): Question<string | undefined> => (workspace) => workspace.sourceText(firstId), [firstId]),
  );
  const [editor, setEditor] = useState<monaco.editor.IStandaloneCodeEditor>();
  const jump = useStore((state) => state.sourceJump);
  const isDark = useIsDark();
  const options = useMemo(
    () => ({ ...OPTIONS, wordWrap: (text ?? '').length > LONGEST_WRAPPED ? 'off' : 'on' }) as const,
    [text],
  );

  useEffect(() => {
    const model = editor?.getModel();
    const markers = document.problems.map(({ place, severity, message, rule }) => ({
      ...rangeOf(place),
      severity: SEVERITIES[severity],
      message: visible(message),
      source: rule,
    }));
    if (model) monaco.editor.setModelMarkers(model, 'tallyglass', markers);
  }, [editor, document.problems]);

  useEffect(() => {
    if (!editor || !jump) return undefined;
    const range = rangeOf(jump.place);
    editor.setPosition({ lineNumber: range.startLineNumber, column: range.startColumn });
    // A new editor does not know its size yet, and would centre on nothing.
    editor.layout();
    editor.revealRangeInCenter(range, monaco.editor.ScrollType.Immediate);
    if (jump.takesFocus) editor.focus();
    const highlight = editor.createDecorationsCollection([
      { range, options: { isWholeLine: true, className: 'source-line' } },
    ]);
    return () => highlight.clear();
  }, [editor, jump]);

  if (text === undefined) return null;
  return (
    <MonacoEditor
      defaultValue={text}
      language={LANGUAGE}
      theme={isDark ? 'tallyglass-dark' : 'tallyglass-light'}
      options={options}
      loading={null}
      saveViewState={false}
      onMount={setEditor}
      onChange={(value = '') => edit(document.inputId, value)}
    />
  );
}
