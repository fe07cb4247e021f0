import { toPath, toPointer } from '../lib/pointer.ts';
import { quote } from '../lib/words.ts';
import type { Violation, Rule } from '../model/rule.ts';
import { MISSED_PRIVATE_PATH } from '../model/sensitive.ts';
import { keyComparer } from '../privacy/spelling.ts';
import { findReadPaths } from './expressions.ts';
import type { Extension } from './extension.ts';
import { respellPath } from './nearest.ts';
import { findsAny } from './paths.ts';
import { listKeyPaths } from './row-keys.ts';

// A path that finds nothing may name an optional key. It is probably a typo if a near spelling finds something.

/** One note for each misspelt key in some paths. `owner` names the part of the schema that has them. */
function findTypos(
  root: unknown,
  owner: string,
  paths: readonly (string | undefined)[],
  isSameKey = (written: string, key: string): boolean => written === key,
): Violation[] {
  const notes = new Map<string, Violation>();
  for (const steps of paths.map((path = '') => toPath(path))) {
    const near = (!findsAny(root, steps) && respellPath(root, steps)) || [];
    const respelt = near.filter((key, depth) => !isSameKey(key, steps[depth] ?? '')).join();
    const message = `${owner} finds nothing at ${quote(toPointer(steps))}, but would at ${quote(toPointer(near))}.`;
    if (respelt && !notes.has(respelt)) notes.set(respelt, { at: '', message });
  }
  return [...notes.values()];
}

const listReadPaths = (at = '', expression = ''): string[] =>
  [...findReadPaths(expression, toPath(at)).values()].map(toPointer);

export const nearPathRules: Rule<{ root: unknown; extension: Extension; privatePaths: string[] }>[] = [
  {
    id: 'schema/near-path',
    severity: 'note',
    description:
      'No path of a reason, a measure, a time or an invariant finds nothing where a near spelling would.',
    *check({ root, extension: { subjects, invariants, time } }) {
      for (const { at, reason, fails, measures = {} } of subjects) {
        yield* findTypos(root, 'The subjects’ reason', listKeyPaths(at, [reason]));
        yield* findTypos(root, 'A measure', listKeyPaths(at, Object.values(measures)));
        yield* findTypos(root, 'The subjects’ “fails”', listReadPaths(at, fails));
      }
      yield* findTypos(root, 'The time', [time]);
      for (const { id, at, counts, sums, unique, each, in: among, where = {}, rule } of invariants) {
        const tested = listKeyPaths(
          counts ?? (rule ? (at ?? '') : undefined) ?? toPointer(toPath(sums ?? '').slice(0, -1)),
          Object.keys(where),
        );
        const paths = [at, counts, sums, unique, each, among, ...tested, ...listReadPaths(at, rule)];
        yield* findTypos(root, `The invariant ${quote(id)}`, paths);
      }
    },
  },
  {
    id: MISSED_PRIVATE_PATH,
    severity: 'note',
    description: 'No private path finds nothing where a near spelling would.',
    *check({ root, privatePaths }) {
      // A private path also matches its keys in another case or in the plural, so those spellings need no note.
      yield* findTypos(root, 'A private path', privatePaths, keyComparer());
    },
  },
];
