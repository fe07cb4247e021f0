import { privacyWarnings } from '../inspection/present.ts';
import { boundedMarkdown, joinWithinBudget, type MarkdownBlock, tableBlock } from '../lib/markdown-budget.ts';
import { escapeMarkdown } from '../lib/markdown.ts';
import { numberRepeats } from '../lib/paths.ts';
import { visibleLine } from '../lib/visible.ts';
import { listInWords, plural } from '../lib/words.ts';
import type { Table } from '../model/section.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import { toSheet } from '../tables/sheet.ts';
import { CHANGE_TONES } from '../views/changes-table.ts';
import { isNoteworthy, recentTrend, type Change } from '../views/changes.ts';
import { statusWord } from '../views/grid.ts';
import { historyPage } from '../views/history-page.ts';
import type { SeriesHistory } from '../views/history.ts';
import { Pages } from '../views/pages.ts';
import type { HistoryCommand } from './arguments.ts';
import { MOST_ROWS } from './formats.ts';
import { inspectPaths } from './inspect.ts';
import { paint, print, toTerminalJson, warn } from './terminal.ts';

const REGRESSION: Change = 'newly failing';

function asJson(histories: readonly SeriesHistory[]): string {
  const series = histories.map(({ series: { runs }, subjects }) => {
    const names = numberRepeats(runs.map(({ path, ordinal }) => path + ordinal));
    return {
      kind: runs[0].kind?.id,
      variant: runs[0].variant,
      runs: names,
      subjects: subjects.map(({ name, change, since, isUnstable, reason, outcomes }) => ({
        name,
        change,
        since: names[since ?? -1] ?? null,
        unstable: isUnstable,
        reason: reason ?? null,
        outcomes,
      })),
    };
  });
  return toTerminalJson({ format: 1, series });
}

/** The first table of the history's page: its failures and fixes, or else its status changes. */
function changesOf(seriesHistory: SeriesHistory): Table | undefined {
  return historyPage(seriesHistory).sections.find((section) => section.table)?.table;
}

function seriesText(seriesHistory: SeriesHistory): string {
  const { series, subjects, statusChanges, summary } = seriesHistory;
  const changed = subjects.filter(isNoteworthy);
  const width = Math.min(
    48,
    changed.reduce((most, { name }) => Math.max(most, name.length), 0),
  );
  const subjectLines = changed.flatMap(({ name, change, since, isUnstable, reason = '', outcomes }) => {
    const word =
      change === 'none'
        ? paint('warn', 'unstable'.padEnd(REGRESSION.length))
        : paint(CHANGE_TONES[change], change.padEnd(REGRESSION.length));
    const remarks = [
      since !== undefined && `since ${series.runs[since]?.label}`,
      isUnstable && change !== 'none' && 'unstable',
    ];
    return [
      `  ${word}  ${visibleLine(`${name.padEnd(width)}  ${recentTrend(outcomes)}  ${remarks.filter(Boolean).join(', ')}`).trimEnd()}`,
      `${' '.repeat(REGRESSION.length + 4)}${paint('neutral', visibleLine(reason.replace(/\s*\n\s*/g, ' · ')))}`,
    ];
  });
  const statusLines = (statusChanges ?? []).map(
    ({ subject, from, to, run }) =>
      `  ${visibleLine(`${subject.name}: ${statusWord(from)} → ${statusWord(to)}, in ${series.runs[run]?.label}`)}`,
  );
  return [
    `${visibleLine(series.name)}, ${plural(series.runs.length, 'run')}: ${paint(summary.mark, summary.summary)}`,
    ...subjectLines,
    ...statusLines,
    ...(summary.caveats ?? []).map(visibleLine),
    '',
  ].join('\n');
}

function seriesMarkdown(seriesHistory: SeriesHistory): MarkdownBlock[] {
  const { series, summary } = seriesHistory;
  const changes = changesOf(seriesHistory);
  const sheet = changes && toSheet({ onScreen: changes, redacted: changes }, {}, { mostRows: MOST_ROWS });
  return [
    `## ${escapeMarkdown(`${series.name}, ${plural(series.runs.length, 'run')}: ${summary.summary}`)}`,
    sheet?.total
      ? tableBlock(
          sheet.columns.map(({ title }) => title),
          sheet.rows,
          'subject',
          sheet.total,
        )
      : '',
    boundedMarkdown((summary.caveats ?? []).join(' '), 4000),
  ];
}

const FORMATTERS: Record<HistoryCommand['format'], (histories: readonly SeriesHistory[]) => string> = {
  json: asJson,
  text: (histories) => histories.map(seriesText).join('\n'),
  markdown: (histories) => (histories.length > 0 ? joinWithinBudget(histories.flatMap(seriesMarkdown)) : ''),
};

export async function history({ format, failsOnRegression, ...sources }: HistoryCommand): Promise<number> {
  const { documents, isComplete } = await inspectPaths(sources);
  for (const warning of privacyWarnings(documents)) warn(warning);
  const pages = new Pages(documents);
  const histories = pages.series.map((series) => pages.history(series, DEFAULT_DISCLOSURE));
  print(FORMATTERS[format](histories));

  for (const { path, ordinal, problems } of pages.unreadable)
    warn(`${path}${ordinal} is unreadable, so the history may lack a run. ${problems[0]?.message}`);
  for (const { path, ordinal, verdict, problems } of pages.series.flatMap(({ runs }) => runs))
    if (verdict === 'invalid')
      warn(`${path}${ordinal} is invalid, and counts as far as it can be read. ${problems[0]?.message}`);
  const unrecognised = documents.filter(({ verdict }) => verdict === 'unrecognised');
  if (unrecognised.length > 0)
    warn(
      `Not recognised, so in no history: ${listInWords(unrecognised.map(({ path, ordinal }) => path + ordinal))}.`,
    );
  if (histories.length === 0)
    warn('There is no series here. A history needs two or more runs of one variant.');
  if (!isComplete || histories.length === 0 || pages.unreadable.length > 0) return 2;
  return failsOnRegression &&
    histories.some(({ subjects }) => subjects.some(({ change }) => change === REGRESSION))
    ? 1
    : 0;
}
