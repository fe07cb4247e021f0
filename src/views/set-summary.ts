import { explainUnread } from '../history/doubts.ts';
import { isKnownFailuresFile } from '../history/known-failures.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { clip } from '../inspection/present.ts';
import { LIMITS } from '../lib/limits.ts';
import { countBy, groupBy, sum } from '../lib/lists.ts';
import { capitalise, formatList, formatNonZeroCounts, plural } from '../lib/words.ts';
import { mergeCauses } from '../model/cause.ts';
import {
  type Failure,
  nameFailure,
  sortKnownLast,
  type Outcome,
  OUTCOMES,
  type Summary,
  worstOutcome,
} from '../model/outcome.ts';
import type { Tone } from '../model/section.ts';
import { VERDICT_TONES, worstTone } from '../model/tones.ts';
import type { DocumentPage } from './document.ts';

export const OUTCOME_WORDS: Record<Outcome, string> = {
  failure: 'failed',
  incomplete: 'incomplete',
  success: 'succeeded',
  information: 'for information',
};

type SummarisedPage = Pick<DocumentPage, 'document' | 'summary'>;

/** A document that is another's evidence or schema counts with it, unless it alone shows a failure or a problem. */
export function withoutCompanions<Item extends SummarisedPage>(pages: readonly Item[]): Item[] {
  const reportsByCompanion = new Map(
    pages.flatMap((page) => page.document.companions.map((id) => [id, page] as const)),
  );
  return pages.filter(({ document, summary }) => {
    const report = reportsByCompanion.get(document.id);
    return (
      !report ||
      document.verdict !== 'consistent' ||
      (summary.outcome === 'failure' && report.summary.outcome !== 'failure')
    );
  });
}

/** True for a folder's hidden file of no known kind, such as the `.last-run.json` that Playwright writes. */
export function isHiddenStray(document: InspectedDocument): boolean {
  const { origin, name, verdict, missingSchema } = document;
  const isHidden = origin.root !== undefined && name.startsWith('.');
  return isHidden && verdict === 'unrecognised' && !missingSchema && !explainUnread(document);
}

const isBroken = ({ document: { verdict } }: SummarisedPage): boolean =>
  verdict === 'invalid' || verdict === 'unreadable';

/** Broken documents come first, since they may hide a failure. */
function listFailures(pages: readonly SummarisedPage[]): Failure[] {
  const broken = pages
    .filter(isBroken)
    .slice(0, LIMITS.listedFailures)
    .map(({ document: { id, label, verdict, problems } }) => ({
      name: label,
      reason: `${capitalise(verdict)}: ${clip(problems[0]?.message ?? '')}`,
      pointer: problems[0]?.target ?? '',
      documentId: id,
    }));
  const failed = pages
    .filter(({ summary }) => summary.failureCount > 0)
    .toSorted((a, b) => Number('gateOutcome' in a.summary) - Number('gateOutcome' in b.summary))
    .slice(0, LIMITS.listedFailures)
    .flatMap(({ document, summary }) =>
      summary.failures.map((failure) => ({
        ...failure,
        name: `${document.label}: ${nameFailure(failure)}`,
        title: undefined,
        documentId: document.id,
      })),
    );
  // Only two broken documents lead, so that failures are on the first screen too.
  return sortKnownLast<Failure>([...broken.slice(0, 2), ...failed, ...broken.slice(2)]).slice(
    0,
    LIMITS.listedFailures,
  );
}

/** A merely informative document does not stop a set or a run from being green. An unrecognised one does. */
export const decidingMarks = (summaries: readonly Summary[]): Tone[] =>
  summaries.flatMap(({ outcome, mark }) => (outcome === 'information' && mark === 'neutral' ? [] : [mark]));

/** Adds up the counts of several documents of one kind, such as the files of one test run. */
function describeTotals(pages: readonly SummarisedPage[]): string[] {
  const byKind = groupBy(
    pages.filter(({ summary }) => summary.counts),
    ({ document }) => document.kind?.reader?.subjectNoun,
  );
  return [...byKind].flatMap(([noun, ofKind]) => {
    const words = Object.keys(ofKind[0].summary.counts ?? {});
    const counts = formatNonZeroCounts(
      words.map((word) => [sum(ofKind.map(({ summary }) => summary.counts?.[word] ?? 0)), word]),
    );
    const inWords = counts.map((count) => count.replace(/^(1 \w+)s$/, '$1')).join(', ');
    return ofKind.length > 1 && inWords ? `All ${noun}s together: ${inWords}.` : [];
  });
}

/** What a set of documents says: their outcomes, and then their verdicts. */
export function setSummary(pages: readonly SummarisedPage[]): Omit<Summary, 'title'> {
  const counted = withoutCompanions(pages);
  const isUnsure = ({ summary }: SummarisedPage): boolean =>
    summary.outcome === 'success' && summary.bestMark === 'warn';
  // A success is not counted as one if the evidence that is missing could show a failure.
  const getMissing = (page: SummarisedPage): string | undefined =>
    isUnsure(page) ? page.document.gathered.missing : undefined;
  const lacking = countBy(counted, (page) => getMissing(page) ?? '');
  const outcomes = countBy(counted, (page) =>
    isKnownFailuresFile(page.document) || getMissing(page) ? '' : (page.summary.outcome ?? ''),
  );
  const verdicts = countBy(pages, ({ document }) => document.verdict);
  const evidenceCount = pages.length - counted.length;
  const knownCount = sum(counted.map(({ summary }) => summary.knownCount ?? 0));
  const unsure = counted.filter(isUnsure);
  return {
    summary: [
      formatNonZeroCounts([
        ...OUTCOMES.map((outcome) => [outcomes.get(outcome) ?? 0, OUTCOME_WORDS[outcome]] as const),
        ...[...lacking].flatMap(([missing, count]) =>
          missing ? [[count, `${count > 1 ? 'each ' : ''}without ${missing}`] as const] : [],
        ),
      ]),
      formatNonZeroCounts(Object.keys(VERDICT_TONES).map((verdict) => [verdicts.get(verdict) ?? 0, verdict])),
    ]
      .flatMap((counts) => (counts.length > 0 ? counts.join(', ') : []))
      .join('; '),
    caveats: [
      ...describeTotals(pages),
      knownCount > 0 && `${plural(knownCount, 'failure is', 'failures are')} known.`,
      evidenceCount > 0 &&
        `${plural(evidenceCount, 'document is evidence for a report, and is counted with that report', 'documents are evidence for reports, and are counted with those')}.`,
      unsure.length > 0 &&
        `${formatList(unsure.map(({ document }) => document.label))} may have more failures than ${unsure.length > 1 ? 'they show' : 'it shows'}.`,
    ].filter((caveat) => caveat !== false),
    outcome: worstOutcome(pages.map(({ summary }) => summary.outcome)),
    mark: worstTone(decidingMarks(pages.map(({ summary }) => summary))),
    failures: listFailures(counted),
    causes: mergeCauses(counted.flatMap(({ summary }) => summary.causes ?? [])),
    failureCount: sum(counted.map((page) => page.summary.failureCount + Number(isBroken(page)))),
  };
}
