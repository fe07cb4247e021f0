import type { InspectedDocument } from '../inspection/inspected.ts';
import {
  kindLabel,
  provenanceNotices,
  sectionsOf,
  summaryOf,
  withheldFrom,
  type Audience,
} from '../inspection/present.ts';
import { countWhere } from '../lib/lists.ts';
import { nonZero, plural } from '../lib/words.ts';
import type { Section, Table, Tone } from '../model/section.ts';
import { DEFAULT_DISCLOSURE, type Disclosure } from '../model/sensitive.ts';
import { derivedTally, table, tones } from '../renderers/build.ts';
import { cellText } from '../tables/cell-text.ts';
import { diffSections, type Diff, type RowChange } from '../tables/diff.ts';
import type { Page } from './page.ts';

const CHANGE_TONES: Record<RowChange['change'], Tone> = {
  moved: 'info',
  // A row that is new may well be a new failure, so no change is good or bad by itself.
  added: 'info',
  removed: 'neutral',
  changed: 'info',
  unchanged: 'neutral',
};

export function areComparable(a: InspectedDocument, b: InspectedDocument): boolean {
  return a.kind !== undefined && a.kind === b.kind && a.variant === b.variant;
}

/** One side of a row: what changed in it, or its columns if the other side has no such row. */
function sideOf(change: RowChange, side: 'before' | 'after'): string {
  const ref = change[side];
  const values =
    ref && !(change.before && change.after)
      ? ref.table.columns
          .filter(({ place, positional }) => !positional && place !== 'details' && place !== 'export')
          .map((column) => ({ label: column.title, text: cellText(column.read(ref.row), column.type) }))
          .filter(({ text }) => text !== '' && text !== change.identity)
      : change.values.map((value) => ({ label: value.label, text: value[side] || '(empty)' }));
  return values
    .map(({ label, text }) => `${label}: ${text}`)
    .join(change.before && change.after ? '\n' : ' · ');
}

function whereOf({ change, before, after }: RowChange): string | undefined {
  return change === 'moved'
    ? `${before?.section.title} → ${after?.section.title}`
    : (after ?? before)?.section.title;
}

function changesTable(rows: readonly RowChange[]): Table {
  return table(rows, {
    emptyText: 'Neither document has rows.',
    identity: ({ identity }) => identity,
    fold: { label: 'unchanged', includes: ({ change }) => change === 'unchanged', onlyOnRequest: true },
    columns: [
      { id: 'identity', title: 'Row', type: 'code' },
      { id: 'change', title: 'Change', type: 'status', tone: tones(CHANGE_TONES) },
      { id: 'section', title: 'Section', type: 'status', value: whereOf },
      { id: 'before', title: 'Before', type: 'long', value: (change) => sideOf(change, 'before') },
      { id: 'after', title: 'After', type: 'long', value: (change) => sideOf(change, 'after') },
    ],
  });
}

function toSections({ counts, fields, rows, summaryRows }: Diff): Section[] {
  const rowsTable = changesTable(rows);
  const countsTable = table(counts, {
    emptyText: '',
    identity: ({ section, label }) => `${section}: ${label}`,
    fold: { label: 'unchanged', includes: ({ before, after }) => before === after, onlyOnRequest: true },
    columns: [
      { id: 'label', title: 'Count', type: 'text' },
      { id: 'section', title: 'Tally', type: 'text' },
      { id: 'before', title: 'Before', type: 'number' },
      { id: 'after', title: 'After', type: 'number' },
      { id: 'difference', title: 'Difference', type: 'number' },
    ],
  });
  const fieldsTable = table(fields, {
    emptyText: 'No field changed.',
    identity: ({ section, label }) => `${section}: ${label}`,
    columns: [
      { id: 'label', title: 'Field', type: 'text' },
      { id: 'section', title: 'Section', type: 'text' },
      { id: 'before', title: 'Before', type: 'long' },
      { id: 'after', title: 'After', type: 'long' },
    ],
  });
  return [
    {
      id: 'changes',
      title: 'Rows by change',
      tally: derivedTally('rows', rowsTable, 'change', CHANGE_TONES),
    },
    {
      id: 'rows',
      title: 'Row changes',
      intro: 'Rows are matched by what they are about, not by their position.',
      table: rowsTable,
    },
    ...(summaryRows.length > 0
      ? [
          {
            id: 'summaries',
            title: 'Group changes',
            intro: 'Groups sum up rows, so their changes are not counted again.',
            table: changesTable(summaryRows),
          },
        ]
      : []),
    ...(counts.length > 0 ? [{ id: 'counts', title: 'Tally changes', table: countsTable }] : []),
    { id: 'fields', title: 'Field changes', table: fieldsTable },
  ];
}

