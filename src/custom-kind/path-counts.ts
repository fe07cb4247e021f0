import { toPath } from '../lib/pointer.ts';
import type { PathCount } from '../model/kind.ts';
import { countMatches, eachMatch } from './paths.ts';
import { keyReader } from './row-keys.ts';
import { textsOf } from './written-texts.ts';

const toSteps = (path: string): string[] | undefined =>
  path === '' || path.startsWith('/') ? toPath(path) : undefined;

/** How many values each path of a schema finds in a document, and how many rows have each key. */
export function pathCounts(schema: unknown, root: unknown): PathCount[] {
  return textsOf(schema).flatMap(({ sort, at, text, rows = '' }) => {
    const steps = toSteps(sort === 'path' ? text : rows);
    if (sort === 'expression' || !steps) return [];
    if (sort === 'path') return { at, count: countMatches(root, steps) };
    const read = keyReader(text, root);
    let count = 0;
    eachMatch(root, steps, (row, path) => (count += Number(read(row, path) !== undefined)));
    return { at, count };
  });
}
