import { digestOf } from '../inspection/digest.ts';
import { createInspector, type OnProgress } from '../inspection/inspector.ts';
import { choicesToRemember } from '../inspection/remembered.ts';
import type { FileData } from '../lib/bytes.ts';
import { type Edit, type VersionedInput, withEdit } from '../model/input.ts';
import type { ListedKind } from '../model/kind.ts';
import type { Problem } from '../model/problem.ts';
import { Pages } from '../views/pages.ts';
import * as inputQueries from './input-queries.ts';
import type * as laterQueries from './later-queries.ts';
import { type Listing, toListing } from './listing.ts';
import { nearestRoute } from './nearest-route.ts';
import { openAlready } from './open-already.ts';
import type { PageInfo } from './page-info.ts';
import * as pageQueries from './page-queries.ts';
import * as schemaQueries from './schema-queries.ts';
import type { Snapshot } from './snapshot.ts';
import * as tableQueries from './table-queries.ts';

const QUERIES = {
  openAlready,
  ...inputQueries,
  ...pageQueries,
  ...schemaQueries,
  ...tableQueries,
};

type Queries = typeof QUERIES & typeof laterQueries;

let queries: Partial<Queries> = QUERIES;

export async function loadLaterQueries(): Promise<void> {
  queries = { ...QUERIES, ...(await import('./later-queries.ts')) };
}

export type QueryName = keyof Queries;
export type Arguments<Name extends QueryName> =
  Parameters<Queries[Name]> extends [Snapshot, ...infer Rest] ? Rest : never;
export type Answer<Name extends QueryName> = Awaited<ReturnType<Queries[Name]>>;

/** The content is left out where the worker already has that revision. */
type SentInput = Omit<VersionedInput, 'content'> & { content: FileData | undefined };

export interface EditRequest {
  input: VersionedInput;
  /** Whether a text that is not JSON takes the place of one that is. Otherwise the edit only gets its `fault`. */
  acceptsFault: boolean;
  page: pageQueries.PageRequest;
}

export type EditResult =
  | { fault: Problem }
  | { edit: Omit<Edit, 'input'>; listing: Listing; page: PageInfo | undefined };

/** All that the page can do with its documents. */
export interface Workspace {
  /** Makes these the open inputs. */
  open(inputs: readonly SentInput[], onProgress: OnProgress): Promise<Listing>;
  /** Gives one open input a new text. */
  edit(request: EditRequest, onProgress: OnProgress): Promise<EditResult>;
  query(name: QueryName, ...args: unknown[]): unknown;
}

export function createWorkspace(kinds: readonly ListedKind[]): Workspace {
  const inspector = createInspector({
    kinds,
    keep: (document) => Object.values(digestOf(document, 'page')).map((make) => make()),
  });
  let snapshot: Snapshot = { inspector, inputs: new Map(), pages: new Pages([]) };

  /** A content that is sent again is a new object, and the inspector would take it for a new text. */
  function withKnownContent(input: SentInput): VersionedInput {
    const known = snapshot.inputs.get(input.id);
    const { content } = known?.revision === input.revision ? known : input;
    if (!content) throw new Error(`The background worker does not have ${input.path}.`);
    return { ...input, content };
  }

  async function open(sent: readonly SentInput[], onProgress: OnProgress): Promise<Listing> {
    const inputs = sent.map(withKnownContent);
    const pages = new Pages(await inspector.inspect(inputs, onProgress), 'page', snapshot.pages);
    snapshot = { inspector, pages, inputs: new Map(inputs.map((input) => [input.id, input])) };
    return toListing(snapshot);
  }

  return {
    open,

    async edit({ input, acceptsFault, page }, onProgress) {
      const { inputs, pages } = snapshot;
      const { lineage, fault } = await inspector.previewEdit(inputs.get(input.id) ?? input, input.content);
      if (fault && !acceptsFault) return { fault };
      const choices = choicesToRemember(pages.documents, input.id);
      const listing = await open(withEdit([...inputs.values()], { input, lineage, choices }), onProgress);
      const routes = page.routes.length > 0 ? [...page.routes, nearestRoute(listing, input.id)] : [];
      return { edit: { lineage, choices }, listing, page: pageQueries.page(snapshot, { ...page, routes }) };
    },

    query(name, ...args) {
      const given = [snapshot, ...args];
      const answer = (): unknown => Reflect.apply(queries[name] as Queries[QueryName], undefined, given);
      return name in queries ? answer() : loadLaterQueries().then(answer);
    },
  };
}