export function diffDocuments(
  before: InspectedDocument,
  after: InspectedDocument,
  disclosure: Disclosure,
): Diff & { scoreRemark?: string } {
  const [old, now] = [before, after].map((document) => summaryOf(document, disclosure).score);
  const withScores = old?.scale === now?.scale || !old || !now;
  const sections = (document: InspectedDocument): Section[] => sectionsOf(document, disclosure, { name: '' });
  const diff = diffSections(sections(before), sections(after), { withScores });
  if (!old || !now) return diff;
  const scoreRemark = withScores
    ? `The score from ${now.scale} went from ${old.value} to ${now.value}.`
    : `The scores are not compared: one is from ${old.scale} and the other from ${now.scale}, and each ${now.scaleNoun} has its own scale.`;
  return { ...diff, scoreRemark };
}

export function comparisonPage(
  before: InspectedDocument,
  after: InspectedDocument,
  audience: Audience,
): Page {
  const disclosure = audience === 'page' ? DEFAULT_DISCLOSURE : audience;
  // A label may name folders, which stay on the reader's own page.
  const nameOf = ({ label, name }: InspectedDocument): string => (audience === 'page' ? label : name);
  const diff = diffDocuments(before, after, disclosure);
  const rowCounts = (['moved', 'added', 'removed', 'changed'] as const).map(
    (word) => [countWhere(diff.rows, ({ change }) => change === word), word] as const,
  );
  const changedCounts = countWhere(diff.counts, (count) => count.before !== count.after);
  const parts = [
    nonZero(rowCounts).length > 0 && `Rows: ${nonZero(rowCounts).join(', ')}`,
    nonZero(rowCounts).length === 0 &&
      diff.summaryRows.length > 0 &&
      `${plural(diff.summaryRows.length, 'group')} changed`,
    changedCounts > 0 && `${plural(changedCounts, 'count')} changed`,
    diff.fields.length > 0 && `${plural(diff.fields.length, 'field')} changed`,
  ].filter((part) => part !== false);
  const sides = [before, after];
  const isWithheld = sides.some((side) => withheldFrom(side, disclosure).length > 0);
  const isPartial = isWithheld || sides.some(({ provenance }) => provenance.removed?.length);
  const caveats = [
    diff.scoreRemark,
    isWithheld && `${disclosure.private ? 'Verbatim' : 'Private'} fields are not compared, and may differ.`,
    ...sides.flatMap((side) =>
      Object.values(provenanceNotices(side)).map((notice) => `${nameOf(side)}: ${notice}`),
    ),
    ...sides.map((side) => side.verdict !== 'consistent' && `${nameOf(side)} is ${side.verdict}.`),
  ];
  return {
    label: `Comparison · ${kindLabel(after)}`,
    summary: {
      title: `${nameOf(before)} → ${nameOf(after)}`,
      summary:
        parts.join('; ') ||
        (isPartial ? 'Nothing differs in the fields that could be compared' : 'No differences'),
      // Two runs that failed alike do not differ, so sameness is never green.
      mark: parts.length > 0 ? 'info' : 'neutral',
      outcome: null,
      failures: [],
      failureCount: 0,
      caveats: [...new Set(caveats.filter((caveat) => typeof caveat === 'string'))],
    },
    sections: toSections(diff),
  };
}
