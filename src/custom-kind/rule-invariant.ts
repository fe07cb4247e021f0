import { formatPointer, toPath, toPointer } from '../lib/pointer.ts';
import { plural, quote } from '../lib/words.ts';
import { type Violation, type Violations, skip } from '../model/rule.ts';
import { describeReads, evaluator, toCelDocument, type NoResult } from './expressions.ts';
import type { Invariant } from './extension.ts';
import { eachMatch } from './paths.ts';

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
export function* checkRule(given: unknown, { at = '', rule = '', message }: Invariant): Violations {
  const root = toCelDocument(given);
  const evaluate = evaluator(rule, root);
  const findings: Violation[] = [];
  const skipped: NoResult[] = [];
  let count = 0;
  eachMatch(root, toPath(at), (value, livePath) => {
    const result = evaluate(value);
    count++;
    if (result === true) return;
    if (result !== false && result.why !== 'fault') return void skipped.push(result);
    const [path, pointer] = [[...livePath], toPointer(livePath)];
    const quoting = (_: unknown, shownRoot: unknown): string => {
      if (result === false && message) return message;
      const verdict = result === false ? 'is false' : `cannot be worked out (${result.fault})`;
      const reads = describeReads(rule, path, shownRoot);
      return `${rule} ${verdict} for ${formatPointer(pointer)}${reads && `: ${reads}`}.`;
    };
    findings.push({ at: pointer, message: '', quoting });
  });
  yield* findings;
  if (count === 0) return skip(`The document has nothing at ${quote(at)}.`);
  return skipped.length > 0 ? skip(describeSkipped('It', skipped, 'value')) : undefined;
}
