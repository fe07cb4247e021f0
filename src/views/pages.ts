import type { InspectedDocument } from '../inspection/inspected.ts';
import { type Audience, withheldFrom } from '../inspection/present.ts';
import { getOrMake } from '../lib/memo.ts';
import { type Route, routeKey } from '../model/route.ts';
import type { Section, Table } from '../model/section.ts';
import { areComparable, comparisonPage } from './comparison.ts';
import { documentPage, type DocumentPage } from './document.ts';
import { historyPage, withRecentHistory } from './history-page.ts';
import { historyOf, type SeriesHistory } from './history.ts';
import { overviewPage } from './overview.ts';
import type { Page } from './page.ts';
import { findSeries, type Series, seriesIdOf } from './series.ts';

/** Every page of some documents, for any audience. Pages are kept, because their tables remember how they were arranged. */
export class Pages {
  readonly documents: readonly InspectedDocument[];
  readonly series: readonly Series[];
  readonly #byId: Map<string, InspectedDocument>;
  readonly #documentPages: WeakMap<InspectedDocument, Map<string, DocumentPage>>;
  readonly #histories = new Map<string, SeriesHistory>();
  readonly #pages = new Map<string, Page | undefined>();
  readonly #audienceKeys = new Map<string, string>();

  /** @param earlier the pages before a change, whose unchanged documents keep theirs */
  constructor(documents: readonly InspectedDocument[], earlier?: Pages) {
    this.documents = documents;
    this.series = findSeries(documents);
    this.#byId = new Map(documents.map((document) => [document.id, document]));
    this.#documentPages = earlier ? earlier.#documentPages : new WeakMap();
  }

  get(id: string | undefined): InspectedDocument | undefined {
    return id === undefined ? undefined : this.#byId.get(id);
  }

  get unreadable(): InspectedDocument[] {
    return this.documents.filter(({ verdict }) => verdict === 'unreadable');
  }

  /** The document that a page is about, if it is about one. */
  documentAt(route: Route): InspectedDocument | undefined {
    return route.type === 'document' ? this.get(route.id) : undefined;
  }

  seriesOf(document: InspectedDocument): Series | undefined {
    return this.seriesNamed(seriesIdOf(document));
  }

  seriesNamed(id: string | undefined): Series | undefined {
    return this.series.find((series) => series.id === id);
  }

  /** The documents that a page is made of, and that its link carries. */
  behind(route: Route): readonly InspectedDocument[] {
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
        const runs = this.seriesNamed(route.series)?.runs;
        return runs ? [...withSchemas(runs), ...this.unreadable] : [];
      }
    }
  }

  /** If nothing in a document is withheld, every audience gets the same page. */
  ofDocument(document: InspectedDocument, audience: Audience): DocumentPage {
    const pages = getOrMake(this.#documentPages, document, () => new Map<string, DocumentPage>());
    return getOrMake(pages, JSON.stringify(withheldFrom(document, audience).length > 0 && audience), () =>
      documentPage(document, audience),
    );
  }

  #keyOf(name: string, audience: Audience): string {
    const key = JSON.stringify(audience);
    const isWithheld = (document: InspectedDocument): boolean => withheldFrom(document, audience).length > 0;
    return `${name} ${getOrMake(this.#audienceKeys, key, () => (this.documents.some(isWithheld) ? key : ''))}`;
  }

  history(series: Series, audience: Audience): SeriesHistory {
    return getOrMake(this.#histories, this.#keyOf(series.id, audience), () =>
      historyOf(
        series,
        series.runs.map((run) => this.ofDocument(run, audience)),
        this.documents,
      ),
    );
  }

  #make(route: Route, audience: Audience): Page | undefined {
    const pagesOf = (documents: readonly InspectedDocument[]): DocumentPage[] =>
      documents.map((document) => this.ofDocument(document, audience));
    switch (route.type) {
      case 'overview': {
        const histories = this.series.map((series) => this.history(series, audience));
        return this.documents.length > 0 ? overviewPage(pagesOf(this.documents), histories) : undefined;
      }
      case 'history': {
        const series = this.seriesNamed(route.series);
        return series && historyPage(this.history(series, audience));
      }
      case 'comparison': {
        const [before, after] = [this.get(route.before), this.get(route.after)];
        if (!before || !after || !areComparable(before, after)) return undefined;
        return comparisonPage(before, after, audience);
      }
      case 'document': {
        const document = this.get(route.id);
        const runs = pagesOf((document && this.seriesOf(document)?.runs) ?? []);
        return document && withRecentHistory(this.ofDocument(document, audience), runs);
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
    return getOrMake(this.#pages, key, () => this.#make(route, audience));
  }
}
