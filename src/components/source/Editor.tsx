import { Editor as MonacoEditor } from '@monaco-editor/react';
import { useEffect, useMemo, useState } from 'react';
import { escapeInvisible } from '../../lib/visible.ts';
import type { TextRange } from '../../model/problem.ts';
import type { DocumentInfo } from '../../worker/page-info.ts';
import { useIsDark } from '../app/theme.ts';
import { useApp, useSelector } from '../state/hooks.ts';
import { findStaleCause } from '../state/state.ts';
import { syncModel, modelPath } from './models.ts';
import { monaco } from './monaco.ts';
import { usePathCounts } from './use-path-counts.ts';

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
function toRange({ line, column, end }: TextRange): monaco.IRange {
  const endColumn = end.line === line ? Math.max(end.column, column + 1) : column + 1;
  return { startLineNumber: line, startColumn: column, endLineNumber: line, endColumn };
}

export function Editor({ document }: { document: DocumentInfo }) {
  const app = useApp();
  const { inputId } = document;
  // The editor waits for the text, whose length decides its options.
  const [options, setOptions] = useState<typeof OPTIONS>();
  useEffect(() => {
    void app.loadText(inputId).then(() => {
      const latest = app.getState().texts[inputId]?.latest;
      if (latest?.text === undefined) return;
      syncModel(app, inputId, latest);
      setOptions({ ...OPTIONS, wordWrap: latest.text.length > LONGEST_WRAPPED ? 'off' : 'on' });
    });
  }, [app, inputId]);
  const staleCause = useSelector((state) => findStaleCause(state, [inputId]));
  // The places of a stale report's problems are in an older text.
  const problems = useMemo(
    () => (staleCause ? [staleCause.fault ?? []].flat() : document.problems),
    [staleCause, document.problems],
  );
  const [editor, setEditor] = useState<monaco.editor.IStandaloneCodeEditor>();
  const jump = useSelector((state) => state.sourceJump);
  const isDark = useIsDark();
  usePathCounts(editor, document);

  useEffect(() => {
    const model = editor?.getModel();
    const markers = problems.map(({ place, severity, message, rule }) => ({
      ...toRange(place),
      severity: SEVERITIES[severity],
      message: escapeInvisible(message),
      source: rule,
    }));
    if (model) monaco.editor.setModelMarkers(model, 'tallyglass', markers);
  }, [editor, problems]);

  useEffect(() => {
    if (!editor || !jump) return undefined;
    const range = toRange(jump.place);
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

  if (!options) return null;
  return (
    <MonacoEditor
      path={modelPath(inputId)}
      keepCurrentModel
      theme={isDark ? 'tallyglass-dark' : 'tallyglass-light'}
      options={options}
      loading={null}
      saveViewState={false}
      onMount={setEditor}
    />
  );
}
