import { getOrMake } from '../lib/memo.ts';
import { asNumber, jsonText, Placeholder } from '../lib/json.ts';
import { type Path, readablePath, readablePattern, toPath, toPointer } from '../lib/pointer.ts';
import { formatCount, listInWords, plural } from '../lib/words.ts';
import { type Findings, type Rule, skip } from '../model/rule.ts';
import { describeValue } from '../json-schema/messages.ts';
import { find, type Invariant, overlap, pathOfPart, termsOf } from './extension.ts';
import { totalOf } from './totals.ts';

function conditionOf({ where = {} }: Invariant): string {
  const parts = Object.entries(where).map(
    ([key, allowed]) => `${key} is ${listInWords([allowed].flat().map(describeValue), 'or')}`,
  );
  return parts.length > 0 ? ` where ${parts.join(' and ')}` : '';
}

const keyOf = (value: unknown): string => jsonText(value, { sortsKeys: true });

function* checkTotal(root: unknown, invariant: Invariant, isPrivate: boolean): Findings {
  const { at = '', counts, sums = '' } = invariant;
  const stated = find(root, at).filter(({ value }) => value !== null);
  if (stated.length === 0) return skip(`The document has no ${readablePattern(at)}.`);
  for (const { value, path, stars } of stated) {
    const terms = termsOf(root, invariant, stars);
    const total = totalOf(counts ? [terms.length] : terms.map((term) => term.value));
    if (total.isStatedBy(value)) continue;
    let star = 0;
    const source = readablePattern(
      toPointer(toPath(counts ?? sums).map((step) => (step === '*' ? (stars[star++] ?? step) : step))),
    );
    const pointer = toPointer(path);
    const found = counts
      ? `${source} finds ${plural(terms.length, 'value')}${conditionOf(invariant)}`
      : `${source}${conditionOf(invariant)} adds up to ${isPrivate ? 'another number' : total.text}`;
    const says = (shown: unknown): string =>
      typeof shown === 'number'
        ? counts
          ? formatCount(shown)
          : String(shown)
        : `${describeValue(shown)}${asNumber(value) === undefined ? ', which is no number' : ''}`;
    yield {
      at: pointer,
      message: '',
      quoting: (shown) => `${readablePath(pointer)} is ${says(shown)}, but ${found}.`,
    };
  }
  return undefined;
}

const named = (pointer: string, shown: unknown): string =>
  shown instanceof Placeholder && shown.role !== 'number'
    ? readablePath(pointer)
    : `${readablePath(pointer)} is ${describeValue(shown)}, which`;

function* checkUnique(root: unknown, pattern: string): Findings {
  const firsts = new Map<string, Path>();
  for (const { value, path } of find(root, pattern)) {
    const first = getOrMake(firsts, keyOf(value), () => path);
    if (first === path) continue;
    const at = toPointer(path);
    yield {
      at,
      message: '',
      quoting: (shown) => `${named(at, shown)} repeats ${readablePath(toPointer(first))}.`,
    };
  }
}

function* checkMembership(root: unknown, { each = '', in: pattern = '' }: Invariant): Findings {
  const allowed = new Set(find(root, pattern).map(({ value }) => keyOf(value)));
  for (const { value, path } of find(root, each)) {
    const at = toPointer(path);
    if (!allowed.has(keyOf(value)))
      yield {
        at,
        message: '',
        quoting: (shown) => `${named(at, shown)} is not among ${readablePattern(pattern)}.`,
      };
  }
}

function describe(invariant: Invariant): string {
  const [at, counts, sums, unique, each, among] = (
    ['at', 'counts', 'sums', 'unique', 'each', 'in'] as const
  ).map((key) => invariant[key] && `\`${readablePattern(invariant[key])}\``);
  if (unique) return `No value repeats in ${unique}.`;
  if (each) return `Every ${each} is among ${among}.`;
  return `${at} is the ${counts ? 'number' : 'sum'} of ${counts ?? sums}${conditionOf(invariant)}.`;
}

/** The paths whose values an invariant reads. A count reads only what its conditions test. */
function pathsRead({
  at,
  counts,
  sums,
  unique,
  each,
  in: among,
  where = {},
}: Invariant): { steps: string[]; isValue: boolean }[] {
  const row = counts ? toPath(counts) : toPath(sums ?? '').slice(0, -1);
  return [
    ...[at, sums, unique, each, among].flatMap((path) =>
      path ? [{ steps: toPath(path), isValue: true }] : [],
    ),
    ...Object.keys(where).map((key) => ({ steps: [...row, ...pathOfPart(key)], isValue: true })),
    ...(counts ? [{ steps: row.slice(0, -1), isValue: false }] : []),
  ];
}

export function readsPrivate(invariant: Invariant, privatePaths: readonly string[]): boolean {
  return privatePaths
    .map(toPath)
    .some((hidden) =>
      pathsRead(invariant).some(
        ({ steps, isValue }) => (isValue || hidden.length <= steps.length) && overlap(hidden, steps),
      ),
    );
}

/** @param hasRemovals whether private values were written over before sharing */
export function toRule(
  invariant: Invariant,
  privatePaths: readonly string[],
  hasRemovals = false,
): Rule<unknown> {
  const isPrivate = readsPrivate(invariant, privatePaths);
  return {
    id: `custom/${invariant.id}`,
    severity: 'warning',
    description: describe(invariant),
    *check(root) {
      if (isPrivate && hasRemovals) return skip('It needs fields that were removed before sharing.');
      if (invariant.unique) return yield* checkUnique(root, invariant.unique);
      return yield* invariant.each
        ? checkMembership(root, invariant)
        : checkTotal(root, invariant, isPrivate);
    },
  };
}
