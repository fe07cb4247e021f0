import type { InspectedDocument } from '../inspection/inspected.ts';
import { LIMITS } from '../lib/limits.ts';
import { countBy, sum } from '../lib/lists.ts';
import { nonZero } from '../lib/words.ts';
import { OUTCOMES, worstOutcome, type Outcome, type Summary } from '../model/outcome.ts';
import { VERDICT_TONES, worstTone } from '../model/tones.ts';

const OUTCOME_WORDS: Record<Outcome, string> = {
  failure: 'failed',
  incomplete: 'incomplete',
  success: 'succeeded',
  information: 'for information',
};

/** What a set of documents says: how their work went, and then whether they hold together. */
export function setSummary<Document extends InspectedDocument>(
  documents: readonly Document[],
  summaryFor: (document: Document) => Summary,
): Omit<Summary, 'title'> {
  // A document that is another's evidence is counted with it, unless only the evidence shows a failure.
  const served = new Map(
    documents.flatMap((document) => (document.gathered.partners ?? []).map((id) => [id, document] as const)),
  );
  const counted = documents.filter((document) => {
    const user = served.get(document.id);
    return !user || (summaryFor(document).outcome === 'failure' && summaryFor(user).outcome !== 'failure');
  });
  const outcomes = countBy(counted, (document) => summaryFor(document).outcome ?? '');
  const verdicts = countBy(documents, ({ verdict }) => verdict);
  const failed = counted.filter((document) => summaryFor(document).failureCount > 0);
  const outcome = worstOutcome(documents.map((document) => summaryFor(document).outcome));
  // A document that only informs takes no green from those that succeeded, but one that is not understood does.
  const marks = documents.flatMap((document) => {
    const own = summaryFor(document);
    return own.outcome === 'information' && own.mark === 'neutral' ? [] : [own.mark];
  });
  return {
    summary: [
      nonZero(OUTCOMES.map((own) => [outcomes.get(own) ?? 0, OUTCOME_WORDS[own]])),
      nonZero(Object.keys(VERDICT_TONES).map((verdict) => [verdicts.get(verdict) ?? 0, verdict])),
    ]
      .flatMap((counts) => (counts.length > 0 ? counts.join(', ') : []))
      .join('; '),
    outcome,
    mark: worstTone(marks),
    failures: failed
      .slice(0, LIMITS.listedFailures)
      .flatMap((document) =>
        summaryFor(document).failures.map((failure) => ({
          ...failure,
          name: `${document.label}: ${failure.name}`,
          documentId: document.id,
        })),
      )
      .slice(0, LIMITS.listedFailures),
    failureCount: sum(failed.map((document) => summaryFor(document).failureCount)),
  };
}
