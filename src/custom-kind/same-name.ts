import { isObject } from '../lib/json.ts';
import { formatPointer, toPath, toPointer, valueAt } from '../lib/pointer.ts';
import { plural, quote } from '../lib/words.ts';
import type { Rule } from '../model/rule.ts';
import { guessNameKey } from '../renderers/shape/words.ts';
import { quotingAt } from '../validators/define-rules.ts';
import type { SubjectsSpec } from './extension.ts';
import { listKeys } from './nearest.ts';
import { EVERY_PARENT, keyReader, findParentPaths } from './row-keys.ts';
import { readAllSubjects } from './subjects.ts';

/** Finds a key of an enclosing object that tells two rows apart, such as `../title`. */
export function findDistinguishingKey(
  root: unknown,
  pointers: readonly [string, string],
): string | undefined {
  const paths = pointers.map(toPath);
  const parents = paths.map((path) =>
    findParentPaths(EVERY_PARENT, root, path).map((parent) => valueAt(root, toPointer(parent))),
  );
  const objects = parents.flat().filter(isObject);
  const prefixes =
    parents[0]?.length === parents[1]?.length ? ['../', '../../', EVERY_PARENT] : [EVERY_PARENT];
  for (const prefix of prefixes) {
    const differs = (key: string): boolean => {
      const [a, b] = paths.map((path) => JSON.stringify(keyReader(prefix + key, root)(undefined, path)));
      return a !== b;
    };
    const key = guessNameKey(listKeys(objects).filter(differs), objects, '');
    if (key !== undefined) return prefix + key;
  }
  return undefined;
}

export const sameNameRule: Rule<{ root: unknown; specs: readonly SubjectsSpec[] }> = {
  id: 'schema/same-name',
  severity: 'note',
  description: 'No two rows have one name.',
  *check({ root, specs }) {
    const subjects = readAllSubjects(root, specs);
    const firsts = new Map<string, string>();
    const repeats = subjects.filter(({ name, pointer }) => firsts.has(name) || !firsts.set(name, pointer));
    const [repeat] = repeats;
    if (!repeat) return;
    const first = firsts.get(repeat.name) ?? '';
    const others = repeats.length - 1;
    const quoting = (_: unknown, shownRoot: unknown): string => {
      const key = findDistinguishingKey(shownRoot, [first, repeat.pointer]);
      const advice = key
        ? `Add ${quote(key)} to “name”.`
        : 'Add a key to “name”, which may be a parent’s, such as “../title”.';
      const more = others > 0 ? ` ${plural(others, 'more row repeats', 'more rows repeat')} a name.` : '';
      return `${formatPointer(repeat.pointer)} has the name of an earlier row, so the two count as one, and a failure of either hides a change in the other.${more} ${advice}`;
    };
    yield quotingAt(repeat.pointer, quoting);
  },
};
