import { findDocumentDoubts } from '../history/doubts.ts';
import { isKnownFailuresFile } from '../history/known-failures.ts';
import type { Digest } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import {
  describeChecks,
  describeKind,
  countOmittedProblems,
  listPrivacyWarnings,
  describeProvenance,
} from '../inspection/describe.ts';
import { groupBy, sum } from '../lib/lists.ts';
import { formatList, plural } from '../lib/words.ts';
import { listSharedCauses } from '../model/cause.ts';
import type { Doubt } from '../model/doubt.ts';
import type { Failure, Outcome, Summary } from '../model/outcome.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import { hashOriginal } from '../sharing/record.ts';
import type { Pages } from '../views/pages.ts';
import { setSummary, withoutCompanions } from '../views/set-summary.ts';
import type { CheckedDocument, CheckOptions, CheckResult, Result } from './api.js';
import { ManyErrors } from './errors.ts';
import { describeUnknownFailures, judgeGate, type RedGate, toDoubt, toFailure, UNOPENED } from './gate.ts';
import { inspectPaths } from './inspect.ts';
import type { Call, Options } from './options.ts';
import {
  buildResultHead,
  createFailureReader,
  describeFailure,
  describeSource,
  type FailureSource,
  type ReadFailure,
  toUnopenedDoubts,
} from './result.ts';

/** `sha256` and `counts` cost much time and memory for a large report, so only the JSON has them. */
export type DocumentOutput = Omit<CheckedDocument, 'sha256' | 'counts' | 'failures'> &
  Partial<Pick<CheckedDocument, 'sha256' | 'counts'>> & {
    failures: (CheckedDocument['failures'][number] & FailureSource)[];
  };
export type CheckOutput = Omit<CheckResult, 'exitStatus' | 'warnings' | 'documents'> & {
  documents: DocumentOutput[];
};

interface SummarisedDocument extends InspectedDocument, Pick<Digest, 'tallies'> {
  summary: Summary;
  doubts: Doubt[];
}

export function summarise(pages: Pages, documents = pages.documents): SummarisedDocument[] {
  const getPage = (document: InspectedDocument) => pages.getDocumentPage(document, DEFAULT_DISCLOSURE);
  const doubts = findDocumentDoubts(
    documents,
    () => pages.series,
    (document) => getPage(document).digest,
  );
  return documents.map((document) => {
    const { summary, digest } = getPage(document);
    return { ...document, summary, tallies: digest.tallies, doubts: doubts.get(document) ?? [] };
  });
}

const listPaths = (documents: readonly InspectedDocument[]): string =>
  formatList(documents.map(({ path, ordinal }) => path + ordinal));

const describeUnrecognised = (documents: readonly InspectedDocument[]): string =>
  `Of no known kind, so perhaps a broken report: ${listPaths(documents)}. Give a --schema, or leave out with --ignore what is no report.`;

/** Says which outcomes fail the gate, if any do. */
function describeFailingOutcomes(
  documents: readonly SummarisedDocument[],
  { failOnOutcome }: CheckOptions,
): string | undefined {
  const filterByOutcome = (outcome: Outcome): SummarisedDocument[] =>
    documents.filter(({ summary }) => (summary.gateOutcome ?? summary.outcome) === outcome);
  const failed = withoutCompanions(
    filterByOutcome('failure').map((document) => ({ document, summary: document.summary })),
  );
  const count = sum(failed.map(({ summary }) => summary.failureCount - (summary.knownCount ?? 0)));
  const names = failed.flatMap(({ summary }) =>
    summary.failures.flatMap(({ name, known }) => (known ? [] : name)),
  );
  if (failed.length > 0)
    return describeUnknownFailures(
      plural(count, 'failure is not known', 'failures are not known'),
      names,
      count,
    );
  const incomplete = failOnOutcome === 'incomplete' ? filterByOutcome('incomplete') : [];
  return incomplete.length > 0
    ? `Incomplete: ${listPaths(incomplete)}. Run it again, or give --fail-on-outcome failure to fail only on failures.`
    : undefined;
}

/** Says which documents fail `check` whatever they report, if any do. */
function describeFailingVerdicts(
  documents: readonly SummarisedDocument[],
  { failOn, requireEvidence }: CheckOptions,
): string | undefined {
  const byVerdict = groupBy(documents, ({ verdict }) => verdict);
  const [broken, inconsistent, unrecognised, lacking] = [
    [...(byVerdict.get('unreadable') ?? []), ...(byVerdict.get('invalid') ?? [])],
    failOn === 'error' ? undefined : byVerdict.get('inconsistent'),
    byVerdict.get('unrecognised'),
    documents.filter(({ gathered }) => requireEvidence && gathered.missing),
  ];
  if (broken.length > 0) return `Not valid: ${listPaths(broken)}. Mend the errors that are listed.`;
  if (unrecognised) return describeUnrecognised(unrecognised);
  if (inconsistent)
    return `Inconsistent: ${listPaths(inconsistent)}. Mend what the warnings name, or give --fail-on error.`;
  return lacking.length > 0 ? `Without evidence: ${listPaths(lacking)}. Give the evidence too.` : undefined;
}

