import type { InspectedDocument } from '../inspection/inspected.ts';
import { listInWords } from '../lib/words.ts';
import type { Doubt } from '../model/doubt.ts';
import { OUTCOME_FIELDS } from '../model/sensitive.ts';
import type { Parts } from './jobs.ts';
import { type DigestOf, namesIn } from './parts.ts';
import type { Order } from './runs.ts';

const labelsOf = (documents: readonly InspectedDocument[]): string =>
  listInWords(documents.map(({ label }) => label));

export function orderDoubts({ unordered }: Order): Doubt[] {
  const names = labelsOf(unordered.map(([{ documents }]) => documents[0]));
  const message = `Nothing tells where ${names} ${unordered.length > 1 ? 'stand' : 'stands'} among the runs. Put a date or a number in each path, or give the files one by one, the newest last.`;
  return unordered.length > 0 ? [{ id: 'order', message }] : [];
}

/** A part may go when its subjects move to others, so it is missed only with one of them. */
export function missingPartDoubts(runs: readonly Parts[]): Doubt[] {
  const [before = [], newest = []] = runs.slice(-2);
  if (before.length < 2 || newest.length === 0) return [];
  // A part in which nothing ran is as good as gone.
  const partNames = new Set(newest.flatMap((part) => (part.names.length > 0 ? part.partName : [])));
  const names = new Set(namesIn(newest));
  const gone = before.filter(
    (part) => !partNames.has(part.partName) && part.names.some((name) => !names.has(name)),
  );
  const message = `The newest run has nothing in place of ${labelsOf(gone.map(({ documents }) => documents[0]))}, and lacks some of what ran there.`;
  return gone.length > 0 ? [{ id: 'missing-part', message }] : [];
}

/** The doubts that the documents raise by themselves, so that whoever gets them finds the same. */
export function doubtsOfContent(
  newest: readonly InspectedDocument[],
  unreadable: readonly InspectedDocument[],
  digestOf: DigestOf,
): Doubt[] {
  const interrupted = newest.filter((document) => digestOf(document).summary().isInterrupted);
  const whyUnjudged = (document: InspectedDocument): string | undefined =>
    document.provenance.removed?.includes(OUTCOME_FIELDS.id)
      ? 'Fields that say how it went were removed before sharing.'
      : digestOf(document).run().incomplete;
  const unjudged = newest.find(whyUnjudged);
  const doubts: (Doubt | false | undefined)[] = [
    unreadable.length > 0 && {
      id: 'unreadable',
      message: `Unreadable, so a run may be missing: ${labelsOf(unreadable)}.`,
    },
    interrupted.length > 0 && {
      id: 'missing-part',
      message: `The newest run was interrupted: ${labelsOf(interrupted)}.`,
    },
    unjudged && {
      id: 'no-subjects',
      message: `The newest run, ${unjudged.label}, could not be judged. ${whyUnjudged(unjudged)}`,
    },
    !unjudged &&
      newest.every((document) => digestOf(document).summary().isEmpty) && {
        id: 'no-subjects',
        message: `No ${newest[0]?.kind?.reader?.subjectNoun} ran in the newest run: ${labelsOf(newest)}.`,
      },
  ];
  return doubts.filter((doubt) => typeof doubt === 'object');
}
