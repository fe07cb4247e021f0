import type { Subject } from '../../library/api.js';
import type { CheckOutput } from '../../library/check.ts';
import type { HistoryOutput } from '../../library/history.ts';
import { escapeForTerminal } from '../terminal.ts';

const toLine = (value: unknown): string => escapeForTerminal(JSON.stringify(value));

const formatMembers = (members: object, indent: string): string =>
  Object.entries(members)
    .map(([key, value]) => `${indent}"${key}": ${toLine(value)},\n`)
    .join('');

/** Writes each stretch of equal outcomes at once, which halves the time for a year of runs. */
function formatSubject({ outcomes, ...members }: Subject): string {
  let text = '';
  for (let start = 0, end = 1; start < outcomes.length; start = end) {
    while (outcomes[end] === outcomes[start]) end++;
    text += `,${JSON.stringify(outcomes[start])}`.repeat(end - start);
  }
  return `${toLine(members).slice(0, -1)},"outcomes":[${text.slice(1)}]}`;
}

export const formatCheck = (result: CheckOutput): string =>
  `${escapeForTerminal(JSON.stringify(result, null, 2))}\n`;

/** Yields each subject as a line: with an outcome for every run, the whole result may not fit in a string. */
export function* formatHistory({ series, ...head }: HistoryOutput): Generator<string> {
  yield `{\n${formatMembers(head, '  ')}  "series": [`;
  for (const [index, { subjects, ...members }] of series.entries()) {
    yield `${index > 0 ? ',' : ''}\n    {\n${formatMembers(members, '      ')}      "subjects": [`;
    let count = 0;
    for (const subject of subjects) yield `${count++ > 0 ? ',' : ''}\n        ${formatSubject(subject)}`;
    yield '\n      ]\n    }';
  }
  yield '\n  ]\n}\n';
}
