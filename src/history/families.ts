import type { InspectedDocument } from '../inspection/inspected.ts';
import type { GetDigest } from '../inspection/digest.ts';
import { groupBy, groupConnected } from '../lib/lists.ts';
import { baseName } from '../lib/paths.ts';

// A family is the documents that could be runs of one job: those of one variant or schema, and for scans of one tool.

export type Documents = [InspectedDocument, ...InspectedDocument[]];

/** Names a series in routes and links. Only documents of a kind that has a history have such an id. */
export function getSeriesId({ kind, variant }: InspectedDocument): string | undefined {
  return kind?.reader?.formsSeries ? `${kind.id}/${variant ?? ''}` : undefined;
}

/** The same for documents of one variant or one schema. Copies of a schema may have different titles. */
export function getFormatKey(document: InspectedDocument): string | undefined {
  return getSeriesId(document) && (document.definition?.identity ?? getSeriesId(document));
}

/** Scans that share any tool stay together. */
function splitByTool(scans: Documents, getDigest: GetDigest): Documents[] {
  const listTools = (document: InspectedDocument): readonly string[] => getDigest(document).run().tools ?? [];
  const withTools = scans.filter((scan) => listTools(scan).length > 0);
  // A scan that names no tool went wrong. It goes with the scans of its file name, or else with the last of the others.
  const findModel = (scan: InspectedDocument): InspectedDocument =>
    listTools(scan).length > 0
      ? scan
      : (withTools.findLast(({ path }) => baseName(path) === baseName(scan.path)) ??
        withTools.at(-1) ??
        scan);
  return withTools.length > 0
    ? (groupConnected(scans, (scan) => listTools(findModel(scan))) as Documents[])
    : [scans];
}

export function findFamilies(documents: readonly InspectedDocument[], getDigest: GetDigest): Documents[] {
  return [...groupBy(documents.filter(getFormatKey), getFormatKey).values()].flatMap((same) =>
    same[0].kind?.reader?.isScan && same.length > 1 ? splitByTool(same, getDigest) : [same],
  );
}