/** Why `check` does not exit 0, if it does not. */
function judge(documents: readonly SummarisedDocument[], options: CheckOptions): RedGate | undefined {
  const crashed = documents.filter(({ checks }) => checks.some(({ status }) => status === 'crashed'));
  if (crashed.length > 0)
    return toDoubt(`A check failed to run on ${listPaths(crashed)}. Please report that.`);
  const ofOutcomes =
    options.failOnOutcome &&
    judgeGate(
      describeFailingOutcomes(documents, options),
      documents.flatMap(({ doubts }) => doubts),
      options,
    );
  const ofVerdicts = describeFailingVerdicts(documents, options);
  return ofOutcomes ?? (ofVerdicts === undefined ? undefined : toFailure(ofVerdicts));
}

export const getExitStatus = (
  documents: readonly SummarisedDocument[],
  options: CheckOptions,
): Result['exitStatus'] => judge(documents, options)?.exitStatus ?? 0;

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
function describeDocument(
  document: SummarisedDocument,
  listedElsewhere: readonly Failure[],
  options: Options,
  readWhole?: ReadFailure,
): DocumentOutput {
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
    failures: summary.failures.map((failure) => ({
      name: failure.name,
      reason: failure.reason,
      pointer: failure.pointer,
      ...describeFailure(failure, failure.known, readWhole?.(document.id, failure)),
      ...describeSource(options, path, failure.location),
      ...(failure.known && { known: true }),
      ...(listedElsewhere.some(({ name, reason }) => name === failure.name && reason === failure.reason) && {
        repeated: true,
      }),
    })),
    failureCount: summary.failureCount,
    knownCount: summary.knownCount ?? 0,
    doubts: document.doubts,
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
  const readWhole = options.verbose ? createFailureReader(summarised) : undefined;
  const documents: DocumentOutput[] = [];
  for (const document of summarised) {
    const listedElsewhere = (reportsByEvidence.get(document.id) ?? []).flatMap(
      ({ summary }) => summary.failures,
    );
    documents.push({
      ...describeDocument(document, listedElsewhere, options, readWhole),
      ...(options.format === 'json' && {
        sha256: (await hashOriginal(document)) ?? null,
        counts: getCounts(document),
      }),
    });
  }
  const {
    summary,
    caveats = [],
    causes,
  } = setSummary(summarised.map((document) => ({ document, summary: document.summary })));
  return {
    ...(await buildResultHead(summarised, options)),
    summary,
    caveats,
    sharedCauses: listSharedCauses(causes),
    documents,
  };
}

export async function runCheck(call: Call) {
  const { warn, format } = call;
  const inspection = await inspectPaths(call, format === 'json' ? ['summary', 'tallies'] : ['summary']);
  const { documents: inspected, pages, errors } = inspection;
  listPrivacyWarnings(inspected).forEach((warning) => warn(warning));
  // A job that dies early leaves only the project's schemas and known failures, which must not pass the gate.
  const hasNoReport = inspected.every((document) => isKnownFailuresFile(document) || document.defines);
  if (call.failOnOutcome && hasNoReport && inspected.length > 0)
    throw new ManyErrors([
      ...errors,
      toDoubt(
        'There are only schemas or known failures, and no report for the gate to judge. Find out why the job wrote none.',
      ).message,
    ]);
  const documents = summarise(pages, inspected);
  for (const { path, ordinal, checks, gathered } of documents) {
    for (const { id, status, reason } of checks)
      if (status === 'crashed') warn(`${path}${ordinal}: ${id}: ${reason}`);
    if (call.requireEvidence && gathered.missing)
      warn(`${path}${ordinal} was checked without ${gathered.missing}, which --require-evidence asks for.`);
  }
  const strays = documents.filter(
    ({ verdict, origin }) => verdict === 'unrecognised' && origin.root !== undefined,
  );
  if (strays.length > 0 && !call.failOnOutcome) warn(describeUnrecognised(strays));
  return {
    result: {
      ...(await buildCheckResult(documents, call)),
      ...(errors.length > 0 && { doubts: toUnopenedDoubts(errors) }),
    },
    errors,
    exitStatus: getExitStatus(documents, call),
    lastLine: call.failOnOutcome && (errors.length > 0 ? UNOPENED : judge(documents, call))?.message,
  };
}
