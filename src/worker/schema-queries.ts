import { valueFor } from '../inspection/present.ts';
import { locator } from '../intake/content.ts';
import { placeOf } from '../intake/source.ts';
import type { Route } from '../model/route.ts';
import { draftFor } from '../views/draft.ts';
import { draftable } from './offers.ts';
import type { Snapshot } from './snapshot.ts';

/** A schema for a page's unrecognised documents, with the ids of those that it describes. */
export async function draftSchema({ pages, inspector }: Snapshot, route: Route) {
  const documents = draftable(pages, route);
  return { ...(await draftFor(documents, inspector.kinds)), documentIds: documents.map(({ id }) => id) };
}

/** Where each path of a schema ends in its text, and how many values it finds: in this report, or else in the last that it checks. */
export function pathCounts({ pages }: Snapshot, schemaId: string, reportId: string | undefined) {
  const { content, defines } = pages.get(schemaId) ?? {};
  const checked = pages.documents.filter(({ definition }) => definition && definition === defines);
  const report = checked.find(({ id }) => id === reportId) ?? checked.at(-1);
  if (!content || !defines || !report) return [];
  const counts = defines.countPaths(valueFor(report, 'page'));
  const locate = locator(
    content,
    counts.map(({ at }) => at),
  );
  return counts.map(({ at, count }) => ({
    count,
    end: placeOf(content.document.source, locate(at).span).end,
  }));
}
