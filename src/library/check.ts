import { isKnownFailuresFile } from '../history/known-failures.ts';
import type { Digest } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { omittedProblems, privacyWarnings } from '../inspection/present.ts';
import { OUTCOMES, type Summary } from '../model/outcome.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import { hashOf } from '../sharing/record.ts';
import type { Pages } from '../views/pages.ts';
import type { CheckedDocument, CheckOptions, Result } from './api.js';
import { ManyErrors } from './errors.ts';
import { inspectPaths } from './inspect.ts';
import type { Call } from './options.ts';

export interface SummarisedDocument extends InspectedDocument, Pick<Digest, 'tallies'> {
  summary: Summary;
}

export function summarise(pages: Pages, documents = pages.documents): SummarisedDocument[] {
  return documents.map((document) => {
    const { summary, digest } = pages.ofDocument(document, DEFAULT_DISCLOSURE);
    return { ...document, summary, tallies: digest.tallies };
  });
}

export function exitStatus(
  documents: readonly SummarisedDocument[],
  { failOn, failOnOutcome, requireEvidence }: CheckOptions,
): Result['exitStatus'] {
  if (documents.some(({ checks }) => checks.some(({ status }) => status === 'crashed'))) return 2;
  const failing: readonly unknown[] = failOnOutcome
    ? OUTCOMES.slice(0, OUTCOMES.indexOf(failOnOutcome) + 1)
    : [];
  const passes = (document: SummarisedDocument): boolean => {
    const { verdict, summary, gathered } = document;
    return (
      (verdict === 'consistent' || (verdict === 'inconsistent' && failOn === 'error')) &&
      !failing.includes(summary.gateOutcome ?? summary.outcome) &&
      !(requireEvidence && gathered.missing)
    );
  };
  return documents.every(passes) ? 0 : 1;
}

/** The counts that its kind names, or else those of its first tally. */
function countsOf({ kind, summary, tallies }: SummarisedDocument): Record<string, number> {
  if (summary.counts || !kind) return { ...summary.counts };
  // A tally that is only guessed from a table's shape has a colon in its id, and may change between releases.
  const first = tallies().filter(({ tally }) => tally === tallies()[0]?.tally && !tally.includes(':'));
  return Object.fromEntries(
    first.flatMap(({ label, value }) => (value === undefined ? [] : [[label, value]])),
  );
}

async function toChecked(document: SummarisedDocument): Promise<CheckedDocument> {
  const { path, index, kind, variant, verdict, summary, checks, problems } = document;
  return {
    name: path,
    index,
    sha256: (await hashOf(document)) ?? null,
    kind: kind?.id ?? null,
    variant,
    verdict,
    outcome: summary.outcome,
    counts: countsOf(document),
    failures: summary.failures.map(({ name, reason, pointer, known }) => ({
      name,
      reason,
      pointer,
      ...(known && { known: true }),
    })),
    summary: summary.summary,
    caveats: summary.caveats ?? [],
    skipped: checks.flatMap(({ id, reason }) => (reason === undefined ? [] : [{ rule: id, reason }])),
    omitted: omittedProblems(document),
    problems: problems.map(({ rule, severity, message, pointer, place: { line, column } }) => ({
      rule,
      severity,
      message,
      pointer,
      line,
      column,
    })),
  };
}

export async function toCheckJson(summarised: readonly SummarisedDocument[], title?: string) {
  const documents: CheckedDocument[] = [];
  for (const document of summarised) documents.push(await toChecked(document));
  return { format: 1 as const, ...(title && { title }), documents };
}

export async function runCheck(call: Call) {
  const { warn } = call;
  const {
    documents: inspected,
    pages,
    errors,
  } = await inspectPaths(call, call.format === 'json' ? ['summary', 'tallies'] : ['summary']);
  privacyWarnings(inspected).forEach((warning) => warn(warning));
  // A job that dies early leaves only the files that are kept with the project.
  const hasNoReport = inspected.every((document) => isKnownFailuresFile(document) || document.defines);
  if (call.failOnOutcome && hasNoReport && inspected.some(isKnownFailuresFile))
    throw new ManyErrors([...errors, 'There are known failures, but no report for the gate to judge.']);
  const documents = summarise(pages, inspected);
  for (const { path, ordinal, checks, gathered } of documents) {
    for (const { id, status, reason } of checks)
      if (status === 'crashed') warn(`${path}${ordinal}: ${id}: ${reason}`);
    if (call.requireEvidence && gathered.missing)
      warn(`${path}${ordinal} was checked without ${gathered.missing}, which --require-evidence asks for.`);
  }
  return { documents, errors, exitStatus: exitStatus(documents, call) };
}
