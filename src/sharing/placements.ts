import { getFormatKey } from '../history/families.ts';
import { type Series } from '../history/series.ts';
import { getDigest } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { groupBy } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';
import type { Placement } from '../model/placement.ts';
import type { Disclosure } from '../model/sensitive.ts';

// What a recipient needs to see the sender's history, and could not work out from the documents.

export function buildPlacements(
  documents: readonly InspectedDocument[],
  allSeries: readonly Series[],
): Map<InspectedDocument, Placement> {
  const placements = new Map<InspectedDocument, Placement>();
  // Documents that are in no series here must not form one there.
  for (const [family, members] of groupBy(documents, getFormatKey))
    if (family !== undefined && members.length > 1) for (const member of members) placements.set(member, {});
  for (const { job, runs, copies, grouping, pathDoubts, lacksNewestRun } of allSeries) {
    // A place is a path, which may be private. One place needs no number.
    const all = new Set(runs.flatMap(({ places }) => places));
    const numbers = new Map([...all].map((place, number) => [place, number]));
    const hasPlaces = all.size > 1 || runs.some(({ places }) => places.length > 1);
    const numberPlace = (place: string | undefined) =>
      hasPlaces && place !== undefined ? numbers.get(place) : undefined;
    for (const copy of copies) placements.set(copy, { isCopy: true });
    for (const [run, { label, documents: members, places }] of runs.entries())
      for (const [index, member] of members.entries())
        placements.set(member, {
          ...(job && { job }),
          run,
          place: numberPlace(places[index]),
          ...(index === 0 && label !== member.label && { label }),
          ...(index === 0 &&
            run === runs.length - 1 && {
              grouping,
              doubts: pathDoubts,
              ...(lacksNewestRun && { lacksNewestRun }),
            }),
        });
  }
  return placements;
}

/** Numbers for the subjects whose names lose a part. They tell which rows are one subject, and nothing else. */
export function buildAliases(
  documents: readonly InspectedDocument[],
  disclosure: Disclosure,
): Map<InspectedDocument, number[]> {
  const runs = documents.filter(getFormatKey);
  const lists = (runs.length > 1 ? runs : []).map(
    (run) => [run, getDigest(run, disclosure).run().subjects] as const,
  );
  const numbers = new Map<string, number>();
  for (const [, { names, shownNames }] of lists)
    for (const [row, name] of shownNames ? names.entries() : [])
      if (name !== shownNames?.[row]) getOrCreate(numbers, name, () => numbers.size + 1);
  const aliased = numbers.size === 0 ? [] : lists;
  return new Map(
    aliased.map(([document, { names }]) => [document, names.map((name) => numbers.get(name) ?? 0)]),
  );
}
