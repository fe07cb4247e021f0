import { asNumber } from '../lib/json.ts';
import { groupBy, sum } from '../lib/lists.ts';
import { isWildcard } from '../lib/path-pattern.ts';
import { type Path, formatPointer, toPath, toPointer } from '../lib/pointer.ts';
import { escapeLine } from '../lib/visible.ts';
import type { Subject } from '../model/report.ts';
import type { Count, Section, Tone } from '../model/section.ts';
import type { Describe } from '../renderers/shape/columns.ts';
import { matchesAnyOf, type Extension, type Invariant, type SubjectsSpec } from './extension.ts';
import { readsWithheld } from './invariants.ts';
import { findMatches } from './paths.ts';
import { resolveKey, parseKey } from './row-keys.ts';
import { groupByStatus } from './statuses.ts';
import { computeTotal } from './totals.ts';

export const OUTCOME_TONES: Record<Subject['outcome'], Tone> = {
  failure: 'bad',
  success: 'good',
  other: 'neutral',
};
const MOST_STATUSES = 12;

/** The table that shows the subjects, on a page that has one. */
interface SubjectTable {
  title: string;
  /**
   * The filter that shows the rows of one count.
   * @param isStatus true if the word is a status, and false if it is an outcome
   */
  filterRows(word: string, isMember: (subject: Subject) => boolean, isStatus: boolean): Count['rows'];
}

type GetLabel = (subject: Pick<Subject, 'outcome' | 'status'>) => string;
const getStatus: GetLabel = ({ status }) => status ?? 'without a status';
const getOutcome: GetLabel = ({ outcome }) => outcome;

/** The headings of the subjects' list and of their status, from the schema and one row's path. */
function findHeadings(root: unknown, { at, status }: SubjectsSpec, row: Path, describe: Describe) {
  const steps = toPath(at);
  const star = steps.lastIndexOf('*');
  if (star === -1) return { list: 'Rows', status: 'status' };
  const depth = Math.max(0, row.length - (steps.length - star));
  const listKey = steps.slice(0, star).findLast((step) => !isWildcard(step));
  const list = listKey === undefined ? 'Items' : (describe(row.slice(0, depth))?.title ?? listKey);
  if (status === undefined) return { list, status: 'status' };
  const keys = [...row.slice(depth + 1), ...parseKey(status)].slice(-2);
  const title = describe(resolveKey(status, root, row))?.title;
  return { list, status: title ?? (keys.length === 1 ? keys.join('') : formatPointer(toPointer(keys))) };
}

export function buildSubjectTally(
  root: unknown,
  { subjects: specs }: Extension,
  spec: SubjectsSpec,
  describe: Describe,
  table?: SubjectTable,
): Section[] {
  const { groups } = groupByStatus(root, spec);
  const sample = groups.find(({ status }) => status) ?? groups[0];
  if (!sample) return [];
  const headings = findHeadings(root, spec, sample.firstRow, describe);
  const isByStatus = new Set(groups.map(getStatus)).size <= MOST_STATUSES;
  const getLabel = isByStatus ? getStatus : getOutcome;
  const order = Object.keys(OUTCOME_TONES);
  const tally = [...groupBy(groups, getLabel)]
    .toSorted(([, [a]], [, [b]]) => order.indexOf(a.outcome) - order.indexOf(b.outcome))
    .map(([word, alike]): Count => ({
      // "3 404" or "3 true" would be hard to read, so such a label becomes "with status 404".
      label: escapeLine(/^(true|false|-?\d+)$/.test(word) ? `with ${headings.status} ${word}` : word),
      tone: OUTCOME_TONES[alike[0].outcome],
      value: sum(alike.map(({ count }) => count)),
      rows: table?.filterRows(word, (subject) => getLabel(subject) === word, isByStatus),
    }));
  const [index, title] = [specs.indexOf(spec), `${table?.title ?? headings.list} by status`];
  return [
    {
      id: index === 0 ? 'tally' : `tally-${index + 1}`,
      title,
      pageNote: specs.length > 1 ? escapeLine(title) : undefined,
      tally,
    },
  ];
}

/** A count for each invariant whose `at` has no star: the stated number, beside the one recomputed from the rows. */
export function buildStatedTotals(
  root: unknown,
  { subjects: specs, invariants }: Extension,
  rowsOf?: (invariant: Invariant) => Count['rows'],
): Section[] {
  const tally = invariants.flatMap((invariant): Count[] => {
    const [stated] =
      invariant.at && !invariant.rule && !invariant.at.includes('/*') ? findMatches(root, invariant.at) : [];
    if (!stated || asNumber(stated.value) === undefined || readsWithheld(root, invariant)) return [];
    const total = computeTotal(root, invariant);
    const subjects = specs.find(({ at }) => at === invariant.counts) ?? specs[0];
    const statuses = [invariant.where?.[subjects?.status ?? ''] ?? []].flat();
    const isFailures = statuses.length > 0 && statuses.every(matchesAnyOf(subjects?.failure ?? []));
    return [
      {
        label: escapeLine(invariant.id),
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
