import { loader } from '@monaco-editor/react';
import * as monaco from 'monaco-editor/editor';
// oxlint-disable-next-line import/default -- Vite adds it
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
// Chosen features only, and no JSON language service: there is one validator, ours.
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/folding/register';
import 'monaco-editor/features/gotoError/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/unicodeHighlighter/register';
import 'monaco-editor/features/wordOperations/register';

export const LANGUAGE = 'report';

// Without these two, the wrapper fetches Monaco from a CDN and Monaco starts a blob: worker.
self.MonacoEnvironment = { getWorker: () => new EditorWorker() };
loader.config({ monaco });

monaco.languages.register({ id: LANGUAGE });
monaco.languages.setLanguageConfiguration(LANGUAGE, {
  brackets: [
    ['{', '}'],
    ['[', ']'],
  ],
});
monaco.languages.setMonarchTokensProvider(LANGUAGE, {
  tokenizer: {
    root: [
      [/<\/?[\w:.-]+/, 'literal'],
      [/"(?:[^"\\]|\\.)*"(?=\s*:)/, 'key'],
      [/"(?:[^"\\]|\\.)*"/, 'text'],
      [/-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|\b(?:true|false|null)\b/, 'literal'],
    ],
  },
});

const PALETTES = {
  light: {
    base: 'vs',
    background: '#ffffff',
    quiet: '#566070',
    key: '181d25',
    text: '1f5fbf',
    literal: '8a3fa8',
  },
  dark: {
    base: 'vs-dark',
    background: '#181c22',
    quiet: '#a2abb8',
    key: 'e7eaee',
    text: '83b3ff',
    literal: 'd5a6f0',
  },
} as const;

for (const [name, { base, background, quiet, ...tokens }] of Object.entries(PALETTES)) {
  monaco.editor.defineTheme(`tallyglass-${name}`, {
    base,
    inherit: true,
    rules: Object.entries(tokens).map(([token, foreground]) => ({ token, foreground })),
    colors: {
      'editor.background': background,
      'editorLineNumber.foreground': quiet,
      'editorLineNumber.dimmedForeground': quiet,
      // One colour for brackets at every depth: here colour is for meaning.
      ...Object.fromEntries([1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, quiet])),
    },
  });
}

// The editor measures its font once, perhaps before the page has loaded it.
void document.fonts.load('12.5px "JetBrains Mono Variable"').then(
  () => monaco.editor.remeasureFonts(),
  () => {},
);

export { monaco };
