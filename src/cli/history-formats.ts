import { isNoteworthy, recentTrend, type SubjectHistory } from '../history/changes.ts';
import { newestOf } from '../history/series.ts';
import { boundedMarkdown, joinWithinBudget, type MarkdownBlock, tableBlock } from '../lib/markdown-budget.ts';
import { escapeMarkdown } from '../lib/markdown.ts';
import { numberRepeats } from '../lib/paths.ts';
import { visibleLine } from '../lib/visible.ts';
import { plural } from '../lib/words.ts';
import { toSheet } from '../tables/sheet.ts';
import { CHANGE_TONES } from '../views/changes-table.ts';
import { changesSections, minorSections } from '../views/history-page.ts';
import type { SeriesHistory } from '../views/history.ts';
import type { HistoryCommand } from './arguments.ts';
import { MOST_ROWS } from './formats.ts';
import { paint, toTerminalJson } from './terminal.ts';

const WORD_WIDTH = 'newly failing'.length;

const toJsonLine = (value: unknown): string => toTerminalJson(value, 0).trimEnd();

function outcomesJson({ stretches }: SubjectHistory, runCount: number): string {
  let [text, next] = ['', 0];
  for (const { first, last, status } of stretches) {
    text += 'null,'.repeat(first - next) + `"${status.outcome}",`.repeat(last - first + 1);
    next = last + 1;
  }
  return `[${(text + 'null,'.repeat(runCount - next)).slice(0, -1)}]`;
}

/** A subject is one line, written when it is made: with an outcome for every run, the whole may not fit in a string. */
function* asJson(histories: readonly SeriesHistory[]): Generator<string> {
  yield '{\n  "format": 1,\n  "series": [';
  for (const [index, { series, subjects, minorChanges }] of histories.entries()) {
    const { kind, variant } = newestOf(series).documents[0];
    const runs = numberRepeats(series.runs.map(({ path }) => path));
    const parts = series.runs.map(({ documents }) => documents.map(({ path, ordinal }) => path + ordinal));
    const facts = {
      kind: kind?.id,
      variant,
      name: series.name,
      grouping: series.grouping,
      doubts: series.doubts,
      runs,
      parts,
    };
    const minor = new Map<object, string>(minorChanges.map(({ subject, change }) => [subject, change]));
    const lines = Object.entries(facts).map(([key, value]) => `      "${key}": ${toJsonLine(value)},\n`);
    yield `${index > 0 ? ',' : ''}\n    {\n${lines.join('')}      "subjects": [`;
    for (const [row, subject] of subjects.entries()) {
      const { name, change, since = -1, isUnstable: unstable, lastFailure } = subject;
      const head = toJsonLine({
        name,
        change,
        since: runs[since] ?? null,
        unstable,
        belowLevel: minor.get(subject),
        reason: lastFailure?.reason ?? null,
      });
      yield `${row > 0 ? ',' : ''}\n        ${head.slice(0, -1)},"outcomes":${outcomesJson(subject, runs.length)}}`;
    }
    yield '\n      ]\n    }';
  }
  yield '\n  ]\n}\n';
}

const titleOf = ({ series }: SeriesHistory): string => `${series.name}, ${plural(series.runs.length, 'run')}`;

function seriesText(history: SeriesHistory): string {
  const { series, runs, subjects, statusChanges, minorChanges, summary } = history;
  const changed = subjects.filter(isNoteworthy);
  const width = Math.min(
    48,
    changed.reduce((most, { name }) => Math.max(most, name.length), 0),
  );
  const subjectLines = changed.flatMap((subject) => {
    const { name, change, since, isUnstable, lastFailure } = subject;
    const word =
      change === 'none'
        ? paint('warn', 'unstable'.padEnd(WORD_WIDTH))
        : paint(CHANGE_TONES[change], change.padEnd(WORD_WIDTH));
    const remarks = [
      since !== undefined && `since ${runs[since]?.label}`,
      isUnstable && change !== 'none' && 'unstable',
    ];
    const trend = recentTrend(subject, runs.length - 1);
    const reason = lastFailure?.reason.replace(/\s*\n\s*/g, ' · ') ?? '';
    return [
      `  ${word}  ${visibleLine(`${name.padEnd(width)}  ${trend}  ${remarks.filter(Boolean).join(', ')}`).trimEnd()}`,
      `${' '.repeat(WORD_WIDTH + 4)}${paint('neutral', visibleLine(reason))}`,
    ];
  });
  const statusLines = (statusChanges ?? []).map(
    ({ subject, from, to, run }) =>
      `  ${visibleLine(`${subject.name}: ${from.word} → ${to.word}, in ${runs[run]?.label}`)}`,
  );
  return [
    `${visibleLine(titleOf(history))}: ${paint(summary.mark, summary.summary)}`,
    ...series.doubts.map(
      ({ id, message }) =>
        `  ${paint('warn', 'doubt'.padEnd(WORD_WIDTH))}  ${visibleLine(message)} ${paint('neutral', `[${id}]`)}`,
    ),
    ...subjectLines,
    ...statusLines,
    ...minorChanges.map(
      ({ subject, change, status }) =>
        `  ${paint('neutral', `${change} ${status.word}`.padEnd(WORD_WIDTH))}  ${visibleLine(subject.name)}`,
    ),
    visibleLine((summary.caveats ?? []).join(' ')),
    '',
  ].join('\n');
}

function seriesMarkdown(history: SeriesHistory): MarkdownBlock[] {
  const { series, summary } = history;
  const tables = [...changesSections(history), ...minorSections(history)].flatMap(({ table }) => {
    const sheet = table && toSheet({ onScreen: table, redacted: table }, {}, { mostRows: MOST_ROWS });
    return sheet?.total
      ? tableBlock(
          sheet.columns.map(({ title }) => title),
          sheet.rows,
          'subject',
          sheet.total,
        )
      : [];
  });
  return [
    `## ${escapeMarkdown(`${titleOf(history)}: ${summary.summary}`)}`,
    ...series.doubts.map(({ message }) => `> [!WARNING]\n> Doubt: ${boundedMarkdown(message, 2000)}`),
    ...tables,
    boundedMarkdown((summary.caveats ?? []).join(' '), 4000),
  ];
}

export const HISTORY_FORMATTERS: Record<
  HistoryCommand['format'],
  (histories: readonly SeriesHistory[]) => Iterable<string>
> = {
  json: asJson,
  text: (histories) => [histories.map(seriesText).join('\n')],
  markdown: (histories) =>
    histories.length > 0 ? [joinWithinBudget(histories.flatMap(seriesMarkdown))] : [],
};
