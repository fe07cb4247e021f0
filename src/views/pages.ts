import { explainUnread } from '../history/doubts.ts';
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

/** Builds every page of some documents, for any audience. Pages are cached, since tables remember their arrangement. */
export class Pages {
  readonly documents: readonly InspectedDocument[];
  readonly known: KnownFailures;
  readonly #series: () => readonly Series[];
  readonly #byId: Map<string, InspectedDocument>;
  readonly #seriesByDocument: () => Map<InspectedDocument, Series>;
  readonly #documentPages: WeakMap<InspectedDocument, Map<string, DocumentPage>>;
  readonly #histories = new Map<string, SeriesHistory>();
  readonly #pages = new Map<string, Page | undefined>();
  readonly #audienceKeys = new Map<string, string>();

  /**
   * @param mainAudience the audience of most pages, whose digests are also used to find the series
   * @param earlier the pages before a change, which are reused for unchanged documents
   */
  constructor(documents: readonly InspectedDocument[], mainAudience: Audience = 'page', earlier?: Pages) {
    const getMainDigest = (document: InspectedDocument) => getDigest(document, mainAudience);
    this.#series = lazily(() => findSeries(documents, getMainDigest));
    this.#seriesByDocument = lazily(
      () => new Map(this.series.flatMap((series) => listDocuments(series).map((run) => [run, series]))),
    );
    this.known = new KnownFailures(documents, getMainDigest);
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

  /** Keeps the documents that are in the newest run of a series, or in no series. Copies are left out. */
  filterNewest(documents: readonly InspectedDocument[]): InspectedDocument[] {
    const ages = countLaterRuns(this.series);
    const copies = new Set(this.series.flatMap((series) => series.copies));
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

  /** The documents that raise the doubt `unreadable`. Some are readable JSON, in a format that is not read. */
  get unread(): InspectedDocument[] {
    return this.documents.filter(explainUnread);
  }

  /** All documents, sorted by the age of their run. A document in no series counts as newest. */
  get newestFirst(): InspectedDocument[] {
    const ages = countLaterRuns(this.series);
    return this.documents.toSorted((a, b) => (ages.get(a) ?? 0) - (ages.get(b) ?? 0));
  }

  /** The document that a route shows, if the route is to a single document. */
  documentAt(route: Route): InspectedDocument | undefined {
    return route.type === 'document' ? this.get(route.id) : undefined;
  }

  findSeriesWith(document: InspectedDocument): Series | undefined {
    return this.#seriesByDocument().get(document);
  }

  /** Matches loosely, so that a route still works when a second job comes or goes, or a schema gets a new title. */
  findSeriesByRoute({ series: id, job = '' }: { series: string; job?: string }): Series | undefined {
    const candidates = this.series.filter((series) =>
      listDocuments(series).some((run) => getSeriesId(run) === id),
    );
    return (
      candidates.find((series) => series.job === job) ??
      (job === '' || candidates.length === 1 ? candidates[0] : undefined)
    );
  }

  /** Finds the one series among these documents, provided that no document outside it has a result of its own. */
  findOnlySeries(documents: readonly InspectedDocument[]): Series | undefined {
    const [only, ...others] = new Set(documents.flatMap((document) => this.findSeriesWith(document) ?? []));
    const fitsOneSeries = (document: InspectedDocument): boolean =>
      !document.kind ||
      document.defines !== undefined ||
      isKnownFailuresFile(document) ||
      this.findSeriesWith(document) !== undefined ||
      only?.copies.includes(document) === true;
    return others.length === 0 && documents.every(fitsOneSeries) ? only : undefined;
  }

  /** The documents that a page is made of, and that its link carries. */
  listSources(route: Route): readonly InspectedDocument[] {
    const documents = this.#listRouteDocuments(route);
    return documents.some(canFail) ? [...new Set([...documents, ...this.knownFailuresFiles])] : documents;
  }

  #listRouteDocuments(route: Route): readonly InspectedDocument[] {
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
        return series ? [...withSchemas(listDocuments(series)), ...this.unread] : [];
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

  /** Audiences from which nothing is withheld see the same pages, so they share a key. */
  #getCacheKey(name: string, audience: Audience): string {
    const key = JSON.stringify(audience);
    const isWithheld = (document: InspectedDocument): boolean => listWithheld(document, audience).length > 0;
    return `${name} ${getOrCreate(this.#audienceKeys, key, () => (this.documents.some(isWithheld) ? key : ''))}`;
  }

  history(series: Series, audience: Audience): SeriesHistory {
    const key = this.#getCacheKey(JSON.stringify([series.id, series.job]), audience);
    return getOrCreate(this.#histories, key, () => {
      const runs = series.runs.map(({ label, documents, places }) => ({
        label,
        places,
        pages: documents.map((document) => this.getDocumentPage(document, audience)),
      }));
      return buildHistory(series, toRunPages(runs), this.unread);
    });
  }

  #buildPage(route: Route, audience: Audience): Page | undefined {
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
        : this.#getCacheKey(routeKey(route), audience);
    return getOrCreate(this.#pages, key, () => this.#buildPage(route, audience));
  }
}
