import { toTextReport } from '../views/text-page.ts';
import { unpackDocuments } from '../intake/html-file.ts';
import { fromFragment } from '../sharing/permalink.ts';
import { openBundle } from '../model/bundle.ts';
import { toHtmlFile } from '../sharing/html-file.ts';
import { toPlainPage } from '../sharing/plain-page.ts';
import { DEFAULT_DISCLOSURE, type Disclosure, FULL_DISCLOSURE } from '../model/sensitive.ts';
import { toShareable } from '../sharing/shareable.ts';
import { pack, type Share, share, type SharedPage, type ShareRequest } from './share.ts';
import { withheldFrom, type Audience } from '../inspection/present.ts';
import type { Route } from '../model/route.ts';
import type { Section } from '../model/section.ts';
import { tableView, type TableView, type View } from '../model/view.ts';
import { toCopy, type CopyFormat } from '../tables/copy.ts';
import { toCsv } from '../tables/csv.ts';
import { toSheet, type Sheet } from '../tables/sheet.ts';
import { toMarkdown } from '../tables/markdown.ts';
import { toWorkbook } from '../tables/spreadsheet.ts';
import type { TextReport } from '../tables/text-report.ts';
import { InspectedSet } from './inspected-set.ts';
import { audienceOf, type PageRef } from './page-info.ts';

/** Everything that leaves the page, and reading it back. Each export takes its rows from the screen and its values from a redacted page. */
export function createExports(documents: InspectedSet) {
  const sectionsAt = (route: Route, audience: Audience): Section[] =>
    documents.page(route, audience)?.sections ?? [];

  function sheetOf(ref: PageRef, section: string, view: TableView, keys?: readonly string[]): Sheet {
    const [onScreen, redacted] = [audienceOf(ref), DEFAULT_DISCLOSURE].map(
      (audience) => sectionsAt(ref.route, audience).find(({ id }) => id === section)?.table,
    );
    if (!onScreen || !redacted) throw new Error('This table is private as a whole, so it is not exported.');
    return toSheet({ onScreen, redacted }, view, { keys });
  }

  function textReport(
    route: Route,
    view: View,
    disclosure: Disclosure,
    screen: Audience,
  ): TextReport | undefined {
    const [page, onScreen] = [documents.page(route, disclosure), documents.page(route, screen)];
    const document = documents.at(route);
    const withheld = document && { ...document, withheld: withheldFrom(document, disclosure).length };
    return page && onScreen && toTextReport(page, onScreen, view, withheld);
  }

  const sharedPage = (ref: PageRef, disclosure: Disclosure): SharedPage => ({
    route: ref.route,
    documents: documents.pages.behind(ref.route),
    onScreen: sectionsAt(ref.route, audienceOf(ref)),
    redacted: sectionsAt(ref.route, disclosure),
  });

  return {
    readLink: async (fragment: string) => openBundle(await fromFragment(fragment)),

    readOwnDocuments: async (data: string) => openBundle(await unpackDocuments(data)),

    csv: (ref: PageRef, section: string, view: TableView) =>
      new Blob([toCsv(sheetOf(ref, section, view))], { type: 'text/csv' }),

    workbook: (ref: PageRef, section: string, view: TableView) => toWorkbook(sheetOf(ref, section, view)),

    /** @param keys the selected rows, if there are any */
    copy: (ref: PageRef, section: string, view: TableView, format: CopyFormat, keys?: readonly string[]) =>
      toCopy(sheetOf(ref, section, view, keys), format),

    /** This is the whole report, so only the view's sorting and grouping apply. */
    markdown(route: Route, view: View, disclosure: Disclosure): string | undefined {
      const tables = sectionsAt(route, disclosure).map(({ id, table }) => {
        const { sort, group, unfolded } = tableView(view, id);
        return [id, { sort, group, unfolded: unfolded || !table?.fold?.onlyOnRequest }] as const;
      });
      const report = textReport(route, { tables: Object.fromEntries(tables) }, disclosure, disclosure);
      return report && toMarkdown(report);
    },

    printout: (ref: PageRef, view: View) => textReport(ref.route, view, DEFAULT_DISCLOSURE, audienceOf(ref)),

    async share(ref: PageRef, request: ShareRequest): Promise<Share> {
      const { title = '', summary = '' } = documents.page(ref.route, DEFAULT_DISCLOSURE)?.summary ?? {};
      return {
        ...(await share(sharedPage(ref, request.disclosure), request)),
        title: `${title}: ${summary}`,
      };
    },

    /** Whether the sender has anything to read or decide before a page's documents leave. */
    needsConsent: (route: Route): boolean =>
      documents.pages.behind(route).some((document) => {
        const { fields, isUnreadable, warning } = toShareable(document, FULL_DISCLOSURE);
        return isUnreadable || warning !== undefined || fields.length > 0;
      }),

    async html(ref: PageRef, view: View, disclosure: Disclosure, viewer: Blob): Promise<Blob> {
      const { bundle } = pack(sharedPage(ref, disclosure), view, disclosure);
      const plainPage = toPlainPage(documents.pages, ref.route, disclosure);
      return new Blob([await toHtmlFile(await viewer.text(), bundle, plainPage)], { type: 'text/html' });
    },
  };
}
