import { getDigest } from '../inspection/digest.ts';
import { createInspector, type OnProgress } from '../inspection/inspector.ts';
import { rememberBeforeEdit } from '../inspection/edit-memory.ts';
import type { FileData } from '../lib/bytes.ts';
import { type Edit, type VersionedInput, withEdit } from '../model/input.ts';
import type { ListedKind } from '../model/kind.ts';
import type { Problem } from '../model/problem.ts';
import { Pages } from '../views/pages.ts';
import { type Listing, toListing } from './listing.ts';
import { findNearestRoute } from './nearest-route.ts';
import type { PageInfo } from './page-info.ts';
import { buildPage, type PageRequest } from './page-queries.ts';
import { QUERIES, type QueryName } from './queries.ts';
import type { Snapshot } from './snapshot.ts';

/** The content is left out where the worker already has that revision. */
type SentInput = Omit<VersionedInput, 'content'> & { content: FileData | undefined };

export interface EditRequest {
  input: VersionedInput;
  /** If false, an edit that makes the text unreadable is not applied, and its result is only the `fault`. */
  acceptsFault: boolean;
  page: PageRequest;
}

export type EditResult =
  | { fault: Problem }
  | { edit: Omit<Edit, 'input'>; listing: Listing; page: PageInfo | undefined };

export type Workspace = ReturnType<typeof createWorkspace>;

/** All that the page can do with its documents. */
export function createWorkspace(kinds: readonly ListedKind[]) {
  const inspector = createInspector({
    kinds,
    keep: (document) => Object.values(getDigest(document, 'page')).map((make) => make()),
  });
  let snapshot: Snapshot = { inspector, inputs: new Map(), pages: new Pages([]) };

  /** Reuses the content of a revision that the worker has. A second copy would make the inspector read it again. */
  function withKnownContent(input: SentInput): VersionedInput {
    const known = snapshot.inputs.get(input.id);
    const { content } = known?.revision === input.revision ? known : input;
    if (!content) throw new Error(`The background worker does not have ${input.path}.`);
    return { ...input, content };
  }

  /** Makes these the open inputs. */
  async function open(sent: readonly SentInput[], onProgress: OnProgress): Promise<Listing> {
    const inputs = sent.map(withKnownContent);
    const pages = new Pages(await inspector.inspect(inputs, onProgress), 'page', snapshot.pages);
    snapshot = { inspector, pages, inputs: new Map(inputs.map((input) => [input.id, input])) };
    return toListing(snapshot);
  }

  return {
    open,

    /** Gives one open input a new text. */
    async edit({ input, acceptsFault, page }: EditRequest, onProgress: OnProgress): Promise<EditResult> {
      const { inputs, pages } = snapshot;
      const { lineage, fault } = await inspector.previewEdit(inputs.get(input.id) ?? input, input.content);
      if (fault && !acceptsFault) return { fault };
      const updates = rememberBeforeEdit(pages.documents, input.id);
      const listing = await open(withEdit([...inputs.values()], { input, lineage, updates }), onProgress);
      const routes = page.routes.length > 0 ? [...page.routes, findNearestRoute(listing, input.id)] : [];
      return { edit: { lineage, updates }, listing, page: buildPage(snapshot, { ...page, routes }) };
    },

    /** Answers one of the questions in queries.ts. */
    query: (name: QueryName, ...args: unknown[]): unknown =>
      Reflect.apply(QUERIES[name], undefined, [snapshot, ...args]),
  };
}
