import { getSeriesId } from '../history/families.ts';
import { canFail, isKnownFailuresFile, KnownFailures } from '../history/known-failures.ts';
import { countLaterRuns, listDocuments, findSeries, type Series } from '../history/series.ts';
import { getDigest } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { type Audience, getAudienceKey, listWithheld } from '../inspection/present.ts';
import { getOrCreate, lazily } from '../lib/memo.ts';
import { type Route, routeKey } from '../model/route.ts';
import type { Section, Table } from '../model/section.ts';
import { areComparable, comparisonPage } from './comparison.ts';
import { DocumentPage } from './document.ts';
import { historyPage, withRecentHistory } from './history-page.ts';
import { buildHistory, type SeriesHistory, toRunPages } from './history.ts';
import { overviewPage } from './overview.ts';
import type { Page } from './page.ts';

/** Every page of some documents, for any audience. Pages are kept, because their tables remember how they were arranged. */
export class Pages {
  readonly documents: readonly InspectedDocument[];
  readonly known: KnownFailures;
  readonly #series: () => readonly Series[];
  readonly #byId: Map<string, InspectedDocument>;
  readonly #seriesOf: () => Map<InspectedDocument, Series>;
  readonly #documentPages: WeakMap<InspectedDocument, Map<string, DocumentPage>>;
  readonly #histories = new Map<string, SeriesHistory>();
  readonly #pages = new Map<string, Page | undefined>();
  readonly #audienceKeys = new Map<string, string>();

