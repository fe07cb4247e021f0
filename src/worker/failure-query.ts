import stripAnsi from 'strip-ansi';
import { readReport } from '../inspection/present.ts';
import { formatFailure } from '../model/failure-as-text.ts';
import type { Route } from '../model/route.ts';
import type { Section } from '../model/section.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import { maskCredentials } from '../privacy/credentials.ts';
import { allRows } from '../tables/arrange.ts';
import { readCellText } from '../tables/cell-text.ts';
import type { Snapshot } from './snapshot.ts';

/** The recent runs that some table of a page shows for the subject at a pointer. */
function findRecentRuns(sections: readonly Section[], pointer: string): string | undefined {
  for (const { table } of sections) {
    const trend = table?.columns.find(({ type }) => type === 'trend');
    const row = table && trend && allRows(table).find((other) => table.pointer(other) === pointer);
    if (trend && row !== undefined) return readCellText(trend, row);
  }
  return undefined;
}

/** The failure at a pointer as text, without private values and credentials. */
export function copyFailure({ pages }: Snapshot, route: Route, pointer: string): string {
  const document = pages.documentAt(route);
  const subjects = document ? readReport(document, DEFAULT_DISCLOSURE).subjects : [];
  const subject = subjects.find((other) => other.pointer === pointer);
  if (!subject) throw new Error('This failure is private as a whole, so it is not copied.');
  return formatFailure(subject, findRecentRuns(pages.sections(route, DEFAULT_DISCLOSURE), pointer));
}

/** The text of one of a page's attachments, without private values and credentials. */
export function copyAttachment({ pages }: Snapshot, route: Route, text: string): string {
  const plain = stripAnsi(text);
  return maskCredentials(pages.documentAt(route)?.scope.maskPrivateTexts?.(plain) ?? plain);
}
