import type { Progress } from '../inspection/inspector.ts';
import type { InspectedDocument, Place } from '../inspection/inspected.ts';
import { withheldFrom, type Audience } from '../inspection/present.ts';
import { locator, placeOf } from '../intake/content.ts';
import { repair } from '../intake/repair.ts';
import { extractPage } from '../views/document.ts';
import type { Route } from '../views/page.ts';
import type { Table } from '../model/section.ts';
import { fromFragment } from '../sharing/permalink.ts';
import { FULL_DISCLOSURE, DEFAULT_DISCLOSURE, type Disclosure } from '../privacy/matcher.ts';
import type { TableView, View } from '../model/view.ts';
import { arrange, facets } from '../tables/arrange.ts';
import { toCsv } from '../tables/csv.ts';
import { locate } from '../tables/locate.ts';
import { toMarkdown } from '../tables/markdown.ts';
import { rowPosition, rowWindow, type RowQuery } from '../tables/window.ts';
import { excerptAt } from './excerpt.ts';
import { OpenDocuments, type OpenInput } from './open-documents.ts';
import { documentInfo, toReport, type Report } from './report.ts';
import { share, type Share, type ShareRequest } from './share.ts';

const MOST_FACETS = 50;

export type PageRef = Pick<Report, 'route' | 'revealed'>;

/** A status column's words, with how many rows have each. */
export interface Facet {
  id: string;
  title: string;
  words: [word: string, count: number][];
}

export interface Matches {
  id: string;
  title: string;
  count: number;
}

const audienceOf = ({ revealed }: PageRef): Audience => (revealed ? FULL_DISCLOSURE : 'page');

/** Everything that the page can ask. A question about a page that is gone gets no answer. */
export function createWorkspace() {
  const documents = new OpenDocuments();
  const tableAt = (route: Route, audience: Audience, section: string): Table | undefined =>
    documents.page(route, audience)?.sections.find(({ id }) => id === section)?.table;

  const extract = (route: Route, view: View, disclosure: Disclosure) => {
    const page = documents.page(route, disclosure);
    const document = documents.at(route);
    return (
      page &&
      extractPage(
        page,
        view,
        document && { ...document, withheld: withheldFrom(document, disclosure).length },
      )
    );
  };

  return {
    open: (inputs: readonly OpenInput[], onProgress: (progress: Progress) => void) =>
      documents.replace(inputs, onProgress),

    async readLink(fragment: string) {
      const linked = await fromFragment(fragment);
      return {
        ...linked,
        documents: linked.documents.map(({ bytes, ...rest }) => ({ ...rest, content: new Blob([bytes]) })),
      };
    },

    report({ route, revealed }: PageRef, view: View): Report | undefined {
      const page = documents.page(route, audienceOf({ route, revealed }));
      const document = documents.at(route);
      return (
        page && {
          route,
          revealed,
          ...toReport(page, view),
          document: document && documentInfo(document, documents.comparableWith(document)),
        }
      );
    },

    rows(ref: PageRef, section: string, query: RowQuery, start: number, end: number) {
      const table = tableAt(ref.route, audienceOf(ref), section);
      return table && rowWindow(table, query, start, end);
    },

    rowPosition(ref: PageRef, section: string, query: RowQuery, key: string): number {
      const table = tableAt(ref.route, audienceOf(ref), section);
      return table ? rowPosition(table, query, key) : -1;
    },

    facets(ref: PageRef, section: string): Facet[] {
      const table = tableAt(ref.route, audienceOf(ref), section);
      const columns = table?.columns.filter(({ type }) => type === 'status') ?? [];
      return columns.map((column) => ({
        id: column.id,
        title: column.title,
        words: table ? facets(table, column).slice(0, MOST_FACETS) : [],
      }));
    },

    /** The other tables of a page in which a search finds rows. */
    matchesElsewhere(ref: PageRef, section: string, search: string): Matches[] {
      return (documents.page(ref.route, audienceOf(ref))?.sections ?? []).flatMap(({ id, title, table }) => {
        const count = table && id !== section ? arrange(table, { search }).rows.length : 0;
        return count > 0 ? [{ id, title, count }] : [];
      });
    },

    locate: (ref: PageRef, pointer: string) =>
      locate(documents.page(ref.route, audienceOf(ref))?.sections ?? [], pointer),

    placeOf(id: string, pointer: string): Place | undefined {
      const subject = documents.get(id)?.subject;
      return subject && placeOf(subject.document, locator(subject, [pointer])(pointer).span);
    },

    sourceText: (id: string) => documents.get(id)?.document.source?.text,

    excerpt(id: string, offset: number) {
      const source = documents.get(id)?.document.source;
      return source && excerptAt(source, offset);
    },

    /** The input's text with this document mended, if it can be. */
    async repaired(id: string): Promise<Blob | undefined> {
      const document = documents.get(id)?.document;
      const broken = document?.isReadable === false ? document.broken : undefined;
      const text = broken && (await repair(broken.source, broken.piece));
      return text === undefined ? undefined : new Blob([text]);
    },

    csv(route: Route, section: string, view: TableView): Blob | undefined {
      const table = tableAt(route, DEFAULT_DISCLOSURE, section);
      return table && new Blob([toCsv(table, view)], { type: 'text/csv' });
    },

    /** The whole report, so without the searches and filters of the view. */
    markdown(route: Route, view: View, disclosure: Disclosure): string | undefined {
      const tables = Object.entries(view.tables ?? {}).map(
        ([id, { sort, unfolded }]) => [id, { sort, unfolded }] as const,
      );
      const whole = extract(route, { tables: Object.fromEntries(tables) }, disclosure);
      return whole && toMarkdown(whole);
    },

    printout: (route: Route, view: View) => extract(route, view, DEFAULT_DISCLOSURE),

    async share(route: Route, request: ShareRequest): Promise<Share> {
      const ids =
        route.page === 'comparison'
          ? [route.before, route.after]
          : [documents.at(route)?.id, documents.at(route)?.receiptId];
      const shared = ids.flatMap((id): InspectedDocument | never[] => documents.get(id) ?? []);
      const { title = '', summary = '' } = documents.page(route, DEFAULT_DISCLOSURE)?.headline ?? {};
      return {
        ...(await share(shared, route.page === 'comparison', request)),
        title: `${title}: ${summary}`,
      };
    },
  };
}

export type Workspace = ReturnType<typeof createWorkspace>;
