import { splitCommonEnds } from '../../lib/paths.ts';
import type { Span } from '../../lib/span.ts';
import { PLACEHOLDER } from '../../model/placement.ts';
import { ANY_DATE } from './marks.ts';

// A pattern such as `pipeline-{run}/{job}-job-*/junit.xml` says how paths name their runs.

export type Placeholder = Span & { text: string };

/** `{run}` is the first of these that fits: a whole date, a number, a word, or any text. */
const RUN_FORMS = [ANY_DATE, '(?<!\\d)\\d+', '[\\p{L}\\d]+', '[^/]+?'];
/** What each placeholder becomes in a regular expression. */
const SOURCES: Partial<Record<string, string>> = {
  '{run}': '({run})',
  '{attempt}': '(\\d+)',
  '{job}': '[^/]*?',
  '*': '([^/]*?)',
};

/**
 * Makes the function that finds where a pattern's placeholders stand in a path. `{job}` is left out, since it stays in the place.
 * @param folder the folder that all the files share. A pattern that ends in a slash starts there, or in a folder above.
 */
export function compilePattern(pattern: string, folder: string): (path: string) => Placeholder[] | undefined {
  const names = pattern.split(PLACEHOLDER).filter((piece, at) => at % 2 === 1 && piece !== '{job}');
  const [head, tail] = pattern.endsWith('/') ? [`^.{0,${Array.from(folder).length}}`, ''] : ['', '$'];
  const source = pattern.replace(
    /\{(?:run|job|attempt)\}|[$()*+.?[\\\]^{|}]/g,
    (piece) => SOURCES[piece] ?? `\\${piece}`,
  );
  const forms = RUN_FORMS.map(
    (run) => new RegExp(`${head}(?<![^/])${source.replace('{run}', run)}${tail}`, 'disu'),
  );
  return (path) => {
    const spans = forms.find((form) => form.test(path))?.exec(path)?.indices;
    return spans?.slice(1).map(([start, end] = [0, 0], at) => ({ start, end, text: names[at] ?? '' }));
  };
}

/** Writes several texts as one, with `{job}` in the place of the words in which they differ. */
function mergeWords(texts: readonly string[]): string {
  const words = [...new Set(texts)].map((text) => text.split(/(?<=[^\p{L}\d])|(?=[^\p{L}\d])/u));
  const { head, tail } = splitCommonEnds(words);
  return words.length > 1 ? `${head}{job}${tail}` : head;
}

const listColumns = (rows: readonly string[][]): string[][] =>
  (rows[0] ?? []).map((_, at) => rows.map((row) => row[at] ?? ''));

/** Merges folder or file names. Placeholders stay where all the names have the same ones. */
function mergeNames(names: readonly string[]): string {
  const forms = new Set(names.map((name) => name.match(/\{run\}|\{attempt\}|\*/g)?.join()));
  const rows = names.map((name) => name.split(forms.size === 1 ? PLACEHOLDER : /(\{run\})/));
  return listColumns(rows).map(mergeWords).join('');
}

/**
 * The pattern that fits these paths, in which placeholders already stand for the run, the attempt and any ids.
 * It names no folder above the run's, since a link carries it and those folders may be private.
 */
export function derivePattern(templates: readonly string[]): string {
  const paths = [...new Set(templates)].map((template) => template.split('/'));
  const findRun = (names: string[]): number => names.findIndex((name) => name.includes('{run}'));
  const above = paths.map((names) => names.slice(0, findRun(names)));
  const rest = paths.map((names) => names.slice(findRun(names)));
  const isEven = (rows: string[][]): boolean => rows.every(({ length }) => length === rows[0]?.length);
  const folders = listColumns(isEven(above) ? above : []).map((names) =>
    names.some((name) => name.includes('*')) ? mergeNames(names) : new Set(names).size > 1 ? '{job}' : '',
  );
  const shown = folders.some(Boolean) ? folders.slice(folders.findIndex(Boolean)) : [];
  const merged = listColumns(rest.filter(({ length }) => length > 1 || isEven(rest))).map(mergeNames);
  return [...shown.map((name) => name || '{job}'), ...(isEven(rest) ? merged : [merged[0], ''])].join('/');
}
