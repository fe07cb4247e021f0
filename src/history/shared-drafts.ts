import { groupBy } from '../lib/lists.ts';
import type { Origin } from '../model/input.ts';
import { asChosen, type Draft } from './drafts.ts';
import { type DigestOf, type Documents, namesIn, overlapOf, placementOf } from './parts.ts';

// A link or an HTML file says where its sender had each document, since it carries neither whole paths nor the other files.

const keyOf = ({ arrival, root }: Origin): string => `${arrival} ${root}`;

function sharedDrafts(family: Documents): Draft[] {
  const placed = family.filter((document) => placementOf(document)?.run !== undefined);
  const jobs = groupBy(placed, ({ origin, linkData }) =>
    JSON.stringify([keyOf(origin), linkData.placement?.job]),
  );
  return [...jobs.values()].map((documents): Draft => {
    const given = [...groupBy(documents, ({ linkData }) => linkData.placement?.run ?? 0)]
      .toSorted(([a], [b]) => a - b)
      .map(([, run]) => run);
    const { placement } = documents[0].linkData;
    const runs = asChosen(given, ([first]) => first);
    const isReversed = documents.every(({ choices }) => choices.reversesSeries);
    const told = given.at(-1)?.find(({ linkData }) => linkData.placement?.grouping)?.linkData.placement;
    const grouping = told?.grouping ?? 'Each document is a run, in the order in which they were shared.';
    return {
      path: '',
      job: placement?.job ?? '',
      runs: runs as Draft['runs'],
      isNew: told !== undefined,
      copies: family.filter(({ linkData }) => linkData.placement?.isCopy),
      isReversed,
      grouping: isReversed ? `${grouping} That order is reversed.` : grouping,
      doubts: told?.doubts ?? [],
    };
  });
}

const firstOrigin = ({ runs }: Draft) => runs[0][0].origin;

/** Whether later runs go on from shared ones. On the page only single files do, since a set may repeat those runs. */
function goesOn(later: Draft, earlier: Draft): boolean {
  const { arrival, keepsOrder, root } = firstOrigin(later);
  const isSingle = later.job === undefined && root === undefined;
  const isSameJob = later.job === undefined || earlier.job === undefined || later.job === earlier.job;
  const sharedCount = [later, earlier].filter(({ job }) => job !== undefined).length;
  const isLater =
    sharedCount === 2
      ? keyOf(firstOrigin(later)) !== keyOf(firstOrigin(earlier))
      : sharedCount === 1 && arrival > firstOrigin(earlier).arrival;
  return isLater && (keepsOrder ? isSameJob : isSingle);
}

/** A family's drafts, with those that came in links and HTML files. */
export function withSharedDrafts(
  family: Documents,
  fromPaths: readonly Draft[],
  digestOf: DigestOf,
): Draft[] {
  const shared = sharedDrafts(family);
  if (shared.length === 0) return [...fromPaths];
  const namesOf = (run: Documents | undefined) =>
    namesIn((run ?? []).map((document) => ({ names: digestOf(document).run().likeness })));
  const drafts: Draft[] = [];
  const continued = new Map<Draft, string>();
  for (const draft of [...shared, ...fromPaths].toSorted(
    (a, b) => firstOrigin(a).arrival - firstOrigin(b).arrival,
  )) {
    const origin = keyOf(firstOrigin(draft));
    const [best] = drafts
      .filter((earlier) => goesOn(draft, earlier) && continued.get(earlier) !== origin)
      .map((earlier) => ({
        earlier,
        overlap: overlapOf(namesOf(draft.runs[0]), namesOf(earlier.runs.at(-1))),
      }))
      .toSorted((a, b) => b.overlap - a.overlap);
    if (!best) drafts.push(draft);
    else {
      const { earlier } = best;
      const doubts = [...earlier.doubts.filter(({ id }) => id === 'order'), ...draft.doubts];
      const grouping = `${earlier.grouping} The runs that were given later follow.`;
      Object.assign(earlier, { runs: [...earlier.runs, ...draft.runs], doubts, grouping });
      continued.set(earlier, origin);
    }
  }
  return drafts;
}
