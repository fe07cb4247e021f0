import { describeChanges } from '../history/changes.ts';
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
import type { Score, Section } from '../model/section.ts';
import { DEFAULT_DISCLOSURE, type Disclosure } from '../model/sensitive.ts';
import { alarmOf } from '../renderers/build.ts';
import { type Diff, diffSections } from '../tables/diff.ts';
import { changesTable } from './changes-table.ts';
import { subjectsOfRuns } from './history.ts';
import { diffToSections, scoresSection } from './comparison-sections.ts';
import { documentPage } from './document.ts';
import type { Page } from './page.ts';

export function areComparable(a: InspectedDocument, b: InspectedDocument): boolean {
  return [a, b].every(({ content }) => content) && a.kind?.id === b.kind?.id && a.variant === b.variant;
}

export function diffDocuments(
  before: InspectedDocument,
  after: InspectedDocument,
  disclosure: Disclosure,
): Diff & { scoreRemark?: string; scores?: [Score, Score] } {
  const [old, now] = [before, after].map((document) => summaryOf(document, disclosure).score);
  const withScores = old?.scale === now?.scale || !old || !now;
  const sections = (document: InspectedDocument): Section[] => sectionsOf(document, disclosure, { name: '' });
  const diff = diffSections(sections(before), sections(after), { withScores });
  if (!old || !now) return diff;
  const scoreRemark = withScores
    ? `The score from ${now.scale} went from ${old.value} to ${now.value}.`
    : `The scores are not compared: one is from ${old.scale} and the other from ${now.scale}, and each ${now.scaleNoun} has its own scale.`;
  return { ...diff, scoreRemark, scores: [old, now] };
}

export function comparisonPage(
  before: InspectedDocument,
  after: InspectedDocument,
  audience: Audience,
): Page {
  const disclosure = audience === 'page' ? DEFAULT_DISCLOSURE : audience;
  // A label may name the reader's folders, so an export uses the file name.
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
  const pages = sides.map((side) => documentPage(side, audience));
  const subjects = subjectsOfRuns(pages.map((page) => ({ pages: [page] })));
  const changes = describeChanges(subjects);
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
      summary: [
        changes,
        parts.join('; ') ||
          (isPartial ? 'Nothing differs in the fields that could be compared' : 'No differences'),
      ]
        .filter(Boolean)
        .join('. '),
      // Two equal documents may both have failed, so the mark is never green, and it keeps the newer one's warning.
      mark: alarmOf(pages[1]?.summary.mark) ?? (parts.length > 0 ? 'info' : 'neutral'),
      outcome: null,
      failures: [],
      failureCount: 0,
      caveats: [...new Set(caveats.filter((caveat) => typeof caveat === 'string'))],
    },
    sections: [
      ...(changes
        ? [{ id: 'subjects', title: 'Failures and fixes', table: changesTable(subjects, sides) }]
        : []),
      ...(diff.scores ? [scoresSection(diff, diff.scores)] : []),
      ...diffToSections(diff),
    ],
  };
}
