import { jsonLinesSections } from './json-lines.ts';
import { countProblems, noticesOfSet } from '../inspection/present.ts';
import { listInWords, plural } from '../lib/words.ts';
import { type Count, saysSomething, type Section, type Tone } from '../model/section.ts';
import { OUTCOME_TONES, VERDICT_TONES } from '../model/tones.ts';
import { alarmOf, derivedTally, table, tones, type ColumnSpec } from '../renderers/build.ts';
import { documentsTable, FAILED_COLUMN, NAME_COLUMN, OUTCOME_COLUMN } from './document-rows.ts';
import type { DocumentPage } from './document.ts';
import type { SeriesHistory } from './history.ts';
import { kindTables } from './kind-tables.ts';
import type { Page } from './page.ts';
import { problemsByRule } from './problems-by-rule.ts';
import { setSummary, withoutCompanions } from './set-summary.ts';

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
  {
    id: 'verdict',
    title: 'Verdict',
    type: 'status',
    tone: tones(VERDICT_TONES),
    value: ({ document }) => document.verdict,
  },
  { id: 'problems', title: 'Problems', type: 'number', value: ({ document }) => countProblems(document) },
  FAILED_COLUMN,
  {
    id: 'worst',
    title: 'Worst problem',
    type: 'long',
    placement: 'below',
    value: ({
      document: {
        problems: [worst],
      },
    }) => (worst?.severity === 'note' ? undefined : worst?.message),
  },
];

function seriesSections(histories: readonly SeriesHistory[]): Section[] {
  if (histories.length === 0) return [];
  const rows = table(histories, {
    emptyText: '',
    identity: ({ series }) => series.name,
    destination: ({ series }) => ({ route: { type: 'history', series: series.id } }),
    emphasis: ({ summary }) => alarmOf(summary.mark),
    columns: [
      { id: 'name', title: 'Series', type: 'code', value: ({ series }) => series.name },
      { id: 'changes', title: 'In the newest run', type: 'long', value: ({ summary }) => summary.summary },
      { id: 'runs', title: 'Runs', type: 'number', value: ({ series }) => series.runs.length },
      { id: 'newest', title: 'Newest', type: 'code', value: ({ series }) => series.runs.at(-1)?.label },
      {
        id: 'newly_failing',
        title: 'Newly failing',
        type: 'long',
        placement: 'below',
        value: ({ subjects }) =>
          listInWords(subjects.filter(({ change }) => change === 'newly failing').map(({ name }) => name)),
      },
    ],
  });
  return [
    {
      id: 'history',
      title: 'History',
      intro: 'Open a series to see what broke, and since when.',
      table: rows,
    },
  ];
}

export function overviewPage(pages: readonly DocumentPage[], histories: readonly SeriesHistory[] = []): Page {
  const listed = withoutCompanions(pages);
  const byId = new Map(pages.map((page) => [page.document.id, page]));
  const rows = documentsTable(listed, {
    columns: GENERAL_COLUMNS,
    children:
      listed.length === pages.length
        ? undefined
        : ({ document }) => {
            const companions = document.companions.flatMap((id) => byId.get(id) ?? []);
            return companions.length > 0
              ? documentsTable(companions, { columns: GENERAL_COLUMNS, emphasis: undefined })
              : undefined;
          },
  });
  // A tally of one count would only repeat the headline.
  const tallyOf = (column: string, byWord: Record<string, Tone>): Count[] => {
    const counts = derivedTally('documents', rows, column, byWord).filter(saysSomething);
    return counts.length > 1 ? counts : [];
  };
  const documents = pages.map(({ document }) => document);
  const { caveats = [], ...summary } = setSummary(pages);
  return {
    label: 'Overview',
    summary: {
      ...summary,
      title: `${plural(pages.length, 'document')} open`,
      caveats: [...caveats, ...noticesOfSet(documents)],
    },
    sections: [
      {
        id: 'outcomes',
        title: 'Documents by outcome',
        tally: tallyOf('outcome', OUTCOME_TONES),
      },
      { id: 'verdicts', title: 'Documents by verdict', tally: tallyOf('verdict', VERDICT_TONES) },
      ...seriesSections(histories),
      ...jsonLinesSections(pages),
      ...problemsByRule(documents),
      ...kindTables(listed),
      { id: 'documents', title: 'Documents', table: rows },
    ],
  };
}
