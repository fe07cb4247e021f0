import type { GetDigest } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { countBy } from '../lib/lists.ts';
import { formatList } from '../lib/words.ts';
import type { Doubt } from '../model/doubt.ts';
import { OUTCOME_FIELDS } from '../model/sensitive.ts';
import type { SubjectRow } from './changes.ts';
import type { PlacedList } from './pairing.ts';

const listLabels = (documents: readonly InspectedDocument[]): string =>
  formatList(documents.map(({ label }) => label));

/** A report may go when its subjects move to other reports, so it is missed only if one of them has no partner. */
export function findMissingParts(
  runs: readonly (readonly PlacedList[])[],
  subjects: readonly SubjectRow[],
): Doubt[] {
  const [before, newest] = [runs.at(-2) ?? [], runs.at(-1) ?? []];
  // A report in which nothing ran is as good as gone, unless that is so for the whole run, which has its own doubt.
  const hasRun = ({ statuses }: PlacedList): boolean =>
    statuses.some(({ succeedsIfAbsent }) => !succeedsIfAbsent);
  const countReports = (lists: readonly PlacedList[]) =>
    countBy(
      lists.filter((list) => list.place !== undefined && hasRun(list)),
      ({ place = '' }) => place,
    );
  const [had, has] = [countReports(before), countReports(newest)];
  const isGone = ({ place = '', isLine }: PlacedList): boolean =>
    (has.get(place) ?? 0) < Math.min(had.get(place) ?? 0, isLine ? 1 : Infinity);
  const gone = subjects.flatMap(({ latest: { run, list, row } }) =>
    run === runs.length - 2 && isGone(list) && !list.statuses[row]?.succeedsIfAbsent
      ? (list.label ?? '')
      : [],
  );
  const message = `The newest run has nothing in place of ${formatList([...new Set(gone)])}, and lacks some of what ran there.`;
  return gone.length > 0 && has.size > 0 ? [{ id: 'missing-part', message }] : [];
}

/** The doubts that the documents raise by themselves, so that whoever gets them finds the same. */
export function findContentDoubts(
  newest: readonly InspectedDocument[],
  unreadable: readonly InspectedDocument[],
  getDigest: GetDigest,
): Doubt[] {
  const interrupted = newest.filter((document) => getDigest(document).summary().isInterrupted);
  const whyUnjudged = (document: InspectedDocument): string | undefined =>
    document.provenance.removed?.includes(OUTCOME_FIELDS.id)
      ? 'Fields that say how it went were removed before sharing.'
      : getDigest(document).run().incomplete;
  const unjudged = newest.find(whyUnjudged);
  const doubts: (Doubt | false | undefined)[] = [
    unreadable.length > 0 && {
      id: 'unreadable',
      message: `Unreadable, so a run may be missing: ${listLabels(unreadable)}.`,
    },
    interrupted.length > 0 && {
      id: 'missing-part',
      message: `The newest run was interrupted: ${listLabels(interrupted)}.`,
    },
    unjudged && {
      id: 'no-subjects',
      message: `The newest run, ${unjudged.label}, could not be judged. ${whyUnjudged(unjudged)}`,
    },
    !unjudged &&
      newest.length > 0 &&
      newest.every((document) => getDigest(document).summary().isEmpty) && {
        id: 'no-subjects',
        message: `No ${newest[0]?.kind?.reader?.subjectNoun} ran in the newest run: ${listLabels(newest)}.`,
      },
  ];
  return doubts.filter((doubt) => typeof doubt === 'object');
}
