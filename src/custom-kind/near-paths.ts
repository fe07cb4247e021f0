import { asObject } from '../lib/json.ts';
import { isWildcard } from '../lib/path-pattern.ts';
import { toPath, toPointer } from '../lib/pointer.ts';
import { quote } from '../lib/words.ts';
import type { Finding, Rule } from '../model/rule.ts';
import { MISSED_PRIVATE_PATH } from '../model/sensitive.ts';
import { keyComparer } from '../privacy/spelling.ts';
import { readsOf } from './expressions.ts';
import type { Extension, Invariant, SubjectsSpec } from './extension.ts';
import { isNearSpelling } from './near-words.ts';
import { findsAny, furthestReach, meetsWithheld } from './paths.ts';
import { isParentKey, stepsOfKey } from './row-keys.ts';

// A path that finds nothing is no mistake, since a key may be optional. It is likely one if a near spelling would.

/** The path with near spellings for its keys, if only that finds anything. */
function respelt(root: unknown, steps: readonly string[], isRespelt = false): string[] | undefined {
  const { depth, values } = furthestReach(root, steps);
  const step = steps[depth];
  if (step === undefined) return isRespelt ? [...steps] : undefined;
  if (isWildcard(step) || meetsWithheld(root, steps)) return undefined;
  const keys = new Set(values.flatMap((value) => Object.keys(asObject(value))));
  for (const key of keys) {
    const found = isNearSpelling(key, step) && respelt(root, steps.with(depth, key), true);
    if (found) return found;
  }
  return undefined;
}

/** What in the schema names a path, and that path from the root. */
type Named = readonly [owner: string, steps: readonly string[]];

const underRows = (owner: string, at: string, key: string | undefined): Named[] =>
  key === undefined || isParentKey(key) ? [] : [[owner, [...toPath(at), ...stepsOfKey(key)]]];

function readBy(owner: string, at: string, expression = ''): Named[] {
  return [...readsOf(expression, toPath(at)).values()].map((steps) => [owner, steps]);
}

function pathsOfInvariant({
  id,
  at,
  counts,
  sums,
  unique,
  each,
  in: among,
  where = {},
  rule,
}: Invariant): Named[] {
  const owner = `The invariant ${quote(id)}`;
  const rows = counts ?? toPointer(toPath(sums ?? '').slice(0, -1));
  return [
    ...[at, counts, sums, unique, each, among].flatMap((path): Named[] =>
      path ? [[owner, toPath(path)]] : [],
    ),
    ...Object.keys(where).flatMap((key) => underRows(owner, rows, key)),
    ...readBy(owner, at ?? '', rule),
  ];
}

const pathsOfSubjects = ({ at, reason, fails }: SubjectsSpec): Named[] => [
  ...underRows('The subjects’ reason', at, reason),
  ...readBy('The subjects’ “fails”', at, fails),
];

/** Notes each owner's slip once. It quotes only keys that are spelt nearly as the schema's own. */
function slips(
  root: unknown,
  paths: readonly Named[],
  isSlip: (steps: readonly string[], near: readonly string[]) => boolean = () => true,
): Finding[] {
  const noted = new Map<string, Finding>();
  for (const [owner, steps] of paths) {
    const near = !findsAny(root, steps) && respelt(root, steps);
    if (!near || !isSlip(steps, near)) continue;
    const key = `${owner} ${near.filter((step, depth) => step !== steps[depth]).join()}`;
    const message = `${owner} finds nothing at ${quote(toPointer(steps))}, but would at ${quote(toPointer(near))}.`;
    if (!noted.has(key)) noted.set(key, { at: '', message });
  }
  return [...noted.values()];
}

type PathRule = Rule<{ root: unknown; extension: Extension; privatePaths: readonly string[] }>;

const pathRule: PathRule = {
  id: 'schema/near-path',
  severity: 'note',
  description: 'No path of a reason, a time or an invariant finds nothing where a near spelling would.',
  *check({ root, extension: { subjects, invariants, time } }) {
    const ofTime: Named[] = time === undefined ? [] : [['The time', toPath(time)]];
    yield* slips(root, [
      ...subjects.flatMap(pathsOfSubjects),
      ...ofTime,
      ...invariants.flatMap(pathsOfInvariant),
    ]);
  },
};

const privateRule: PathRule = {
  id: MISSED_PRIVATE_PATH,
  severity: 'note',
  description: 'No private path finds nothing where a near spelling would.',
  *check({ root, privatePaths }) {
    const isSameKey = keyComparer();
    // Private paths hold in any case and in the plural, so those spellings are no slip.
    yield* slips(
      root,
      privatePaths.map((path) => ['A private path', toPath(path)]),
      (steps, near) => near.some((key, depth) => !isSameKey(key, steps[depth] ?? '')),
    );
  },
};

export const nearPathRules = [pathRule, privateRule];
