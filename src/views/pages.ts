import type { InspectedDocument } from '../inspection/inspected.ts';
import { type Audience, withheldFrom } from '../inspection/present.ts';
import { getOrMake } from '../lib/memo.ts';
import { type Route, routeKey } from '../model/route.ts';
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

  /** The documents that a page is made of, and that its link holds. */
  behind(route: Route): readonly InspectedDocument[] {
    if (route.type === 'overview') return this.documents;
    const byIds = (ids: readonly string[]): InspectedDocument[] =>
      [...new Set(ids)].flatMap((id) => this.get(id) ?? []);
    if (route.type === 'document') return byIds([route.id, ...(this.get(route.id)?.gathered.partners ?? [])]);
    const runs =
      route.type === 'history'
        ? this.series.find(({ id }) => id === route.series)?.runs
        : byIds([route.before, route.after]);
    const definers = byIds((runs ?? []).flatMap(({ definition }) => definition?.sources ?? []));
    return runs ? [...runs, ...definers, ...(route.type === 'history' ? this.unreadable : [])] : [];
  }

  /** Audiences from whom nothing is withheld share one page. */
  ofDocument(document: InspectedDocument, audience: Audience): DocumentPage {
    const pages = getOrMake(this.#documentPages, document, () => new Map<string, DocumentPage>());
    return getOrMake(pages, JSON.stringify(withheldFrom(document, audience).length > 0 && audience), () =>
      documentPage(document, audience),
    );
  }

  #keyOf(name: string, audience: Audience): string {
    const own = JSON.stringify(audience);
    const isWithheld = (document: InspectedDocument): boolean => withheldFrom(document, audience).length > 0;
    return `${name} ${getOrMake(this.#audienceKeys, own, () => (this.documents.some(isWithheld) ? own : ''))}`;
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
    if (route.type === 'overview')
      return this.documents.length > 0
        ? overviewPage(
            pagesOf(this.documents),
            this.series.map((series) => this.history(series, audience)),
          )
        : undefined;
    if (route.type === 'history') {
      const series = this.series.find(({ id }) => id === route.series);
      return series && historyPage(this.history(series, audience));
    }
    if (route.type === 'comparison') {
      const [before, after] = [this.get(route.before), this.get(route.after)];
      return before && after && areComparable(before, after)
        ? comparisonPage(before, after, audience)
        : undefined;
    }
    const document = this.get(route.id);
    const runs = document && this.series.find(({ id }) => id === seriesIdOf(document))?.runs;
    return document && withRecentHistory(this.ofDocument(document, audience), pagesOf(runs ?? []));
  }

  page(route: Route, audience: Audience): Page | undefined {
    // A comparison names its documents in one way on the page and in another elsewhere.
    const key =
      route.type === 'comparison'
        ? JSON.stringify([route, audience])
        : this.#keyOf(routeKey(route), audience);
    return getOrMake(this.#pages, key, () => this.#make(route, audience));
  }
}
