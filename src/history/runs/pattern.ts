import { groupBy } from '../../lib/lists.ts';
import { splitCommonEnds } from '../../lib/paths.ts';
import { PLACEHOLDER } from '../../model/placement.ts';
import { ANY_DATE, type Replacement } from './marks.ts';

// A pattern such as `pipeline-{run}/{job}-job-*/junit.xml` says how paths name their runs.

/** `{run}` is the first of these that fits: a whole date, a number, a word, or any text. */
const RUN_FORMS = [ANY_DATE, '(?<!\\d)\\d+', '[\\p{L}\\d]+', '[^/]+?'];

/**
 * Makes the function that finds where a pattern's placeholders stand in a path. `{job}` is left out, since it stays in the place.
 * @param folder the folder that all the files share. A pattern that ends in a slash starts there, or in a folder above.
 */
export function compilePattern(pattern: string, folder: string): (path: string) => Replacement[] | undefined {
  const pieces = pattern.split(PLACEHOLDER);
  const placeholders = pieces.filter((piece, index) => index % 2 === 1 && piece !== '{job}');
  const isFromTop = pattern.endsWith('/');
  const forms = RUN_FORMS.map((run) => {
    const sources: Record<string, string> = {
      '{run}': `(${run})`,
      '{attempt}': '(\\d+)',
      '{job}': '[^/]*?',
      '*': '([^/]*?)',
    };
    const source = pieces.map((piece, index) =>
      index % 2 === 1 ? sources[piece] : piece.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'),
    );
    return new RegExp(`(?<![^/])${source.join('')}${isFromTop ? '' : '$'}`, isFromTop ? 'diuy' : 'diu');
  });
  const starts = isFromTop ? [...folder.matchAll(/^|(?<=\/)/g)].map(({ index }) => index).toReversed() : [0];
  return (path) => {
    for (const form of forms)
      for (const lastIndex of starts) {
        const [, ...spans] = Object.assign(form, { lastIndex }).exec(path)?.indices ?? [];
        if (spans.length > 0)
          return spans.map(([start, end] = [0, 0], index) => ({
            start,
            end,
            text: placeholders[index] ?? '',
          }));
      }
    return undefined;
  };
}

/** Writes several texts as one, with `{job}` in the place of the words in which they differ. */
function mergeTexts(texts: readonly string[]): string {
  const { head, middles, tail } = splitCommonEnds(
    [...new Set(texts)].map((text) => text.split(/(?<=[^\p{L}\d])|(?=[^\p{L}\d])/u)),
  );
  return middles.length > 1 ? `${head}{job}${tail}` : head;
}

const mergeColumns = (rows: readonly string[][], merge: (column: string[]) => string): string[] =>
  (rows[0] ?? []).map((_, at) => merge(rows.map((row) => row[at] ?? '')));

/** Merges folder or file names. Placeholders stay where all the names have the same ones. */
function mergeNames(names: readonly string[]): string {
  const split = (separator: RegExp): string[][] => [...new Set(names)].map((name) => name.split(separator));
  const isRegular =
    groupBy(split(PLACEHOLDER), (pieces) => pieces.filter((_, at) => at % 2 === 1).join()).size === 1;
  return mergeColumns(split(isRegular ? PLACEHOLDER : /(\{run\})/), mergeTexts).join('');
}

/**
 * The pattern that fits these paths, in which placeholders already stand for the run, the attempt and any ids.
 * It names no folder above the run's, since a link carries it and those folders may be private.
 */
export function derivePattern(templates: readonly string[]): string {
  const paths = [...new Set(templates)].map((template) => {
    const names = template.split('/');
    const at = names.findIndex((name) => name.includes('{run}'));
    return { above: names.slice(0, at), rest: names.slice(at) };
  });
  const hasOneDepth = (key: 'above' | 'rest'): boolean =>
    new Set(paths.map((path) => path[key].length)).size === 1;
  const above = mergeColumns(hasOneDepth('above') ? paths.map((path) => path.above) : [], (names) =>
    names.some((name) => name.includes('*')) ? mergeNames(names) : new Set(names).size > 1 ? '{job}' : '',
  );
  const firstVarying = above.findIndex(Boolean);
  const isEven = hasOneDepth('rest');
  const rest = mergeColumns(
    paths.flatMap((path) => (isEven || path.rest.length > 1 ? [path.rest] : [])),
    mergeNames,
  );
  return [
    ...(firstVarying === -1 ? [] : above.slice(firstVarying).map((name) => name || '{job}')),
    ...(isEven ? rest : [rest[0], '']),
  ].join('/');
}
