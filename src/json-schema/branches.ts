import { sum } from '../lib/lists.ts';
import { childPointer } from '../lib/pointer.ts';
import { formatList, quote } from '../lib/words.ts';
import { listChoices } from './expectations.ts';
import { allowsType, type Schema } from './graph.ts';
import { type Violation, withMessage, wrongValue } from './violations.ts';

// For a value that fits no branch of an `anyOf` or `oneOf`, finds the branch that its author most likely meant.
// A tag is a member that must have one fixed value, such as `type: "suite"`.

/** The result of checking the value against one branch. */
interface Trial {
  branch: Schema;
  /** The first violations of the branch, at most one for each pointer. */
  violations: Violation[];
  /** How far the value is from the branch. */
  distance: number;
}

/** This many faulty members or items are enough to tell how near a branch is. */
const MAX_WEIGHED_PARTS = 30;

/** A wrong tag strongly suggests another branch. A violation deep inside a member counts least against a branch. */
const WEIGHTS = { tag: 100, own: 1, member: 0.75, inside: 0.25 };
/** Between branches at the same distance, the one with fewer violations inside its members wins. */
const TIE_BREAK = 1e-6;

const isConstOrEnum = ({ keyword }: Violation): boolean => keyword === 'const' || keyword === 'enum';

/** Draft 4 has no `const`, so its tags are an `enum` of one. */
const isTag = (violation: Violation): boolean =>
  violation.keyword === 'const' || (isConstOrEnum(violation) && violation.choices?.length === 1);

/** True for a violation of the value at `at` or of a direct member of that value. */
const isShallow = ({ instancePath }: Violation, at: string): boolean =>
  !instancePath.includes('/', at.length + 1);

function getPointer({ instancePath, params }: Violation): string {
  const key = params['missingProperty'] ?? params['additionalProperty'];
  return typeof key === 'string' ? childPointer(instancePath, key) : instancePath;
}

function getWeight(violation: Violation, pointer: string, at: string): number {
  if (pointer.includes('/', at.length + 1)) return WEIGHTS.inside;
  if (isTag(violation)) return WEIGHTS.tag;
  return violation.instancePath === at ? WEIGHTS.own : WEIGHTS.member;
}

/** Each member counts once, however much is wrong in it. Otherwise a branch that forbids the member would seem nearer. */
function measureTrial(branch: Schema, found: Iterable<Violation>, at: string): Trial {
  const violations = new Map<string, Violation>();
  const weights = new Map<string, number>();
  let details = 0;
  for (const violation of found) {
    const pointer = getPointer(violation);
    if (violations.has(pointer)) continue;
    violations.set(pointer, violation);
    const end = pointer.indexOf('/', at.length + 1);
    const part = end < 0 ? pointer : pointer.slice(0, end);
    weights.set(part, Math.max(weights.get(part) ?? 0, getWeight(violation, pointer, at)));
    details += isTag(violation) ? WEIGHTS.tag : WEIGHTS.own;
    if (weights.size >= MAX_WEIGHED_PARTS) break;
  }
  return {
    branch,
    violations: [...violations.values()],
    distance: sum(weights.values()) + details * TIE_BREAK,
  };
}

/**
 * If every branch rejects the value, or the same tag in it, returns one violation that lists what they all allow.
 * @param others the branches for other types. They are listed too if the tried branches are all `const` or `enum`.
 */
function mergeRejections(
  trials: readonly Trial[],
  others: readonly Schema[],
  at: string,
): Violation | undefined {
  for (const { instancePath, data } of trials[0]?.violations ?? []) {
    const rejections = trials.flatMap(
      ({ violations }) =>
        violations.find(
          (other) =>
            other.choices &&
            other.instancePath === instancePath &&
            (instancePath === at || (isConstOrEnum(other) && isShallow(other, at))),
        ) ?? [],
    );
    if (rejections.length < trials.length) continue;
    const ofOtherTypes =
      instancePath === at && rejections.every(isConstOrEnum) ? others.flatMap(listChoices) : [];
    if (trials.length === 1 && ofOtherTypes.length === 0) return undefined;
    const choices = [...ofOtherTypes, ...rejections.flatMap((rejection) => rejection.choices ?? [])];
    return wrongValue(instancePath, { keyword: rejections.every(isTag) ? 'const' : 'enum', choices }, data);
  }
  return undefined;
}

/** If each branch fails only for one missing key, and the keys differ, returns one violation that lists those keys. */
function mergeMissingKeys(trials: readonly Trial[], at: string): Violation | undefined {
  const missingKeys = new Set(
    trials.map(({ violations: [only, ...others] }) =>
      others.length === 0 && only?.instancePath === at ? only.params['missingProperty'] : undefined,
    ),
  );
  if (missingKeys.size < 2 || missingKeys.has(undefined)) return undefined;
  const keys = [...missingKeys].map((key) => quote(String(key)));
  return withMessage(at, `needs ${formatList(keys, 'or')}.`);
}

/** Returns the trial of the nearest branch, or one violation that names what the branches allow. */
export function findIntendedBranch(
  branches: readonly Schema[],
  value: unknown,
  at: string,
  tryBranch: (branch: Schema) => Iterable<Violation>,
): Trial | Violation {
  const others = branches.filter((branch) => !allowsType(branch, value));
  const trials = branches
    .filter((branch) => !others.includes(branch))
    .map((branch) => measureTrial(branch, tryBranch(branch), at));
  const [nearest] = trials.toSorted((a, b) => a.distance - b.distance);
  if (!nearest) return wrongValue(at, { keyword: 'type', choices: branches.flatMap(listChoices) }, value);
  return mergeRejections(trials, others, at) ?? mergeMissingKeys(trials, at) ?? nearest;
}
