import { isUnclaimed } from '../views/offers.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import type { Inspector, Progress } from '../inspection/inspector.ts';
import type { Audience } from '../inspection/present.ts';
import type { FileData } from '../lib/bytes.ts';
import { groupBy } from '../lib/lists.ts';
import { inputIdOf, type Input } from '../model/input.ts';
import type { Outcome } from '../model/outcome.ts';
import type { Verdict } from '../model/problem.ts';
import type { Route } from '../model/route.ts';
import type { Tone } from '../model/section.ts';
import { areComparable } from '../views/comparison.ts';
import type { Page } from '../views/page.ts';
import { Pages } from '../views/pages.ts';
import { seriesIdOf } from '../views/series.ts';

const MOST_TABS = 8;
const MOST_COMPARABLE = 200;

export interface VersionedInput extends Input {
  /** The revision changes whenever the content does. */
  revision: number;
}

/** The content is left out where the worker already has that revision. */
export type SentInput = Omit<VersionedInput, 'content'> & { content: FileData | undefined };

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
  /** The series that all of its documents would be runs of. */
  seriesId?: string;
}

export interface Listing {
  count: number;
  /** The list is empty when there are too many documents for tabs. */
  tabs: Tab[];
  series: { id: string; name: string }[];
  /** The summaries by input id. */
  inputs: Record<string, InputSummary>;
}

function inputIdsOf({ id, gathered: { partners = [] } }: InspectedDocument): string[] {
  return [id, ...partners].map(inputIdOf);
}

/** The documents that the worker has inspected, and the pages made of them so far. */
export class InspectedSet {
  readonly #inspector: Inspector;
  #inputs = new Map<string, VersionedInput>();
  /** By input id, the newest text that was looked at before it became the input's. */
  readonly #previews = new Map<string, VersionedInput>();
  pages = new Pages([]);

  constructor(inspector: Inspector) {
    this.#inspector = inspector;
  }

  /** A content that is sent again is a new object, but the inspector knows what it has read by identity. */
  #withKnownContent(input: SentInput): VersionedInput {
    const known = [this.#inputs, this.#previews].map((inputs) => inputs.get(input.id));
    const { content } = known.find((own) => own?.revision === input.revision) ?? input;
    if (!content) throw new Error(`The background worker does not have ${input.path}.`);
    return { ...input, content };
  }

  /** The content of an input that the page may be about to open in place of the present one. */
  preview(input: VersionedInput): FileData {
    const known = this.#withKnownContent(input);
    this.#previews.set(input.id, known);
    return known.content;
  }

  async replace(given: readonly SentInput[], onProgress: (progress: Progress) => void): Promise<Listing> {
    const inputs = given.map((input) => this.#withKnownContent(input));
    this.pages = new Pages(await this.#inspector.inspect(inputs, onProgress), this.pages);
    this.#inputs = new Map(inputs.map((input) => [input.id, input]));
    for (const id of this.#previews.keys()) if (!this.#inputs.has(id)) this.#previews.delete(id);
    return this.#listing();
  }

  #listing(): Listing {
    const { documents, series } = this.pages;
    const served = new Map(
      this.partnerships().flatMap(([id, partners]) => partners.map((partner) => [partner, id])),
    );
    // A definition that serves no document yet is offered on the newest that it could.
    const unclaimed = documents.findLast(isUnclaimed)?.id;
    const inputs: Listing['inputs'] = {};
    for (const [inputId, own] of groupBy(documents, ({ id }) => inputIdOf(id))) {
      const [{ id, parsed, defines }] = own;
      const refusal = parsed.isReadable || parsed.broken ? undefined : parsed.message;
      const [seriesId, ...others] = new Set(own.map(seriesIdOf));
      inputs[inputId] = {
        count: own.length,
        firstId: id,
        refusal,
        servedId: served.get(id) ?? (defines && !defines.obstacle ? unclaimed : undefined),
        seriesId: others.length === 0 ? seriesId : undefined,
      };
    }
    const tabs = (documents.length > MOST_TABS ? [] : documents).map((document) => {
      const { id, label, verdict } = document;
      const { outcome, mark } = this.pages.ofDocument(document, 'page').summary;
      return { id, name: label, verdict, outcome, mark, inputIds: inputIdsOf(document) };
    });
    return {
      count: documents.length,
      tabs,
      inputs,
      series: series.map(({ id, name }) => ({ id, name })),
    };
  }

  /** The id of each document that has others as its evidence, with theirs. */
  partnerships(): [id: string, partners: readonly string[]][] {
    return this.pages.documents.flatMap(({ id, gathered: { partners } }) =>
      partners?.length ? [[id, partners]] : [],
    );
  }

  input(id: string): VersionedInput | undefined {
    return this.#inputs.get(id);
  }

  get(id: string | undefined): InspectedDocument | undefined {
    return this.pages.get(id);
  }

  /** The document that a page is about, if it is about one. */
  at(route: Route): InspectedDocument | undefined {
    return route.type === 'document' ? this.get(route.id) : undefined;
  }

  /** The documents that one can be compared with, and whether each is older than it. */
  comparableWith(document: InspectedDocument): { other: InspectedDocument; isOlder: boolean }[] {
    const alike =
      this.pages.series.find(({ id }) => id === seriesIdOf(document))?.runs ??
      this.pages.documents.filter((other) => areComparable(document, other));
    const own = alike.indexOf(document);
    // In a long series, the runs to compare with are the neighbours.
    return alike.flatMap((other, index) =>
      index !== own && Math.abs(index - own) <= MOST_COMPARABLE / 2 ? [{ other, isOlder: index < own }] : [],
    );
  }

  page(route: Route, audience: Audience): Page | undefined {
    return this.pages.page(route, audience);
  }
}
