import type { CheckOutput } from '../../library/check.ts';
import type { HistoryOutput } from '../../library/history.ts';
import { escapeForTerminal } from '../terminal.ts';

const toLine = (value: unknown): string => escapeForTerminal(JSON.stringify(value));

const formatMembers = (members: object, indent: string): string =>
  Object.entries(members)
    .map(([key, value]) => `${indent}"${key}": ${toLine(value)},\n`)
    .join('');

export const formatCheck = (result: CheckOutput): string =>
  `${escapeForTerminal(JSON.stringify(result, null, 2))}\n`;

/** Yields each subject as a line: with an outcome for every run, the whole result may not fit in a string. */
export function* formatHistory({ series, ...head }: HistoryOutput): Generator<string> {
  yield `{\n${formatMembers(head, '  ')}  "series": [`;
  for (const [index, { subjects, ...members }] of series.entries()) {
    yield `${index > 0 ? ',' : ''}\n    {\n${formatMembers(members, '      ')}      "subjects": [`;
    let count = 0;
    for (const subject of subjects) yield `${count++ > 0 ? ',' : ''}\n        ${toLine(subject)}`;
    yield '\n      ]\n    }';
  }
  yield '\n  ]\n}\n';
}
