import { inspect, type Progress } from '../inspection/inspector.ts';
import type { Input, InspectedDocument, Verdict } from '../inspection/inspected.ts';
import { withheldFrom, type Audience } from '../inspection/present.ts';
import { areComparable, comparisonPage } from '../views/comparison.ts';
import { documentPage } from '../views/document.ts';
import { overviewPage } from '../views/overview.ts';
import type { Page, Route } from '../views/page.ts';
import { DEFAULT_DISCLOSURE } from '../privacy/matcher.ts';
import { groupBy } from '../lib/lists.ts';

const MOST_TABS = 8;
const MOST_COMPARABLE = 200;

/** `revision` changes whenever the content does. */
export interface OpenInput extends Input {
  revision: number;
}

export interface Listing {
  count: number;
  /** Empty when there are too many documents for tabs. */
  tabs: { id: string; name: string; verdict: Verdict }[];
  /** By input id. `refusal` says why an input was turned away whole. */
  inputs: Record<string, { count: number; firstId: string; refusal?: string; reportId?: string }>;
}

/** The inspected documents, and the pages made of them so far. */
export class OpenDocuments {
  #contents = new Map<string, Blob>();
  #documents: InspectedDocument[] = [];
  #byId = new Map<string, InspectedDocument>();
  readonly #documentPages = new WeakMap<InspectedDocument, Map<string, Page>>();
  #otherPages = new Map<string, Page>();

  async replace(inputs: readonly OpenInput[], onProgress: (progress: Progress) => void): Promise<Listing> {
    // Each message brings new Blob objects, and `inspect` knows what it has read by their identity.
    const contents = new Map<string, Blob>();
    const stable = inputs.map((input) => {
      const key = `${input.id}:${input.revision}`;
      const content = this.#contents.get(key) ?? input.content;
      contents.set(key, content);
      return { ...input, content };
    });
    this.#documents = await inspect(stable, onProgress);
    this.#contents = contents;
    this.#byId = new Map(this.#documents.map((document) => [document.id, document]));
    this.#otherPages = new Map();
    return this.#listing();
  }

  #listing(): Listing {
    const documents = this.#documents;
    const reportByReceipt = new Map(documents.map(({ id, receiptId }) => [receiptId, id]));
    const inputs: Listing['inputs'] = {};
    for (const [id, [first, ...others]] of groupBy(documents, ({ input }) => input.id)) {
      const { document } = first;
      const refusal = document.isReadable || document.broken ? undefined : document.message;
      inputs[id] = {
        count: others.length + 1,
        firstId: first.id,
        refusal,
        reportId: reportByReceipt.get(first.id),
      };
    }
    const tabs =
      documents.length > MOST_TABS
        ? []
        : documents.map(({ id, label, verdict }) => ({ id, name: label, verdict }));
    return { count: documents.length, tabs, inputs };
  }

  get(id: string | undefined): InspectedDocument | undefined {
    return id === undefined ? undefined : this.#byId.get(id);
  }

  /** The document that a page is about, if it is about one. */
  at(route: Route): InspectedDocument | undefined {
    return route.page === 'document' ? this.get(route.id) : undefined;
  }

  comparableWith(document: InspectedDocument): InspectedDocument[] {
    return this.#documents
      .filter((other) => other !== document && areComparable(document, other))
      .slice(0, MOST_COMPARABLE);
  }

  /** Pages are kept, because their tables remember how they were sorted and searched. */
  page(route: Route, audience: Audience): Page | undefined {
    const cached = (pages: Map<string, Page>, key: unknown, make: () => Page): Page => {
      const page = pages.get(JSON.stringify(key)) ?? make();
      pages.set(JSON.stringify(key), page);
      return page;
    };
    if (route.page === 'overview') {
      return this.#documents.length > 0
        ? cached(this.#otherPages, route, () => overviewPage(this.#documents))
        : undefined;
    }
    if (route.page === 'comparison') {
      const [before, after] = [this.get(route.before), this.get(route.after)];
      const disclosure = audience === 'page' ? DEFAULT_DISCLOSURE : audience;
      if (!before || !after || !areComparable(before, after)) return undefined;
      return cached(this.#otherPages, [route, disclosure], () => comparisonPage(before, after, disclosure));
    }
    const document = this.get(route.id);
    if (!document) return undefined;
    const pages = this.#documentPages.get(document) ?? new Map<string, Page>();
    this.#documentPages.set(document, pages);
    // Audiences from whom nothing is withheld share one page.
    return cached(pages, withheldFrom(document, audience).length > 0 && audience, () =>
      documentPage(document, audience),
    );
  }
}
