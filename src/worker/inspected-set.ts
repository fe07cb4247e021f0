import type { InspectedDocument } from '../inspection/inspected.ts';
import type { Inspector, Progress } from '../inspection/inspector.ts';
import { withheldFrom, type Audience } from '../inspection/present.ts';
import { groupBy } from '../lib/lists.ts';
import { getOrMake } from '../lib/memo.ts';
import { inputIdOf, type Input } from '../model/input.ts';
import type { Outcome } from '../model/outcome.ts';
import type { Verdict } from '../model/problem.ts';
import type { Route } from '../model/route.ts';
import type { Tone } from '../model/section.ts';
import { areComparable, comparisonPage } from '../views/comparison.ts';
import { documentPage } from '../views/document.ts';
import { overviewPage } from '../views/overview.ts';
import type { Page } from '../views/page.ts';

const MOST_TABS = 8;
const MOST_COMPARABLE = 200;

export interface VersionedInput extends Input {
  /** The revision changes whenever the content does. */
  revision: number;
}

export interface Tab {
  id: string;
  name: string;
  verdict: Verdict;
  outcome: Outcome | null;
  mark: Tone;
  /** The ids of the inputs whose texts the verdict rests on. */
  inputIds: string[];
}

export interface InputSummary {
  /** How many of its documents are open, and the first of them. */
  count: number;
  firstId: string;
  /** Why the input was turned away whole, if it was. */
  refusal?: string;
  /** The id of a document that its first document is evidence for. */
  servedId?: string;
}

export interface Listing {
  count: number;
  /** The list is empty when there are too many documents for tabs. */
  tabs: Tab[];
  /** The summaries by input id. */
  inputs: Record<string, InputSummary>;
}

export function inputIdsOf({ id, gathered: { partners = [] } }: InspectedDocument): string[] {
  return [id, ...partners].map(inputIdOf);
}

/** The documents that the worker has inspected, and the pages made of them so far. */
export class InspectedSet {
  readonly #inspector: Inspector;
  #inputs = new Map<string, VersionedInput>();
  /** By input id, the newest text that was looked at before it became the input's. */
  readonly #previews = new Map<string, VersionedInput>();
  #documents: InspectedDocument[] = [];
  #byId = new Map<string, InspectedDocument>();
  readonly #documentPages = new WeakMap<InspectedDocument, Map<string, Page>>();
  #otherPages = new Map<string, Page>();

  constructor(inspector: Inspector) {
    this.#inspector = inspector;
  }

  /** Each message brings new Blob objects, but the inspector knows what it has read by their identity. */
  #withKnownContent(input: VersionedInput): VersionedInput {
    const known = [this.#inputs, this.#previews].map((inputs) => inputs.get(input.id));
    return { ...input, content: (known.find((own) => own?.revision === input.revision) ?? input).content };
  }

  /** The content of an input that the page may be about to open in place of the present one. */
  preview(input: VersionedInput): Blob {
    const known = this.#withKnownContent(input);
    this.#previews.set(input.id, known);
    return known.content;
  }

  async replace(
    given: readonly VersionedInput[],
    onProgress: (progress: Progress) => void,
  ): Promise<Listing> {
    const inputs = given.map((input) => this.#withKnownContent(input));
    this.#documents = await this.#inspector.inspect(inputs, onProgress);
    this.#inputs = new Map(inputs.map((input) => [input.id, input]));
    for (const id of this.#previews.keys()) if (!this.#inputs.has(id)) this.#previews.delete(id);
    this.#byId = new Map(this.#documents.map((document) => [document.id, document]));
    this.#otherPages = new Map();
    return this.#listing();
  }

  #listing(): Listing {
    const documents = this.#documents;
    const served = new Map(
      this.partnerships().flatMap(([id, partners]) => partners.map((partner) => [partner, id])),
    );
    const inputs: Listing['inputs'] = {};
    for (const [inputId, own] of groupBy(documents, ({ id }) => inputIdOf(id))) {
      const [{ id, parsed }] = own;
      const refusal = parsed.isReadable || parsed.broken ? undefined : parsed.message;
      inputs[inputId] = { count: own.length, firstId: id, refusal, servedId: served.get(id) };
    }
    const tabs = (documents.length > MOST_TABS ? [] : documents).map((document) => {
      const { id, label, verdict } = document;
      const { outcome = null, mark = 'neutral' } = this.page({ page: 'document', id }, 'page')?.summary ?? {};
      return { id, name: label, verdict, outcome, mark, inputIds: inputIdsOf(document) };
    });
    return { count: documents.length, tabs, inputs };
  }

  /** The id of each document that has others as its evidence, with theirs. */
  partnerships(): [id: string, partners: readonly string[]][] {
    return this.#documents.flatMap(({ id, gathered: { partners } }) =>
      partners?.length ? [[id, partners]] : [],
    );
  }

  input(id: string): VersionedInput | undefined {
    return this.#inputs.get(id);
  }

  get(id: string | undefined): InspectedDocument | undefined {
    return id === undefined ? undefined : this.#byId.get(id);
  }

  /** The document that a page is about, if it is about one. */
  at(route: Route): InspectedDocument | undefined {
    return route.page === 'document' ? this.get(route.id) : undefined;
  }

  /** The documents that a link to a page holds. */
  behind(route: Route): InspectedDocument[] {
    const document = this.at(route);
    const ids =
      route.page === 'comparison'
        ? [route.before, route.after]
        : [document?.id, ...(document?.gathered.partners ?? [])];
    return ids.flatMap((id) => this.get(id) ?? []);
  }

  comparableWith(document: InspectedDocument): InspectedDocument[] {
    return this.#documents
      .filter((other) => other !== document && areComparable(document, other))
      .slice(0, MOST_COMPARABLE);
  }

  /** Pages are kept, because their tables remember how they were sorted and searched. */
  page(route: Route, audience: Audience): Page | undefined {
    if (route.page === 'overview') {
      return this.#documents.length > 0
        ? getOrMake(this.#otherPages, 'overview', () => overviewPage(this.#documents))
        : undefined;
    }
    if (route.page === 'comparison') {
      const [before, after] = [this.get(route.before), this.get(route.after)];
      if (!before || !after || !areComparable(before, after)) return undefined;
      return getOrMake(this.#otherPages, JSON.stringify([route, audience]), () =>
        comparisonPage(before, after, audience),
      );
    }
    const document = this.get(route.id);
    if (!document) return undefined;
    // Audiences from whom nothing is withheld share one page.
    const key = JSON.stringify(withheldFrom(document, audience).length > 0 && audience);
    return getOrMake(
      getOrMake(this.#documentPages, document, () => new Map<string, Page>()),
      key,
      () => documentPage(document, audience),
    );
  }
}
