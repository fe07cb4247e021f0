import type { Digest } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { countWhere, groupBy } from '../lib/lists.ts';
import { inputIdOf } from '../model/input.ts';
import type { Placement } from '../model/placement.ts';
import type { StampedPath } from './stamps.ts';

export type DigestOf = (document: InspectedDocument) => Digest;
export type Documents = [InspectedDocument, ...InspectedDocument[]];

/** What goes into a run whole: one document, or a file whose lines are the subjects. */
export interface Part {
  documents: Documents;
  /** Its path below the folder that all the open files share. */
  path: string;
  stamped: StampedPath;
  /** The names by which it is like another part. */
  names: readonly string[];
  time: number | undefined;
  /** Its place among the documents, as they were given. */
  given: number;
}

export type StampPath = (path: string, ordinal?: number) => Pick<Part, 'path' | 'stamped'>;

/** Where a link's sender had a document, unless the reader has chosen another unit for runs. */
export const placementOf = ({
  choices: { runUnit },
  linkData: { placement },
}: InspectedDocument): Placement | undefined => (placement?.unit === runUnit ? placement : undefined);

export function earliest(times: readonly (number | undefined)[]): number | undefined {
  const stated = times.filter((time) => time !== undefined);
  return stated.length > 0 ? stated.reduce((a, b) => Math.min(a, b)) : undefined;
}

export function toParts(
  documents: readonly InspectedDocument[],
  digestOf: DigestOf,
  stamp: StampPath,
): Part[] {
  const isLine = ({ definition }: InspectedDocument): boolean => definition?.hasLineSubjects === true;
  const groups = groupBy(documents, (document) => (isLine(document) ? inputIdOf(document.id) : document));
  return [...groups.values()].map((members, given) => {
    const [first] = members;
    const digests = members.map((document) => digestOf(document).run());
    return {
      documents: members,
      ...stamp(first.path, first.ordinal && !isLine(first) ? first.index : undefined),
      names: namesIn(digests.map(({ likeness }) => ({ names: likeness }))),
      time: earliest(digests.map(({ startedAt }) => startedAt)),
      given,
    };
  });
}

/** The names of all these. A single list is not copied, since a year of runs has millions of names. */
export function namesIn(lists: readonly Pick<Part, 'names'>[]): readonly string[] {
  return lists.length === 1 && lists[0] ? lists[0].names : lists.flatMap(({ names }) => names);
}

/** Two lists of subjects are alike if more than this share of the shorter one is in the other. */
export const ALIKE = 0.5;

export function overlapOf(a: readonly string[], b: readonly string[]): number {
  const [first, second] = [new Set(a), new Set(b)];
  return countWhere([...first], (name) => second.has(name)) / (Math.min(first.size, second.size) || 1);
}

/** The pairs of these that are alike, each with the first that has its subjects. It costs what their rows do. */
export function alikePairs<Item extends Pick<Part, 'names'>>(items: readonly Item[]): [Item, Item][] {
  const owners = new Map<string, Item>();
  const sizes = new Map<Item, number>();
  return (items.length > 1 ? items : []).flatMap((item) => {
    const names = new Set(item.names);
    const shared = new Map<Item, number>();
    sizes.set(item, names.size);
    for (const name of names) {
      const owner = owners.get(name);
      if (owner) shared.set(owner, (shared.get(owner) ?? 0) + 1);
      else owners.set(name, item);
    }
    return [...shared].flatMap(([owner, count]): [Item, Item][] =>
      count > ALIKE * Math.min(names.size, sizes.get(owner) ?? 0) ? [[owner, item]] : [],
    );
  });
}
