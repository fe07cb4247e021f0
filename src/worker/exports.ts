import { withheldFrom, type Audience } from '../inspection/present.ts';
import type { Route } from '../model/route.ts';
import type { Section } from '../model/section.ts';
import { DEFAULT_DISCLOSURE, type Disclosure } from '../model/sensitive.ts';
import { tableView, type TableView, type View } from '../model/view.ts';
import { toCopy, type CopyFormat } from '../tables/copy.ts';
import { toCsv } from '../tables/csv.ts';
import { toSheet, type Sheet } from '../tables/sheet.ts';
import { toMarkdown } from '../tables/markdown.ts';
import { toWorkbook } from '../tables/spreadsheet.ts';
import type { TextReport } from '../tables/text-report.ts';
import { toTextReport } from '../views/document.ts';
import { InspectedSet } from './inspected-set.ts';
import { audienceOf, type PageRef } from './report.ts';
import { share, type Share, type ShareRequest } from './share.ts';

/** Everything that leaves the page. Each export takes its rows from the screen and its values from a redacted page. */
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

  return {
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
      const { route } = ref;
      const { title = '', summary = '' } = documents.page(route, DEFAULT_DISCLOSURE)?.summary ?? {};
      const pages = {
        route,
        onScreen: sectionsAt(route, audienceOf(ref)),
        redacted: sectionsAt(route, request.disclosure),
      };
      return {
        ...(await share(documents.pages.behind(route), pages, request)),
        title: `${title}: ${summary}`,
      };
    },
  };
}
