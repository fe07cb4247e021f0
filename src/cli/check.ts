import { privacyWarnings } from '../inspection/present.ts';
import { OUTCOMES } from '../model/outcome.ts';
import type { CheckCommand } from './arguments.ts';
import { FORMATTERS, withSummary, type SummarisedDocument } from './formats.ts';
import { inspectPaths } from './inspect.ts';
import { print, warn } from './terminal.ts';

export function exitStatus(
  documents: readonly SummarisedDocument[],
  { failOn, failOnOutcome }: Pick<CheckCommand, 'failOn' | 'failOnOutcome'>,
): number {
  if (documents.some(({ checks }) => checks.some(({ status }) => status === 'crashed'))) return 2;
  const failing: readonly unknown[] = failOnOutcome
    ? OUTCOMES.slice(0, OUTCOMES.indexOf(failOnOutcome) + 1)
    : [];
  const passes = ({ verdict, summary }: SummarisedDocument): boolean =>
    (verdict === 'consistent' || (verdict === 'inconsistent' && failOn === 'error')) &&
    !failing.includes(summary.outcome);
  return documents.every(passes) ? 0 : 1;
}

export async function check({ format, ...command }: CheckCommand): Promise<number> {
  const { documents: inspected, isComplete } = await inspectPaths(
    command,
    format === 'json' ? ['summary', 'tallies'] : ['summary'],
  );
  for (const warning of privacyWarnings(inspected)) warn(warning);
  const documents = inspected.map(withSummary);
  print(FORMATTERS[format](documents));
  for (const { path, ordinal, checks } of documents) {
    for (const { id, status, reason } of checks)
      if (status === 'crashed') warn(`${path}${ordinal}: ${id}: ${reason}`);
  }
  return isComplete ? exitStatus(documents, command) : 2;
}
