import { LIMITS } from '../lib/limits.ts';
import { countBy, sum } from '../lib/lists.ts';
import { capitalise, nonZero, plural, shorten } from '../lib/words.ts';
import { type Failure, type Outcome, OUTCOMES, type Summary, worstOutcome } from '../model/outcome.ts';
import { VERDICT_TONES, worstTone } from '../model/tones.ts';
import type { DocumentPage } from './document.ts';
import { findSeries } from './series.ts';

const OUTCOME_WORDS: Record<Outcome, string> = {
  failure: 'failed',
  incomplete: 'incomplete',
  success: 'succeeded',
  information: 'for information',
};

type Member = Pick<DocumentPage, 'document' | 'summary'>;

/** A document that is another's evidence or schema counts with it, unless it alone shows a failure or a problem. */
export function withoutCompanions<Item extends Member>(members: readonly Item[]): Item[] {
  const served = new Map(
    members.flatMap((member) => member.document.companions.map((id) => [id, member] as const)),
  );
  return members.filter(({ document, summary }) => {
    const report = served.get(document.id);
    return (
      !report ||
      document.verdict !== 'consistent' ||
      (summary.outcome === 'failure' && report.summary.outcome !== 'failure')
    );
  });
}

const isBroken = ({ document: { verdict } }: Member): boolean =>
  verdict === 'invalid' || verdict === 'unreadable';

/** Broken documents come first, since they may hide a failure. Of a series, the newest run matters most. */
function failuresOf(members: readonly Member[]): Failure[] {
  const ages = new Map(
    findSeries(members.map(({ document }) => document)).flatMap(({ runs }) =>
      runs.map((run, index) => [run, runs.length - 1 - index] as const),
    ),
  );
  const broken = members
    .filter(isBroken)
    .slice(0, LIMITS.listedFailures)
    .map(
      ({
        document: {
          id,
          label,
          verdict,
          problems: [first],
        },
      }) => ({
        name: label,
        reason: `${capitalise(verdict)}: ${shorten(first?.message ?? '', 400)}`,
        pointer: first?.target ?? '',
        documentId: id,
      }),
    );
  const failed = members
    .filter(({ summary }) => summary.failureCount > 0)
    .toSorted((a, b) => (ages.get(a.document) ?? 0) - (ages.get(b.document) ?? 0))
    .slice(0, LIMITS.listedFailures)
    .flatMap(({ document, summary }) =>
      summary.failures.map((failure) => ({
        ...failure,
        name: `${document.label}: ${failure.name}`,
        documentId: document.id,
      })),
    );
  // A few of them leave room for the failures on the first screen.
  return [...broken.slice(0, 2), ...failed, ...broken.slice(2)].slice(0, LIMITS.listedFailures);
}

/** What a set of documents says: how their work went, and then whether they hold together. */
export function setSummary(members: readonly Member[]): Omit<Summary, 'title'> {
  const counted = withoutCompanions(members);
  const outcomes = countBy(counted, ({ summary }) => summary.outcome ?? '');
  const verdicts = countBy(members, ({ document }) => document.verdict);
  const evidenceCount = members.length - counted.length;
  // A document that only informs takes no green from those that succeeded, but one that is not understood does.
  const marks = members.flatMap(({ summary: { outcome, mark } }) =>
    outcome === 'information' && mark === 'neutral' ? [] : [mark],
  );
  return {
    summary: [
      nonZero(OUTCOMES.map((outcome) => [outcomes.get(outcome) ?? 0, OUTCOME_WORDS[outcome]])),
      nonZero(Object.keys(VERDICT_TONES).map((verdict) => [verdicts.get(verdict) ?? 0, verdict])),
    ]
      .flatMap((counts) => (counts.length > 0 ? counts.join(', ') : []))
      .join('; '),
    caveats:
      evidenceCount > 0
        ? [
            `${plural(evidenceCount, 'document is evidence for a report, and shares its', 'documents are evidence for reports, and share their')} outcome.`,
          ]
        : [],
    outcome: worstOutcome(members.map(({ summary }) => summary.outcome)),
    mark: worstTone(marks),
    failures: failuresOf(counted),
    failureCount: sum(counted.map((member) => member.summary.failureCount + Number(isBroken(member)))),
  };
}
