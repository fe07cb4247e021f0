import { getNewestRun, getHistoryRoute } from '../history/series.ts';
import { countProblems } from '../inspection/describe.ts';
import { countWhere } from '../lib/lists.ts';
import { lazily } from '../lib/memo.ts';
import { numberRepeats } from '../lib/paths.ts';
import { formatList, formatNonZeroCounts, plural } from '../lib/words.ts';
import { type Count, isWorthShowing, type Section, type Tone } from '../model/section.ts';
import { OUTCOME_TONES, VERDICT_TONES } from '../model/tones.ts';
import { asStatus, buildTable, type ColumnSpec, keepAlarmTone, tallyColumn } from '../renderers/build.ts';
import { documentsTable, FAILED_COLUMN, NAME_COLUMN, OUTCOME_COLUMN, runsTable } from './document-rows.ts';
import type { DocumentPage } from './document.ts';
import type { SeriesHistory } from './history.ts';
import { jsonLinesSections, listLogsIfAlone } from './json-lines.ts';
import { kindTables } from './kind-tables.ts';
import { overviewSummary } from './overview-summary.ts';
import type { Page } from './page.ts';
import { problemsByRuleSections } from './problems-by-rule.ts';
import { withoutCompanions } from './set-summary.ts';
import { tallyColumns } from './tallies.ts';

const GENERAL_COLUMNS: ColumnSpec<DocumentPage>[] = [
  NAME_COLUMN,
  {
    id: 'kind',
    title: 'Kind',
    type: 'status',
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
    identity: ({ series }) => series.name,
    destination: ({ series }) => ({ route: getHistoryRoute(series) }),
    emphasis: ({ summary }) => keepAlarmTone(summary.mark),
    columns: [
      { id: 'name', title: 'Series', type: 'code', value: ({ series }) => series.name },
      { id: 'changes', title: 'In the newest run', type: 'long', value: ({ summary }) => summary.summary },
      { id: 'runs', title: 'Runs', type: 'number', value: ({ series }) => series.runs.length },
      { id: 'newest', title: 'Newest', type: 'code', value: ({ series }) => getNewestRun(series).label },
      {
        id: 'newly_failing',
        title: 'Newly failing',
        type: 'long',
        placement: 'below',
        value: ({ subjects }) =>
          formatList(
            subjects
              .filter(({ change, known }) => change === 'newly failing' && !known)
              .map(({ name }) => name),
          ),
      },
      {
        id: 'doubts',
        title: 'Doubts',
        type: 'long',
        placement: 'below',
        optional: true,
        value: ({ doubts }) => doubts.map(({ message }) => message).join(' ') || undefined,
      },
    ],
  });
  const intro = 'Open a series to see what broke, and since when.';
  return histories.length > 0 ? [{ id: 'history', title: 'History', intro, table: rows }] : [];
}

/** A table of runs for each series. The first series of a kind and variant keeps the plain id, which links use. */
function runsSections(histories: readonly SeriesHistory[]): Section[] {
  const ids = numberRepeats(histories.map(({ series }) => series.id));
  return histories.map(({ series, runs }, index) => ({
    id: ids[index] ?? '',
    title: `Runs of ${series.name}`,
    table: runsTable(runs, tallyColumns(runs)),
  }));
}

function overviewSections(pages: readonly DocumentPage[], histories: readonly SeriesHistory[]): Section[] {
  const listed = withoutCompanions(pages);
  const byId = new Map(pages.map((page) => [page.document.id, page]));
  const buildCompanionTable = ({ document }: DocumentPage) => {
    const companions = document.companions.flatMap((id) => byId.get(id) ?? []);
    if (companions.length === 0) return undefined;
    return documentsTable(companions, { columns: GENERAL_COLUMNS, emphasis: undefined });
  };
  const rows = documentsTable(listed, {
    columns: GENERAL_COLUMNS,
    children: listed.length === pages.length ? undefined : buildCompanionTable,
  });
  // A tally of one count would only repeat the headline.
  const buildTally = (column: string, byWord: Record<string, Tone>): Count[] => {
    const counts = tallyColumn('documents', rows, column, byWord).filter(isWorthShowing);
    return counts.length > 1 ? counts : [];
  };
  return [
    {
      id: 'outcomes',
      title: 'Documents by outcome',
      tally: histories.length > 0 ? [] : buildTally('outcome', OUTCOME_TONES),
    },
    { id: 'verdicts', title: 'Documents by verdict', tally: buildTally('verdict', VERDICT_TONES) },
    ...seriesSections(histories),
    ...jsonLinesSections(pages),
    ...problemsByRuleSections(pages.map(({ document }) => document)),
    ...kindTables(listed),
    ...runsSections(histories),
    { id: 'documents', title: 'Documents', table: rows },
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