  /**
   * @param reader the audience that most pages will be for, whose digests serve the grouping too
   * @param earlier the pages before a change, whose unchanged documents keep theirs
   */
  constructor(documents: readonly InspectedDocument[], reader: Audience = 'page', earlier?: Pages) {
    const digestFor = (document: InspectedDocument) => getDigest(document, reader);
    this.#series = lazily(() => findSeries(documents, digestFor));
    this.#seriesOf = lazily(
      () => new Map(this.series.flatMap((series) => listDocuments(series).map((run) => [run, series]))),
    );
    this.known = new KnownFailures(documents, digestFor);
    this.documents = documents.some(isKnownFailuresFile)
      ? this.known.withNotes(documents, this.filterNewest(documents))
      : documents;
    this.#byId = new Map(this.documents.map((document) => [document.id, document]));
    // Known failures change the pages of documents that are themselves unchanged.
    this.#documentPages =
      earlier?.known.isEmpty && this.known.isEmpty ? earlier.#documentPages : new WeakMap();
  }

  get series(): readonly Series[] {
    return this.#series();
  }

  /** Those that are of the newest run of a series, or in none. */
  filterNewest(documents: readonly InspectedDocument[]): InspectedDocument[] {
    const [ages, copies] = [
      countLaterRuns(this.series),
      new Set(this.series.flatMap((series) => series.copies)),
    ];
    return documents.filter((document) => !ages.get(document) && !copies.has(document));
  }

  get knownFailuresFiles(): InspectedDocument[] {
    return this.documents.filter(isKnownFailuresFile);
  }

  get(id: string | undefined): InspectedDocument | undefined {
    return id === undefined ? undefined : this.#byId.get(id);
  }

  get unreadable(): InspectedDocument[] {
    return this.documents.filter(({ verdict }) => verdict === 'unreadable');
  }

  /** The newest run of each series and the documents that are in none, and then the runs before, one by one. */
  get newestFirst(): InspectedDocument[] {
    const ages = countLaterRuns(this.series);
    return this.documents.toSorted((a, b) => (ages.get(a) ?? 0) - (ages.get(b) ?? 0));
  }

  /** The document that a page is about, if it is about one. */
  documentAt(route: Route): InspectedDocument | undefined {
    return route.type === 'document' ? this.get(route.id) : undefined;
  }

  findSeriesWith(document: InspectedDocument): Series | undefined {
    return this.#seriesOf().get(document);
  }

  /** A series keeps its page when a second job comes or goes, and when a later copy of its schema has a new title. */
  findSeriesByRoute({ series: id, job = '' }: { series: string; job?: string }): Series | undefined {
    const ofId = this.series.filter((series) => listDocuments(series).some((run) => getSeriesId(run) === id));
    return (
      ofId.find((series) => series.job === job) ?? (job === '' || ofId.length === 1 ? ofId[0] : undefined)
    );
  }

  /** The series that these documents are about, if it is one and nothing else among them has a result of its own. */
  findOnlySeries(documents: readonly InspectedDocument[]): Series | undefined {
    const [only, ...others] = new Set(documents.flatMap((document) => this.findSeriesWith(document) ?? []));
    const isAside = (document: InspectedDocument): boolean =>
      !document.kind ||
      document.defines !== undefined ||
      isKnownFailuresFile(document) ||
      this.findSeriesWith(document) !== undefined ||
      only?.copies.includes(document) === true;
    return others.length === 0 && documents.every(isAside) ? only : undefined;
  }

  /** The documents that a page is made of, and that its link carries. */
  listSources(route: Route): readonly InspectedDocument[] {
    const documents = this.#reportsBehind(route);
    return documents.some(canFail) ? [...new Set([...documents, ...this.knownFailuresFiles])] : documents;
  }

  #reportsBehind(route: Route): readonly InspectedDocument[] {
    const byIds = (ids: readonly string[]): InspectedDocument[] =>
      [...new Set(ids)].flatMap((id) => this.get(id) ?? []);
    const withSchemas = (runs: readonly InspectedDocument[]): InspectedDocument[] => [
      ...runs,
      ...byIds(runs.flatMap(({ definition }) => definition?.sources ?? [])),
    ];
    switch (route.type) {
      case 'overview':
        return this.documents;
      case 'document':
        return byIds([route.id, ...(this.get(route.id)?.companions ?? [])]);
      case 'comparison':
        return withSchemas(byIds([route.before, route.after]));
      case 'history': {
        const series = this.findSeriesByRoute(route);
        return series ? [...withSchemas(listDocuments(series)), ...this.unreadable] : [];
      }
    }
  }

  getDocumentPage(document: InspectedDocument, audience: Audience): DocumentPage {
    const pages = getOrCreate(this.#documentPages, document, () => new Map<string, DocumentPage>());
    return getOrCreate(
      pages,
      getAudienceKey(document, audience),
      () => new DocumentPage(document, audience, this.known),
    );
  }

  #keyOf(name: string, audience: Audience): string {
    const key = JSON.stringify(audience);
    const isWithheld = (document: InspectedDocument): boolean => listWithheld(document, audience).length > 0;
    return `${name} ${getOrCreate(this.#audienceKeys, key, () => (this.documents.some(isWithheld) ? key : ''))}`;
  }

  history(series: Series, audience: Audience): SeriesHistory {
    return getOrCreate(this.#histories, this.#keyOf(JSON.stringify([series.id, series.job]), audience), () =>
      buildHistory(
        series,
        toRunPages(
          series.runs.map(({ label, documents, places }) => ({
            label,
            places,
            pages: documents.map((run) => this.getDocumentPage(run, audience)),
          })),
        ),
        this.unreadable,
      ),
    );
  }

  #make(route: Route, audience: Audience): Page | undefined {
    switch (route.type) {
      case 'overview': {
        const pages = this.documents.map((document) => this.getDocumentPage(document, audience));
        const histories = this.series.map((series) => this.history(series, audience));
        return this.documents.length > 0 ? overviewPage(pages, histories) : undefined;
      }
      case 'history': {
        const series = this.findSeriesByRoute(route);
        return series && historyPage(this.history(series, audience));
      }
      case 'comparison': {
        const [before, after] = [this.get(route.before), this.get(route.after)];
        if (!before || !after || !areComparable(before, after)) return undefined;
        return comparisonPage(before, after, audience, this.known);
      }
      case 'document': {
        const document = this.get(route.id);
        if (!document) return undefined;
        const [page, series] = [this.getDocumentPage(document, audience), this.findSeriesWith(document)];
        return series && page.summary.failureCount > 0
          ? withRecentHistory(page, this.history(series, audience))
          : page;
      }
    }
  }

  sections(route: Route, audience: Audience): Section[] {
    return this.page(route, audience)?.sections ?? [];
  }

  table(route: Route, audience: Audience, section: string): Table | undefined {
    return this.sections(route, audience).find(({ id }) => id === section)?.table;
  }

  page(route: Route, audience: Audience): Page | undefined {
    // A comparison depends on its audience even if nothing is withheld, since only the screen names folders.
    const key =
      route.type === 'comparison'
        ? JSON.stringify([route, audience])
        : this.#keyOf(routeKey(route), audience);
    return getOrCreate(this.#pages, key, () => this.#make(route, audience));
  }
}
