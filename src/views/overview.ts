import { getNewestRun, getHistoryRoute, listDocuments } from '../history/series.ts';
import { countProblems } from '../inspection/describe.ts';
import { countWhere } from '../lib/lists.ts';
import { lazily } from '../lib/memo.ts';
import { formatList, formatNonZeroCounts, plural } from '../lib/words.ts';
import type { Outcome } from '../model/outcome.ts';
import { type Count, isWorthShowing, type Section, type Tone } from '../model/section.ts';
import { OUTCOME_TONES, VERDICT_TONES } from '../model/tones.ts';
import { asStatus, buildTable, type ColumnSpec, keepAlarmTone, tallyColumn } from '../renderers/build.ts';
import { answerSections, findAnswer } from './answer-sections.ts';
import { documentsTable, FAILED_COLUMN, NAME_COLUMN, OUTCOME_COLUMN } from './document-rows.ts';
import type { DocumentPage } from './document.ts';
import type { SeriesHistory } from './history.ts';
import { jsonLinesSections, listLogsIfAlone } from './json-lines.ts';
import { kindTables } from './kind-tables.ts';
import { overviewSummary } from './overview-summary.ts';
import type { Page } from './page.ts';
import { problemsByRuleSections } from './problems-by-rule.ts';
import { OUTCOME_WORDS, withoutCompanions } from './set-summary.ts';
import { trendSections } from './trend-sections.ts';

const GENERAL_COLUMNS: ColumnSpec<DocumentPage>[] = [
  NAME_COLUMN,
  {
    id: 'label',
    title: 'Kind',
    type: 'status',
    // Several tools write one format, as Vitest does Jest's, so the tool says more than the format.
    value: ({ document: { kind, detected }, summary: { tool }, label }) =>
      kind && (tool && detected?.match === 'common' ? `${kind.label} · ${tool}` : label),
  },
  // Stored links filter and group by the words of this column.
  {
    id: 'kind',
    title: 'Kind id',
    type: 'status',
    placement: 'details',
    value: ({ document: { kind, variant } }) => kind && `${kind.id} ${variant ?? ''}`.trim(),
  },
  { id: 'summary', title: 'What it says', type: 'long', value: ({ summary }) => summary.summary },
  OUTCOME_COLUMN,
  { id: 'verdict', title: 'Verdict', ...asStatus(VERDICT_TONES), value: ({ document }) => document.verdict },
  { id: 'problems', title: 'Problems', type: 'number', value: ({ document }) => countProblems(document) },
  FAILED_COLUMN,
  {
    id: 'worst',
    title: 'Worst problem',
    type: 'long',
    placement: 'below',
    value: ({ document: { problems } }) =>
      problems[0]?.severity === 'note' ? undefined : problems[0]?.message,
  },
];

function seriesSections(histories: readonly SeriesHistory[]): Section[] {
  const rows = buildTable(histories, {
    identity: ({ series }) => series.title,
    destination: ({ series }) => ({ route: getHistoryRoute(series) }),
    emphasis: ({ summary }) => keepAlarmTone(summary.mark),
    columns: [
      { id: 'name', title: 'Job', type: 'code', value: ({ series }) => series.title },
      { id: 'changes', title: 'In the newest run', type: 'long', value: ({ summary }) => summary.summary },
      { id: 'runs', title: 'Runs', type: 'number', value: ({ series }) => series.runs.length },
      { id: 'newest', title: 'Newest', type: 'code', value: ({ series }) => getNewestRun(series).label },
    ],
  });
  const intro = 'Open a job to see each of its runs.';
  return histories.length > 0 ? [{ id: 'history', title: 'History', intro, table: rows }] : [];
}

function overviewSections(pages: readonly DocumentPage[], histories: readonly SeriesHistory[]): Section[] {
  const listed = withoutCompanions(pages);
  const byId = new Map(pages.map((page) => [page.document.id, page]));
  const buildCompanionTable = ({ document }: DocumentPage) => {
    const companions = document.companions.flatMap((id) => byId.get(id) ?? []);
    if (companions.length === 0) return undefined;
    return documentsTable(companions, { columns: GENERAL_COLUMNS, emphasis: undefined });
  };
  // The tables of the answer list what fails in the runs, and each job's own page has a table of its runs.
  const inSeries = new Set(histories.flatMap(({ series }) => listDocuments(series)));
  const failed = { ...FAILED_COLUMN, placement: histories.length > 0 ? 'details' : 'below' } as const;
  const rows = documentsTable(listed, {
    columns: GENERAL_COLUMNS.map((column) => (column === FAILED_COLUMN ? failed : column)),
    children: listed.length === pages.length ? undefined : buildCompanionTable,
  });
  // A tally of one count would only repeat the headline.
  const buildTally = (column: string, byWord: Record<string, Tone>): Count[] => {
    const counts = tallyColumn('documents', rows, column, byWord).filter(isWorthShowing);
    return counts.length > 1 ? counts : [];
  };
  return [
    ...answerSections(findAnswer(histories.map((history) => ({ ...history, job: history.series.title })))),
    ...trendSections(histories),
    {
      id: 'outcomes',
      title: 'Documents by outcome',
      tally:
        histories.length > 0
          ? []
          : buildTally('outcome', OUTCOME_TONES).map((count) => ({
              ...count,
              label: OUTCOME_WORDS[count.label as Outcome],
            })),
    },
    { id: 'verdicts', title: 'Documents by verdict', tally: buildTally('verdict', VERDICT_TONES) },
    ...seriesSections(histories),
    ...jsonLinesSections(pages),
    ...problemsByRuleSections(pages.map(({ document }) => document)),
    ...kindTables(listed.filter(({ document }) => !inSeries.has(document))),
    { id: 'documents', title: 'Documents', isFolded: histories.length > 0, table: rows },
  ];
}

export function overviewPage(pages: readonly DocumentPage[], histories: readonly SeriesHistory[]): Page {
  const logs = listLogsIfAlone(pages);
  const summary = overviewSummary(pages, histories);
  const unreadable = countWhere(pages, ({ document }) => document.verdict === 'unreadable');
  // For logs, the table of documents would repeat the table of lines, so it shows only if some lines are broken.
  const sections = lazily(() =>
    overviewSections(pages, histories).filter(({ id }) => !(logs && unreadable === 0 && id === 'documents')),
  );
  const entries = [
    plural(pages.length, 'entry', 'entries'),
    ...formatNonZeroCounts([[unreadable, 'unreadable']]),
  ];
  return {
    label: logs ? 'Log' : 'Overview',
    summary: logs ? { ...summary, title: formatList(logs), summary: entries.join(', ') } : summary,
    get sections() {
      return sections();
    },
  };
}
