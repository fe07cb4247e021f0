import { findDuplicates, toCanonicalJson } from '../json-schema/assertions.ts';
import { describeValue } from '../json-schema/messages.ts';
import { asNumber } from '../lib/json.ts';
import { isWildcard, matchWildcards } from '../lib/path-pattern.ts';
import { formatPointer, toPath, toPointer, formatPattern } from '../lib/pointer.ts';
import { plural, quote, formatCount, formatList } from '../lib/words.ts';
import { type Violation, type Violations, skip, type Rule } from '../model/rule.ts';
import { isWithheld } from '../privacy/withhold.ts';
import { quotingAt } from '../validators/define-rules.ts';
import { describeReads, evaluator, toCelDocument, TOO_COSTLY, type NoResult } from './expressions.ts';
import type { Invariant } from './extension.ts';
import { eachMatch, findMatches, findValues, meetsWithheld } from './paths.ts';
import { parseKey } from './row-keys.ts';
import { computeTotal, createWhereTest } from './totals.ts';

function describeCondition({ where = {} }: Invariant): string {
  const parts = Object.entries(where).map(
    ([key, allowed]) => `${key} is ${formatList([allowed].flat().map(describeValue), 'or')}`,
  );
  return parts.length > 0 ? ` where ${parts.join(' and ')}` : '';
}

function* checkTotal(root: unknown, invariant: Invariant): Violations {
  const { at = '', counts, sums = '' } = invariant;
  const stated = findMatches(root, at).filter(({ value }) => value !== null);
  if (stated.length === 0) return skip(`The document has no ${formatPattern(at)}.`);
  for (const { value, path } of stated) {
    const stars = matchWildcards(path, toPath(at)) ?? [];
    const total = computeTotal(root, invariant, stars);
    if (total.isStatedBy(value)) continue;
    let star = 0;
    const source = formatPattern(
      toPointer(
        toPath(counts ?? sums).flatMap((step) => (isWildcard(step) ? (stars[star++] ?? step) : step)),
      ),
    );
    const pointer = toPointer(path);
    const found = (shownRoot: unknown): string =>
      counts
        ? `${source} finds ${plural(total.value, 'value')}${describeCondition(invariant)}`
        : `${source}${describeCondition(invariant)} adds up to ${readsWithheld(shownRoot, invariant) ? 'another number' : total.text}`;
    const says = (shown: unknown): string =>
      typeof shown === 'number'
        ? counts
          ? formatCount(shown)
          : String(shown)
        : `${describeValue(shown)}${asNumber(value) === undefined ? ', which is no number' : ''}`;
    yield quotingAt(
      pointer,
      (shown, shownRoot) => `${formatPointer(pointer)} is ${says(shown)}, but ${found(shownRoot)}.`,
    );
  }
  return undefined;
}

const describePlace = (pointer: string, shown: unknown): string =>
  isWithheld(shown) ? formatPointer(pointer) : `${formatPointer(pointer)} is ${describeValue(shown)}, which`;

function* checkUnique(root: unknown, pattern: string): Violations {
  const matches = findMatches(root, pattern);
  for (const indexes of findDuplicates(matches.map(({ value }) => value))) {
    const [at = '', first = ''] = indexes.map((index) => toPointer(matches[index]?.path ?? []));
    yield quotingAt(at, (shown) => `${describePlace(at, shown)} repeats ${formatPointer(first)}.`);
  }
}

function* checkMembership(root: unknown, { each = '', in: pattern = '' }: Invariant): Violations {
  const allowed = new Set(findValues([root], pattern).map(toCanonicalJson));
  for (const { value, path } of findMatches(root, each)) {
    const at = toPointer(path);
    if (!allowed.has(toCanonicalJson(value)))
      yield quotingAt(at, (shown) => `${describePlace(at, shown)} is not among ${formatPattern(pattern)}.`);
  }
}

