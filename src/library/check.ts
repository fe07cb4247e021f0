import { isKnownFailuresFile } from '../history/known-failures.ts';
import type { Digest } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import {
  describeChecks,
  describeKind,
  countOmittedProblems,
  listPrivacyWarnings,
  describeProvenance,
} from '../inspection/present.ts';
import { groupBy } from '../lib/lists.ts';
import { type Failure, OUTCOMES, type Summary } from '../model/outcome.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import { hashOriginal } from '../sharing/record.ts';
import type { Pages } from '../views/pages.ts';
import { setSummary } from '../views/set-summary.ts';
import type { CheckedDocument, CheckOptions, CheckResult, Result } from './api.js';
import { ManyErrors } from './errors.ts';
import { inspectPaths } from './inspect.ts';
import type { Call, Options } from './options.ts';
import { buildResultHead, describeFailure } from './result.ts';

/** `sha256` and `counts` cost much time and memory for a large report, so only the JSON has them. */
export type DocumentOutput = Omit<CheckedDocument, 'sha256' | 'counts'> & Partial<CheckedDocument>;
export type CheckOutput = Omit<CheckResult, 'exitStatus' | 'warnings' | 'documents'> & {
  documents: DocumentOutput[];
};

interface SummarisedDocument extends InspectedDocument, Pick<Digest, 'tallies'> {
  summary: Summary;
}

export function summarise(pages: Pages, documents = pages.documents): SummarisedDocument[] {
  return documents.map((document) => {
    const { summary, digest } = pages.getDocumentPage(document, DEFAULT_DISCLOSURE);
    return { ...document, summary, tallies: digest.tallies };
  });
}

export function getExitStatus(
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

/** The counts that the document's kind defines, or else those of the first tally on its page. */
function getCounts({ kind, summary, tallies }: SummarisedDocument): Record<string, number> {
  if (summary.counts || !kind) return { ...summary.counts };
  // A tally that is only guessed from a table's shape has a colon in its id, and may change between releases.
  const first = tallies().filter(({ tally }) => tally === tallies()[0]?.tally && !tally.includes(':'));
  return Object.fromEntries(
    first.flatMap(({ label, value }) => (value === undefined ? [] : [[label, value]])),
  );
}

/** @param listedElsewhere the failures of the reports for which this document is evidence */
function describeDocument(document: SummarisedDocument, listedElsewhere: readonly Failure[]): DocumentOutput {
  const { path, ordinal, label, index, kind, variant, verdict, summary, checks, problems } = document;
  return {
    name: path,
    fullName: path + ordinal,
    label,
    index,
    kind: kind?.id ?? null,
    variant,
    kindLabel: describeKind(document),
    tool: summary.tool ?? null,
    verdict,
    checks: describeChecks(document),
    outcome: summary.outcome,
    mark: summary.mark,
    failures: summary.failures.map(({ name, reason, pointer, location, known }) => ({
      name,
      reason,
      pointer,
      ...describeFailure(location, known),
      ...(known && { known: true }),
      ...(listedElsewhere.some((other) => other.name === name && other.reason === reason) && {
        repeated: true,
      }),
    })),
    failureCount: summary.failureCount,
    knownCount: summary.knownCount ?? 0,
    summary: summary.summary,
    caveats: summary.caveats ?? [],
    notices: Object.values(describeProvenance(document)),
    skipped: checks.flatMap(({ id, reason }) => (reason === undefined ? [] : [{ rule: id, reason }])),
    omitted: countOmittedProblems(document),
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

export async function buildCheckResult(
  summarised: readonly SummarisedDocument[],
  options: Options,
): Promise<CheckOutput> {
  const reportsByEvidence = groupBy(
    summarised.flatMap(({ companions, summary }) => companions.map((id) => ({ id, summary }))),
    ({ id }) => id,
  );
  const documents: DocumentOutput[] = [];
  for (const document of summarised) {
    const listedElsewhere = (reportsByEvidence.get(document.id) ?? []).flatMap(
      ({ summary }) => summary.failures,
    );
    documents.push({
      ...describeDocument(document, listedElsewhere),
      ...(options.format === 'json' && {
        sha256: (await hashOriginal(document)) ?? null,
        counts: getCounts(document),
      }),
    });
  }
  const { summary, caveats = [] } = setSummary(
    summarised.map((document) => ({ document, summary: document.summary })),
  );
  return { ...(await buildResultHead(summarised, options)), summary, caveats, documents };
}

export async function runCheck(call: Call) {
  const { warn, format } = call;
  const inspection = await inspectPaths(call, format === 'json' ? ['summary', 'tallies'] : ['summary']);
  const { documents: inspected, pages, errors } = inspection;
  listPrivacyWarnings(inspected).forEach((warning) => warn(warning));
  // A job that dies early leaves only the project's schemas and known failures, which must not pass the gate.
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
  return {
    result: await buildCheckResult(documents, call),
    errors,
    exitStatus: getExitStatus(documents, call),
  };
}
