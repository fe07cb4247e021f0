import { isObject } from '../lib/json.ts';
import { getOrCreate } from '../lib/memo.ts';
import { formatPointer, toPath, toPointer, valueAt } from '../lib/pointer.ts';
import { plural, quote } from '../lib/words.ts';
import type { Subject } from '../model/report.ts';
import type { Rule } from '../model/rule.ts';
import { guessNameKey } from '../renderers/shape/words.ts';
import { quotingAt } from '../validators/define-rules.ts';
import type { SubjectsSpec } from './extension.ts';
import { listKeys } from './nearest.ts';
import { EVERY_PARENT, keyReader, findParentPaths } from './row-keys.ts';
import { hasRepeatedNames, readAllSubjects } from './subjects.ts';

/** For each subject that repeats a name: the pointer of the first subject of that name, and then its own. */
export function findRepeatedNames(subjects: readonly Subject[]): [first: string, repeat: string][] {
  if (!hasRepeatedNames(subjects)) return [];
  const firsts = new Map<string, Subject>();
  const repeats = subjects.filter((subject) => getOrCreate(firsts, subject.name, () => subject) !== subject);
  return repeats.map(({ name, pointer }) => [firsts.get(name)?.pointer ?? '', pointer]);
}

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
    const [pair, ...others] = findRepeatedNames(readAllSubjects(root, specs));
    if (!pair) return;
    const quoting = (_: unknown, shownRoot: unknown): string => {
      const key = findDistinguishingKey(shownRoot, pair);
      const advice = key
        ? `Add ${quote(key)} to “name”.`
        : 'Add a key to “name”, which may be a parent’s, such as “../title”.';
      const more =
        others.length > 0 ? ` ${plural(others.length, 'more row repeats', 'more rows repeat')} a name.` : '';
      return `${formatPointer(pair[1])} has the name of an earlier row, so the two count as one, and a failure of either hides a change in the other.${more} ${advice}`;
    };
    yield quotingAt(pair[1], quoting);
  },
};
