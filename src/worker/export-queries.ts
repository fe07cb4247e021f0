import type { AttachmentPath } from '../model/attachment-file.ts';
import { isSetPage, type Route } from '../model/route.ts';
import { DEFAULT_DISCLOSURE, FULL_DISCLOSURE, REMOVED, type Disclosure } from '../model/sensitive.ts';
import { parseTitle, tableView, type TableView, type View } from '../model/view.ts';
import type { GetStoredFile } from '../sharing/attachments.ts';
import { buildFiledRecord } from '../sharing/record.ts';
import { toShareable } from '../sharing/shareable.ts';
import { type CopyFormat, formatForClipboard } from '../tables/copy.ts';
import { toCsv } from '../tables/csv.ts';
import { toMarkdown } from '../tables/markdown.ts';
import { type ExportSource, toGroupSheet, toSheet } from '../tables/sheet.ts';
import { toWorkbook } from '../tables/spreadsheet.ts';
import type { Pages } from '../views/pages.ts';
import { toTextPage } from '../views/text-page.ts';
import { getAudience, type PageRef } from './page-info.ts';
import { bundlePage } from './share.ts';
import type { Snapshot } from './snapshot.ts';

// Exports of a page and of its tables. The screen decides which rows leave, and a redacted page gives their values.

function getExportSource(pages: Pages, ref: PageRef, section: string): ExportSource {
  const onScreen = pages.table(ref.route, getAudience(ref), section);
  const redacted = pages.table(ref.route, DEFAULT_DISCLOSURE, section);
  if (!onScreen || !redacted) throw new Error('This table is private as a whole, so it is not exported.');
  return { onScreen, redacted };
}

/** How a table's file name ends. `groups.csv` has a line for each group, and the others have the rows. */
export type TableFileType = 'csv' | 'xlsx' | 'groups.csv';

export function exportTable(
  { pages }: Snapshot,
  ref: PageRef,
  section: string,
  view: TableView,
  format: TableFileType = 'csv',
) {
  const sheet = (format === 'groups.csv' ? toGroupSheet : toSheet)(
    getExportSource(pages, ref, section),
    view,
  );
  return format === 'xlsx' ? toWorkbook(sheet) : new Blob([toCsv(sheet)], { type: 'text/csv' });
}

/** @param keys the selected rows, if there are any */
export function copyRows(
  { pages }: Snapshot,
  ref: PageRef,
  section: string,
  view: TableView,
  format: CopyFormat,
  keys?: readonly string[],
) {
  const copied = formatForClipboard(getExportSource(pages, ref, section), view, format, keys);
  const hasPrivate = pages.listSources(ref.route).some(({ privateValues }) => privateValues.length > 0);
  return { ...copied, lacksPrivate: hasPrivate && copied.text.replaceAll('\\', '').includes(REMOVED) };
}

/** The version of Tallyglass and the hashes of the documents, for a copy that is filed. */
export const buildRecord = ({ pages }: Snapshot, route: Route, disclosure: Disclosure) =>
  buildFiledRecord(pages.listSources(route), disclosure, isSetPage(route));

/** Markdown has every row of the page, so the view's sorting and grouping apply but its filters do not. */
export async function exportMarkdown(snapshot: Snapshot, route: Route, view: View, disclosure: Disclosure) {
  const { pages } = snapshot;
  const tables = pages.sections(route, disclosure).map(({ id, table }) => {
    const { sort, group, unfolded } = tableView(view, id);
    return [id, { sort, group, unfolded: unfolded || !table?.fold?.onlyOnRequest }] as const;
  });
  const unfiltered = { title: view.title, tables: Object.fromEntries(tables) };
  const textPage = toTextPage(pages, route, unfiltered, disclosure);
  // Only a copy with a title is meant to be filed, and needs the hashes.
  const record = parseTitle(view.title) ? await buildRecord(snapshot, route, disclosure) : undefined;
  return textPage && toMarkdown({ ...textPage, record });
}

/** How many runs of a grid fit across a printed page. */
const RUNS_ON_PAPER = 31;

export async function buildPrintout(snapshot: Snapshot, ref: PageRef, view: View) {
  const textPage = toTextPage(snapshot.pages, ref.route, view, DEFAULT_DISCLOSURE, {
    screen: getAudience(ref),
    mostRuns: RUNS_ON_PAPER,
  });
  return textPage && { ...textPage, record: await buildRecord(snapshot, ref.route, DEFAULT_DISCLOSURE) };
}

/** Whether the sender has anything to read or decide before a page's documents leave. */
export const needsConsent = ({ pages }: Snapshot, route: Route): boolean =>
  pages.listSources(route).some((document) => {
    const { fields, isUnreadable, warnings } = toShareable(document, FULL_DISCLOSURE);
    return isUnreadable || warnings.length > 0 || fields.length > 0 || document.namesPrivateValues;
  });

export async function exportHtml(
  snapshot: Snapshot,
  ref: PageRef,
  view: View,
  disclosure: Disclosure,
  viewer: Blob,
  files: readonly AttachmentPath[] = [],
  getFile: GetStoredFile = async () => undefined,
  warn: (message: string) => unknown = () => {},
) {
  const { pages } = snapshot;
  const { bundle, documents, shareables } = bundlePage(pages, ref, view, disclosure);
  const [{ describeAttachments, packAttachments }, { toHtmlFile }, { toPlainPage }] = await Promise.all([
    import('../sharing/attachments.ts'),
    import('../sharing/html-file.ts'),
    import('../sharing/plain-page.ts'),
  ]);
  const packed = await packAttachments(
    { all: pages.documents, shared: documents, files, disclosure },
    getFile,
  );
  // The dialog has told of the other attachments. What is wrong with these shows only on reading them.
  const unfit = packed.decisions.filter(({ fate }) => fate === 'too large' || fate === 'unreadable');
  if (unfit.length > 0) await warn(describeAttachments(unfit, disclosure).join(' '));
  const record = await buildRecord(snapshot, ref.route, disclosure);
  const plainPage = toPlainPage(pages, ref.route, disclosure, record, bundle.title);
  const html = await toHtmlFile(
    await viewer.text(),
    packed.addTo(bundle, shareables),
    plainPage,
    packed.contents,
  );
  return new Blob([html], { type: 'text/html' });
}
