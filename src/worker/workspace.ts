import { unwrapped } from './offers.ts';
import { excerptAt, type Reach } from './excerpt.ts';
import type { Inspector, Progress } from '../inspection/inspector.ts';
import type { Audience } from '../inspection/present.ts';
import { locator } from '../intake/content.ts';
import type { ParsedInput } from '../intake/documents.ts';
import { placeOf } from '../intake/source.ts';
import { type FileData, toFileData } from '../lib/bytes.ts';
import { inputIdOf, type Answers } from '../model/input.ts';
import type { Place } from '../model/problem.ts';
import type { Route } from '../model/route.ts';
import type { Section, Table } from '../model/section.ts';
import type { TableView, View } from '../model/view.ts';
import { withCurrentWords } from '../sharing/linked-view.ts';
import { arrange, facets } from '../tables/arrange.ts';
import { gridWindow, type Stretch } from '../tables/grid-window.ts';
import { keyOf, linesOf, rowPosition } from '../tables/lines.ts';
import { locate } from '../tables/locate.ts';
import { rowWindow } from '../tables/window.ts';
import { searchDocuments } from '../views/search.ts';
import type { createExports } from './exports.ts';
import type { InspectedSet, SentInput, VersionedInput } from './inspected-set.ts';
import { audienceOf, toPageInfo, type PageRef } from './page-info.ts';

const MOST_FACETS = 50;

/** A status column's words, with how many rows have each. */
export interface Facet {
  id: string;
  title: string;
  words: [word: string, count: number][];
  /** How many rarer words there are. */
  unlisted: number;
}

export interface Matches {
  id: string;
  title: string;
  count: number;
}

/** What the page can ask in order to show documents. A question about a page that is gone gets no answer. */
export function createWorkspace(inspector: Inspector, documents: InspectedSet) {
  const tableAt = (route: Route, audience: Audience, section: string): Table | undefined =>
    documents.page(route, audience)?.sections.find(({ id }) => id === section)?.table;

  const read = (inputId: string): Promise<ParsedInput> | undefined => {
    const input = documents.input(inputId);
    return input && inspector.read(input.content);
  };

  const sectionsAt = (route: Route, audience: Audience): Section[] =>
    documents.page(route, audience)?.sections ?? [];

  return {
    open: (inputs: readonly SentInput[], onProgress: (progress: Progress) => void) =>
      documents.replace(inputs, onProgress),

    lookInto: inspector.lookInto,

    /** What an edit would do, and the partnerships that its documents are in before it. */
    async previewEdit(edited: VersionedInput) {
      const isEdited = (id: string): boolean => inputIdOf(id) === edited.id;
      return {
        ...(await inspector.previewEdit(documents.input(edited.id) ?? edited, documents.preview(edited))),
        partnerships: documents
          .partnerships()
          .filter(([id, partners]) => isEdited(id) || partners.some(isEdited)),
      };
    },

    canRepair: (input: VersionedInput, offset: number) =>
      inspector.canRepair(documents.preview(input), offset),

    repair: (input: VersionedInput, offset: number) => inspector.repair(documents.preview(input), offset),

    /** The bytes that were read for these inputs, by input id. */
    async copiesOf(inputIds: readonly string[]): Promise<Map<string, FileData>> {
      const copies = new Map<string, FileData>();
      for (const id of inputIds) {
        const stored = (await read(id))?.stored;
        if (stored) copies.set(id, toFileData(stored));
      }
      return copies;
    },

    unwrap: (route: Route) => unwrapped(documents.pages, route, inspector.kinds),

    /** The names of the documents whose private fields are known only through this one. */
    guardedBy: (id: string) =>
      documents.pages.documents
        .filter(
          ({ definition, privateValues }) =>
            definition?.sources.includes(id) &&
            privateValues.some(({ field }) => definition.kind.validator.sensitiveFields?.includes(field)),
        )
        .map(({ label }) => label),

    isOpen: (id: string) => documents.get(id) !== undefined,

    readForm(id: string, section: string, text: string): Answers {
      const { forms } =
        documents.page({ type: 'document', id }, 'page')?.sections.find((own) => own.id === section) ?? {};
      return forms?.find((form) => form.type === 'text')?.read(text) ?? {};
    },

    report: (ref: PageRef, view: View) => toPageInfo(ref, view, documents, inspector.kinds),

    currentView: (route: Route, view: View) => withCurrentWords(view, sectionsAt(route, 'page')),

    rows(ref: PageRef, section: string, view: TableView, start: number, end: number) {
      const table = tableAt(ref.route, audienceOf(ref), section);
      return table && rowWindow(table, view, start, end);
    },

    gridWindow(ref: PageRef, section: string, view: TableView, rows: Stretch, columns: Stretch) {
      const table = tableAt(ref.route, audienceOf(ref), section);
      return table && gridWindow(table, view, rows, columns);
    },

    searchAll: (search: string, mostDocuments: number) =>
      searchDocuments(
        documents.pages.documents.map((document) => documents.pages.ofDocument(document, 'page')),
        search,
        mostDocuments,
      ),

    /** The ids of a series' runs, and whether their order is reversed. */
    runsOf(series: string) {
      const { runs = [], isReversed = false } = documents.pages.series.find(({ id }) => id === series) ?? {};
      return { ids: runs.map(({ id }) => id), isReversed };
    },

    rowKeys(ref: PageRef, section: string, view: TableView, start: number, end: number): string[] {
      const table = tableAt(ref.route, audienceOf(ref), section);
      return table ? linesOf(table, view).slice(start, end).map(keyOf) : [];
    },

    rowPosition(ref: PageRef, section: string, view: TableView, key: string): number {
      const table = tableAt(ref.route, audienceOf(ref), section);
      return table ? rowPosition(table, view, key) : -1;
    },

    facets(ref: PageRef, section: string): Facet[] {
      const table = tableAt(ref.route, audienceOf(ref), section);
      return (table?.columns ?? []).flatMap((column) => {
        const words = table && column.type === 'status' ? facets(table, column) : [];
        const listed = words.slice(0, MOST_FACETS);
        return words.length > 0
          ? [{ id: column.id, title: column.title, words: listed, unlisted: words.length - listed.length }]
          : [];
      });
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
      const content = documents.get(id)?.content;
      return content && placeOf(content.document.source, locator(content, [pointer])(pointer).span);
    },

    sourceText: async (inputId: string) => (await read(inputId))?.documents[0]?.source?.text,

    excerpt(id: string, offset: number, reach: Reach) {
      const source = documents.get(id)?.parsed.source;
      return source && excerptAt(source, offset, reach);
    },
  };
}

export type Workspace = ReturnType<typeof createWorkspace> & ReturnType<typeof createExports>;
