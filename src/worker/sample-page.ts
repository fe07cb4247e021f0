import { createInspector } from '../inspection/inspector.ts';
import { type NewInput, withIds } from '../model/input.ts';
import { documentRoute } from '../model/route.ts';
import { Pages } from '../views/pages.ts';
import type { PageInfo } from './page-info.ts';
import { buildPage } from './page-queries.ts';
import type { Snapshot } from './snapshot.ts';

/** The page of an input that is not opened, and that leaves no trace among the open ones. */
export async function buildSamplePage(
  { inspector: { kinds } }: Snapshot,
  input: NewInput,
): Promise<PageInfo | undefined> {
  const inspector = createInspector({ kinds });
  const documents = await inspector.inspect(withIds([input], 0));
  const routes = documents.map(({ id }) => documentRoute(id));
  return buildPage(
    { inspector, inputs: new Map(), pages: new Pages(documents, 'page') },
    { routes, views: {} },
  );
}
