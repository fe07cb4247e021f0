import { getDigest } from '../inspection/digest.ts';
import { getVisibleValue } from '../inspection/present.ts';
import { createLocator } from '../intake/content.ts';
import { toPlace } from '../intake/source.ts';
import type { Route } from '../model/route.ts';
import { draftSchemaFile } from '../views/draft.ts';
import { listDraftableDocuments } from './offers.ts';
import type { Snapshot } from './snapshot.ts';

/** A schema for a page's unrecognised documents, with the ids of those that it describes. */
export async function draftSchema({ pages, inspector }: Snapshot, route: Route) {
  const documents = listDraftableDocuments(pages, route);
  return {
    ...(await draftSchemaFile(documents, inspector.kinds)),
    documentIds: documents.map(({ id }) => id),
  };
}

/** The first of these documents that reports a failure, such as a log's first error. */
export const findFirstFailing = ({ pages }: Snapshot, ids: readonly string[]): string | undefined =>
  ids.find((id) => {
    const document = pages.get(id);
    return document && getDigest(document, 'page').summary().outcome === 'failure';
  });

/**
 * For each path in a schema: where the path ends in the schema's text, and how many values it finds. They are counted
 * in the given report if the schema checks it, and otherwise in the last report that the schema checks.
 */
export function countPathMatches({ pages }: Snapshot, schemaId: string, reportId: string | undefined) {
  const { content, defines } = pages.get(schemaId) ?? {};
  const checked = pages.documents.filter(({ definition }) => definition && definition === defines);
  const report = checked.find(({ id }) => id === reportId) ?? checked.at(-1);
  if (!content || !defines || !report) return [];
  const counts = defines.countPaths(getVisibleValue(report, 'page'));
  const locate = createLocator(
    content,
    counts.map(({ at }) => at),
  );
  return counts.map(({ at, count }) => ({
    count,
    end: toPlace(content.document.source, locate(at).span).end,
  }));
}
