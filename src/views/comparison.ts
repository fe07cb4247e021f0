import type { KnownFailures } from '../history/known-failures.ts';
import { findTurnover } from '../history/turnover.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { describeKind, describeProvenance } from '../inspection/describe.ts';
import {
  buildSections,
  buildSummary,
  getVisibleValue,
  listWithheld,
  type Audience,
} from '../inspection/present.ts';
import { countWhere } from '../lib/lists.ts';
import { formatNonZeroCounts, plural, quote } from '../lib/words.ts';
import { describeChanges } from '../model/answer.ts';
import type { Subject } from '../model/report.ts';
import type { Score, Section } from '../model/section.ts';
import { DEFAULT_DISCLOSURE, type Disclosure } from '../model/sensitive.ts';
import { keepAlarmTone } from '../renderers/build.ts';
import { diffSections, type RowChange } from '../tables/diff.ts';
import { answerSections, findAnswer } from './answer-sections.ts';
import { eachAsRun, buildRunSubjects, describeTurnovers } from './history.ts';
import { diffToSections, scoresSection } from './comparison-sections.ts';
import { listOtherChanges, listSubjectChanges } from './comparison-subjects.ts';
import { DocumentPage } from './document.ts';
import type { Page } from './page.ts';

export function areComparable(a: InspectedDocument, b: InspectedDocument): boolean {
  return [a, b].every(({ content }) => content) && a.kind?.id === b.kind?.id && a.variant === b.variant;
}

/** Has no name and no evidence, so that neither shows up as a difference between two documents. */
const BARE_CONTEXT = { name: '' };

export function diffDocuments(before: InspectedDocument, after: InspectedDocument, disclosure: Disclosure) {
  const [old, now] = [before, after].map((document) => buildSummary(document, disclosure).score);
  const scores: [Score, Score] | undefined = old && now && [old, now];
  const withScores = !scores || old?.scale === now?.scale;
  const sections = (document: InspectedDocument): Section[] =>
    buildSections(document, disclosure, BARE_CONTEXT, { joinsLists: false });
  const subjects = (document: InspectedDocument): Iterable<Subject> =>
    document.kind?.reader?.read(getVisibleValue(document, disclosure), BARE_CONTEXT).subjects ?? [];
  const changes = diffSections(sections(before), sections(after), { withScores });
  return {
    ...changes,
    scores,
    subjects: listSubjectChanges(changes.rows, subjects(before), subjects(after)),
  };
}

const describeScores = ([old, now]: [Score, Score]): string =>
  old.scale === now.scale
    ? `The score from ${now.scale} went from ${old.value} to ${now.value}.`
    : `The scores are not compared: one is from ${old.scale} and the other from ${now.scale}, and each ${now.scaleNoun} has its own scale.`;

function formatChangeCounts(items: readonly Pick<RowChange, 'change'>[]): string {
  const words = ['moved', 'added', 'removed', 'changed'];
  return formatNonZeroCounts(
    words.map((word) => [countWhere(items, ({ change }) => change === word), word]),
  ).join(', ');
}

function describeDiff({
  subjects,
  rows,
  summaryRows,
  counts,
  fields,
}: ReturnType<typeof diffDocuments>): string[] {
  const [subjectCounts, rowCounts] = [
    formatChangeCounts(subjects),
    formatChangeCounts(listOtherChanges(rows, subjects)),
  ];
  const changedCounts = countWhere(counts, ({ before, after }) => before !== after);
  return [
    subjectCounts && `Subjects: ${subjectCounts}`,
    rowCounts && `${subjectCounts ? 'other rows' : 'Rows'}: ${rowCounts}`,
    !subjectCounts && !rowCounts && summaryRows.length > 0
      ? `${plural(summaryRows.length, 'group')} changed`
      : '',
    changedCounts > 0 ? `${plural(changedCounts, 'count')} changed` : '',
    fields.length > 0 ? `${plural(fields.length, 'field')} changed` : '',
  ].filter(Boolean);
}

function describeTargetMismatch([before, after]: readonly (string | undefined)[]): string | undefined {
  return before === undefined || after === undefined || before === after
    ? undefined
    : `These runs are of different things, ${quote(before)} and ${quote(after)}. What differs may not have changed over time.`;
}

export function comparisonPage(
  before: InspectedDocument,
  after: InspectedDocument,
  audience: Audience,
  known?: KnownFailures,
): Page {
  const disclosure = audience === 'page' ? DEFAULT_DISCLOSURE : audience;
  // A label may name the user's folders, so an export uses the file name, unless only the folders tell the two apart.
  const getName = ({ label, name }: InspectedDocument): string =>
    audience === 'page' || before.name === after.name ? label : name;
  const diff = diffDocuments(before, after, disclosure);
  const parts = describeDiff(diff);
  const sides = [before, after];
  const pages = sides.map((side) => new DocumentPage(side, audience, known));
  const runs = eachAsRun(pages);
  const subjects = buildRunSubjects(runs);
  // Two test runs get the same headline as on the overview. For other kinds, it also counts the rows that differ.
  const turnover = findTurnover(subjects, 1);
  const isOfTests = after.kind?.reader?.subjectNoun === 'test';
  const changes = [describeChanges(subjects), ...(isOfTests ? describeTurnovers([{ runs, turnover }]) : [])]
    .filter(Boolean)
    .join('; ');
  const isWithheld = sides.some((side) => listWithheld(side, disclosure).length > 0);
  const isPartial = isWithheld || sides.some(({ provenance }) => provenance.removed?.length);
  const differences =
    parts.join('; ') ||
    (isPartial ? 'Nothing differs in the fields that could be compared' : 'No differences');
  const otherTarget = describeTargetMismatch(pages.map(({ digest }) => digest.run().target));
  const caveats = [
    otherTarget,
    diff.scores && describeScores(diff.scores),
    isWithheld && `${disclosure.private ? 'Verbatim' : 'Private'} fields are not compared, and may differ.`,
    ...sides.flatMap((side) =>
      Object.values(describeProvenance(side)).map((notice) => `${getName(side)}: ${notice}`),
    ),
    ...sides.map((side) => side.verdict !== 'consistent' && `${getName(side)} is ${side.verdict}.`),
  ];
  return {
    label: `Comparison · ${describeKind(after)}`,
    summary: {
      title: `${getName(before)} → ${getName(after)}`,
      summary: isOfTests && changes ? changes : [changes, differences].filter(Boolean).join('. '),
      // Two equal documents may both have failed, so the mark is never green. It keeps the second document's alarm.
      mark:
        keepAlarmTone(pages[1]?.summary.mark) ??
        (otherTarget ? 'warn' : parts.length > 0 ? 'info' : 'neutral'),
      outcome: null,
      failures: [],
      failureCount: 0,
      caveats: [...new Set(caveats.filter((caveat) => typeof caveat === 'string'))],
    },
    sections: [
      ...answerSections(findAnswer([{ job: '', runs, subjects }])),
      ...(diff.scores ? [scoresSection(diff, diff.scores)] : []),
      ...diffToSections(diff, diff.subjects),
    ],
  };
}