/** Says for how many values an expression was skipped, and why. */
export function describeSkipped(expression: string, skipped: readonly NoResult[], noun: string): string {
  const key = skipped.map((result) => result.why === 'missing' && result.key).find(Boolean);
  const causes = [
    skipped.some(({ why }) => why === 'missing') && (key ? `the missing key ${quote(key)}` : 'a missing key'),
    skipped.some(({ why }) => why === 'withheld') && 'a value that was removed or has a schema error',
  ];
  return `${expression} was skipped for ${plural(skipped.length, noun)}, where it needs ${causes.filter(Boolean).join(', or ')}.`;
}

/** Checks an invariant whose `rule` is an expression. */
function* checkRule(given: unknown, invariant: Invariant): Violations {
  const { at = '', rule = '', message } = invariant;
  const root = toCelDocument(given);
  const evaluate = evaluator(rule, root);
  const isKept = createWhereTest(root, invariant);
  const violations: Violation[] = [];
  const skipped: NoResult[] = [];
  let count = 0;
  let isRefused = false;
  eachMatch(root, toPath(at), (value, livePath) => {
    count++;
    if (isRefused || !isKept(value, livePath)) return;
    const result = evaluate(value);
    isRefused = result === TOO_COSTLY;
    if (result === true) return;
    if (result !== false && result.why !== 'fault') return void skipped.push(result);
    const [path, pointer] = [[...livePath], toPointer(livePath)];
    const quoting = (_: unknown, shownRoot: unknown): string => {
      if (result === false && message) return message;
      const verdict = result === false ? 'is false' : `cannot be worked out (${result.fault})`;
      const reads = describeReads(rule, path, shownRoot);
      return `${rule} ${verdict} for ${formatPointer(pointer)}${reads && `: ${reads}`}.`;
    };
    // Only the first violations are listed, and the refusal must be among them.
    violations[isRefused ? 'unshift' : 'push'](quotingAt(pointer, quoting));
  });
  yield* violations;
  if (count === 0) return skip(`The document has nothing at ${quote(at)}.`);
  return skipped.length > 0 ? skip(describeSkipped('It', skipped, 'value')) : undefined;
}

function describeInvariant(invariant: Invariant): string {
  const [at, counts, sums, unique, each, among] = (
    ['at', 'counts', 'sums', 'unique', 'each', 'in'] as const
  ).map((key) => invariant[key] && `\`${formatPattern(invariant[key])}\``);
  if (invariant.rule)
    return (
      invariant.message ??
      `\`${invariant.rule}\` is true of ${at ? `every ${at}` : 'the document'}${describeCondition(invariant)}.`
    );
  if (unique) return `No value repeats in ${unique}.`;
  if (each) return `Every ${each} is among ${among}.`;
  return `${at} is the ${counts ? 'number' : 'sum'} of ${counts ?? sums}${describeCondition(invariant)}.`;
}

/**
 * True if a total needs a value that is masked or removed in this copy of the document. A count needs only the
 * values that `where` tests.
 */
export function readsWithheld(root: unknown, { at = '', counts, sums = '', where = {} }: Invariant): boolean {
  const row = counts ? toPath(counts) : toPath(sums).slice(0, -1);
  const conditions = Object.keys(where).map((key) => [...row, ...parseKey(key)]);
  return [toPath(at), counts ? row.slice(0, -1) : toPath(sums), ...conditions].some((steps) =>
    meetsWithheld(root, steps),
  );
}

export function toRule(invariant: Invariant): Rule<unknown> {
  return {
    id: `custom/${invariant.id}`,
    severity: 'warning',
    description: describeInvariant(invariant),
    check(root) {
      if (invariant.rule !== undefined) return checkRule(root, invariant);
      if (invariant.unique) return checkUnique(root, invariant.unique);
      return invariant.each ? checkMembership(root, invariant) : checkTotal(root, invariant);
    },
  };
}
