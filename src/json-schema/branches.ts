import { sum } from '../lib/lists.ts';
import { childPointer } from '../lib/pointer.ts';
import { listInWords, quote } from '../lib/words.ts';
import { choicesOf } from './expectations.ts';
import { admitsTypeOf, type Schema } from './graph.ts';
import { type Violation, withMessage, wrongValue } from './violations.ts';

// Finds which branch of a union was meant, by a value that fits none.

export interface Trial {
  branch: Schema;
  /** Its first violations, at most one for each pointer. */
  violations: Violation[];
  /** How far the value is from the branch. */
  distance: number;
}

/** This many faulty members or items are enough to tell how near a branch is. */
const WEIGHED_PARTS = 30;

/** A wrong tag suggests that another branch was meant, and a violation deep inside that this one was. */
const WEIGHTS = { tag: 100, own: 1, member: 0.75, inside: 0.25 };
/** Branches that are otherwise as near are told apart by what is wrong inside their members. */
const TIE_BREAK = 1e-6;

const isListed = ({ keyword }: Violation): boolean => keyword === 'const' || keyword === 'enum';

/** Draft 4 has no `const`, so its tags are an `enum` of one. */
const isTag = (violation: Violation): boolean =>
  violation.keyword === 'const' || (isListed(violation) && violation.choices?.length === 1);

const isShallow = ({ instancePath }: Violation, at: string): boolean =>
  !instancePath.includes('/', at.length + 1);

function pointerOf({ instancePath, params }: Violation): string {
  const key = params['missingProperty'] ?? params['additionalProperty'];
  return typeof key === 'string' ? childPointer(instancePath, key) : instancePath;
}

function weightOf(violation: Violation, pointer: string, at: string): number {
  if (pointer.includes('/', at.length + 1)) return WEIGHTS.inside;
  if (isTag(violation)) return WEIGHTS.tag;
  return violation.instancePath === at ? WEIGHTS.own : WEIGHTS.member;
}

/** Each member counts once, however much is wrong in it. Else a branch that refuses it outright would seem nearer. */
function weigh(branch: Schema, found: Iterable<Violation>, at: string): Trial {
  const violations = new Map<string, Violation>();
  const weights = new Map<string, number>();
  let details = 0;
  for (const violation of found) {
    const pointer = pointerOf(violation);
    if (violations.has(pointer)) continue;
    violations.set(pointer, violation);
    const end = pointer.indexOf('/', at.length + 1);
    const part = end < 0 ? pointer : pointer.slice(0, end);
    weights.set(part, Math.max(weights.get(part) ?? 0, weightOf(violation, pointer, at)));
    details += isTag(violation) ? WEIGHTS.tag : WEIGHTS.own;
    if (weights.size >= WEIGHED_PARTS) break;
  }
  return {
    branch,
    violations: [...violations.values()],
    distance: sum(weights.values()) + details * TIE_BREAK,
  };
}

/**
 * One violation for a value, or a tag in it, that every branch rejects.
 * @param others the branches for other types, which are choices too where the rest list their values
 */
function sharedViolation(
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
            (instancePath === at || (isListed(other) && isShallow(other, at))),
        ) ?? [],
    );
    if (rejections.length < trials.length) continue;
    const ofOtherTypes = instancePath === at && rejections.every(isListed) ? others.flatMap(choicesOf) : [];
    if (trials.length === 1 && ofOtherTypes.length === 0) return undefined;
    const choices = [...ofOtherTypes, ...rejections.flatMap((rejection) => rejection.choices ?? [])];
    return wrongValue(instancePath, { keyword: rejections.every(isTag) ? 'const' : 'enum', choices }, data);
  }
  return undefined;
}

/** One violation where each branch lacks only a key, and not all the same one. */
function lackedKeys(trials: readonly Trial[], at: string): Violation | undefined {
  const lacked = new Set(
    trials.map(({ violations: [only, ...others] }) =>
      others.length === 0 && only?.instancePath === at ? only.params['missingProperty'] : undefined,
    ),
  );
  if (lacked.size < 2 || lacked.has(undefined)) return undefined;
  return withMessage(
    at,
    `needs ${listInWords(
      [...lacked].map((key) => quote(String(key))),
      'or',
    )}.`,
  );
}

/** The trial of the branch that was meant, or one violation that names what the branches allow. */
export function meantBranch(
  branches: readonly Schema[],
  value: unknown,
  at: string,
  tryOut: (branch: Schema) => Iterable<Violation>,
): Trial | Violation {
  const others = branches.filter((branch) => !admitsTypeOf(branch, value));
  const trials = branches
    .filter((branch) => !others.includes(branch))
    .map((branch) => weigh(branch, tryOut(branch), at));
  const [nearest] = trials.toSorted((a, b) => a.distance - b.distance);
  if (!nearest) return wrongValue(at, { keyword: 'type', choices: branches.flatMap(choicesOf) }, value);
  return sharedViolation(trials, others, at) ?? lackedKeys(trials, at) ?? nearest;
}
