import { isNoteworthy, recentTrend, type SubjectHistory } from '../history/changes.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { boundedMarkdown, joinWithinBudget, type MarkdownBlock, tableBlock } from '../lib/markdown-budget.ts';
import { escapeMarkdown } from '../lib/markdown.ts';
import { visibleLine } from '../lib/visible.ts';
import { plural } from '../lib/words.ts';
import { seriesInParts } from '../library/history.ts';
import type { Format } from '../library/options.ts';
import { describeAcceptance } from '../model/known-failure.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import { recordOf } from '../sharing/record.ts';
import { recordBlocks } from '../tables/markdown.ts';
import { toSheet } from '../tables/sheet.ts';
import { CHANGE_TONES } from '../views/changes-table.ts';
import { changesSections, minorSections } from '../views/history-page.ts';
import type { SeriesHistory } from '../views/history.ts';
import { MOST_ROWS } from './formats.ts';
import { paint, toTerminalJson } from './terminal.ts';

interface Found {
  histories: readonly SeriesHistory[];
  documents: readonly InspectedDocument[];
  title?: string;
}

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
function* asJson({ histories, title }: Found): Generator<string> {
  yield `{\n  "format": 1,\n${title ? `  "title": ${toJsonLine(title)},\n` : ''}  "series": [`;
  for (const [index, history] of histories.entries()) {
    const { facts, factsOf } = seriesInParts(history);
    const lines = Object.entries(facts).map(([key, value]) => `      "${key}": ${toJsonLine(value)},\n`);
    yield `${index > 0 ? ',' : ''}\n    {\n${lines.join('')}      "subjects": [`;
    for (const [row, subject] of history.subjects.entries()) {
      const head = toJsonLine(factsOf(subject));
      yield `${row > 0 ? ',' : ''}\n        ${head.slice(0, -1)},"outcomes":${outcomesJson(subject, facts.runs.length)}}`;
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
    const { name, change, since, isUnstable, lastFailure, known } = subject;
    const word =
      change === 'none'
        ? paint('warn', 'unstable'.padEnd(WORD_WIDTH))
        : paint(known ? 'warn' : CHANGE_TONES[change], change.padEnd(WORD_WIDTH));
    const remarks = [
      since !== undefined && `since ${runs[since]?.label}`,
      isUnstable && change !== 'none' && 'unstable',
      known && `known: ${describeAcceptance(known)}`,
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

async function asMarkdown({ histories, documents, title }: Found): Promise<string[]> {
  if (histories.length === 0) return [];
  const record = recordBlocks(await recordOf(documents, DEFAULT_DISCLOSURE, true));
  return [
    joinWithinBudget([
      title ? `# ${escapeMarkdown(title)}` : '',
      ...histories.flatMap(seriesMarkdown),
      ...record,
    ]),
  ];
}

export const HISTORY_FORMATTERS: Record<
  Format,
  (found: Found) => Iterable<string> | Promise<Iterable<string>>
> = {
  json: asJson,
  text: ({ histories, title }) => [
    [...(title ? [`${visibleLine(title)}\n`] : []), ...histories.map(seriesText)].join('\n'),
  ],
  markdown: asMarkdown,
};
