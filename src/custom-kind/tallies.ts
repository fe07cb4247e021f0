import { asNumber } from '../lib/json.ts';
import { readablePath, toPath, toPointer } from '../lib/pointer.ts';
import { visibleLine } from '../lib/visible.ts';
import type { Subject } from '../model/outcome.ts';
import type { Count, Section, Tone } from '../model/section.ts';
import type { Describe } from '../renderers/shape/columns.ts';
import { among, type Extension, type Invariant, type SubjectsSpec } from './extension.ts';
import { readsWithheld } from './invariants.ts';
import { find, pathOfPart } from './paths.ts';
import { subjectsOf } from './subjects.ts';
import { totalFor } from './totals.ts';

const OUTCOME_TONES: Record<Subject['outcome'], Tone> = { failure: 'bad', success: 'good', other: 'neutral' };
const MOST_STATUSES = 12;

/** The table that shows the subjects, on a page that has one. */
interface SubjectTable {
  title: string;
  /** @param isStatus whether the word is a status, and not an outcome */
  rowsOf(word: string, isMember: (subject: Subject) => boolean, isStatus: boolean): Count['rows'];
}

type WordOf = (subject: Subject) => string;
const statusOf: WordOf = ({ status }) => status ?? 'without a status';
const outcomeOf: WordOf = ({ outcome }) => outcome;

function countWords(subjects: readonly Subject[], wordOf: WordOf) {
  const counts = new Map<string, { outcome: Subject['outcome']; value: number }>();
  for (const subject of subjects) {
    const count = counts.get(wordOf(subject));
    if (count) count.value++;
    else counts.set(wordOf(subject), { outcome: subject.outcome, value: 1 });
  }
  return counts;
}

/** The headings of the subjects' list and of their status, from the schema and one row's pointer. */
function headingsOf({ at, status = '' }: SubjectsSpec, pointer: string, describe: Describe) {
  const steps = toPath(at);
  const star = steps.lastIndexOf('*');
  if (star === -1) return { list: 'Rows', status: 'status' };
  const path = [...toPath(pointer), ...pathOfPart(status)];
  const keys = path.slice(star + 1).slice(-2);
  const listKey = steps.slice(0, star).findLast((step) => step !== '*');
  return {
    list: listKey === undefined ? 'Items' : (describe(path.slice(0, star))?.title ?? listKey),
    status: describe(path)?.title ?? (keys.length === 1 ? keys.join('') : readablePath(toPointer(keys))),
  };
}

export function subjectTally(
  root: unknown,
  spec: SubjectsSpec,
  describe: Describe,
  table?: SubjectTable,
): Section[] {
  const subjects = subjectsOf(root, spec);
  const sample = subjects.find(({ status }) => status) ?? subjects[0];
  if (!sample) return [];
  const headings = headingsOf(spec, sample.pointer, describe);
  const byStatus = countWords(subjects, statusOf);
  const isByStatus = byStatus.size <= MOST_STATUSES;
  const wordOf = isByStatus ? statusOf : outcomeOf;
  const order = Object.keys(OUTCOME_TONES);
  const tally = [...(isByStatus ? byStatus : countWords(subjects, outcomeOf))]
    .toSorted(([, a], [, b]) => order.indexOf(a.outcome) - order.indexOf(b.outcome))
    .map(([word, { outcome, value }]): Count => ({
      // A bare number or truth value would read as part of its count.
      label: visibleLine(/^(true|false|-?\d+)$/.test(word) ? `with ${headings.status} ${word}` : word),
      tone: OUTCOME_TONES[outcome],
      value,
      rows: table?.rowsOf(word, (subject) => wordOf(subject) === word, isByStatus),
    }));
  return [{ id: 'tally', title: `${table?.title ?? headings.list} by status`, tally }];
}

/** A count for each invariant whose `at` has no star: the stated number, beside the one recomputed from the rows. */
export function statedTotals(
  root: unknown,
  { subjects, invariants = [] }: Extension,
  rowsOf?: (invariant: Invariant) => Count['rows'],
): Section[] {
  const tally = invariants.flatMap((invariant): Count[] => {
    const [stated] = invariant.at && !invariant.at.includes('/*') ? find(root, invariant.at) : [];
    if (!stated || asNumber(stated.value) === undefined || readsWithheld(root, invariant)) return [];
    const total = totalFor(root, invariant);
    const statuses = [invariant.where?.[subjects?.status ?? ''] ?? []].flat();
    const isFailures = statuses.length > 0 && statuses.every(among(subjects?.failure ?? []));
    return [
      {
        label: visibleLine(invariant.id),
        tone: isFailures ? 'bad' : 'neutral',
        value: stated.value,
        recount: total.isStatedBy(stated.value) ? asNumber(stated.value) : total.value,
        pointer: toPointer(stated.path),
        rows: rowsOf?.(invariant),
      },
    ];
  });
  return tally.length > 0 ? [{ id: 'totals', title: 'Stated totals', tally, tallyOverlaps: true }] : [];
}
