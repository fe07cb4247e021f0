import { documentBytes, locatedPart } from '../intake/documents.ts';
import { areSameBytes } from '../lib/bytes.ts';
import { groupBy } from '../lib/lists.ts';
import { baseName, folderOf } from '../lib/paths.ts';
import type { Origin } from '../model/input.ts';
import type { RunUnit } from '../model/placement.ts';
import { type Naming, type Reading, readPath } from './naming.ts';
import type { Part } from './parts.ts';
import type { Sharding } from './sharding.ts';

/** A part with what its path says. Where that has no stamp, its folder or file stands in for one. */
export interface PlacedPart extends Part, Reading {
  isStamped: boolean;
}

export const originOf = ({ documents }: Part): Origin => documents[0].origin;

/** Tells apart the folders and zips that were given. A file that was given by itself has none. */
export function sourceOf(part: Part): string | undefined {
  const { arrival, root } = originOf(part);
  return root === undefined ? undefined : `${arrival} ${root}`;
}

/** The path without its extension, and without the number of a file that was saved again. */
const stemOf = ({ stamped: { texts, stamps } }: Part): string =>
  texts.map((text, index) => text + (stamps[index]?.written ?? '')).join('');

function bytesOf({ documents }: Part): Uint8Array {
  const located = locatedPart(documents[0].parsed);
  if (!located) return new Uint8Array();
  return documents.length > 1 ? located.source.bytes : documentBytes(located);
}

const nameOf = (part: Part): string => baseName(stemOf(part));

/**
 * The parts without a stamp that only repeat a run, as latest.json does. Apart from the runs' folder only a single
 * file can, and it must repeat the newest run: tonight may well look like an older night, or like another job.
 */
function copiesAmong(unstamped: readonly Part[], stamped: readonly PlacedPart[]): Set<Part> {
  const moment = stamped
    .flatMap((part) => part.moment ?? [])
    .toSorted()
    .at(-1);
  const newest = stamped.filter((part) => part.moment === moment);
  const [bySource, byFolder] = [groupBy(stamped, sourceOf), groupBy(unstamped, ({ path }) => folderOf(path))];
  const originalsFor = (part: Part): readonly PlacedPart[] => {
    if (sourceOf(part) !== undefined) return bySource.get(sourceOf(part)) ?? [];
    const named = newest.filter((other) => stemOf(other).split('/').includes(nameOf(part)));
    return byFolder.get(folderOf(part.path))?.length === 1 ? (named.length > 0 ? named : newest) : [];
  };
  return new Set(
    unstamped.filter((part) =>
      originalsFor(part).some(
        (other) => other.names.length === part.names.length && areSameBytes(bytesOf(part), bytesOf(other)),
      ),
    ),
  );
}

/** The path below the folder or zip that was given. */
function innerStemOf(part: Part): string {
  const { root } = originOf(part);
  const depth = root === undefined ? 1 : part.documents[0].path.slice(root.length + 1).split(/[/\\]/).length;
  return stemOf(part).split('/').slice(-depth).join('/');
}

/**
 * Gives the function that tells where in its run a part without a stamp is, unless it is a run by itself. A folder is a
 * run if file names recur between folders: one that was given, or else the one that holds the file.
 */
function placesInRun(
  others: readonly Part[],
  stamped: readonly Part[],
  unit: RunUnit | undefined,
  sharding: Sharding,
): (part: Part) => string | undefined {
  const recurs = (
    parts: readonly Part[],
    placeOf: (part: Part) => string,
    runOf: (part: Part) => unknown,
  ): boolean => {
    const namesakes = groupBy(parts, placeOf);
    return [...new Set(others.map(placeOf))].some(
      (place) => new Set(namesakes.get(place)?.map(runOf)).size > 1,
    );
  };
  if (sharding === 'all') return stemOf;
  if (unit === 'folders') return nameOf;
  if (recurs(others.filter(sourceOf), innerStemOf, sourceOf)) return innerStemOf;
  if (sharding === 'folders') return nameOf;
  return recurs([...stamped, ...others], nameOf, (part) => folderOf(stemOf(part))) ? nameOf : () => undefined;
}

/** Places every part but the copies. */
export function placeParts(
  parts: readonly Part[],
  naming: Naming,
  unit: RunUnit | undefined,
  sharding: Sharding,
): PlacedPart[] {
  const readings = new Map(parts.map((part) => [part, readPath(part.stamped, naming)]));
  const stamped = parts.flatMap((part) => {
    const reading = readings.get(part);
    return reading ? [{ ...part, ...reading, isStamped: true }] : [];
  });
  const unread = parts.filter((part) => !readings.get(part));
  const copies = copiesAmong(unread, stamped);
  const others = unread.filter((part) => !copies.has(part));
  const placeInRun = placesInRun(others, stamped, unit, sharding);
  const unstamped = others.map((part): PlacedPart => {
    const stem = stemOf(part);
    const place = placeInRun(part);
    const suffix = place === undefined ? '' : `/${place}`;
    const shards = part.stamped.stamps.filter(
      ({ sort, slot }) => sort === 'ordinal' && (sharding === 'all' || naming.shardSlots.has(slot)),
    );
    return {
      ...part,
      isStamped: false,
      prefix: '',
      suffix: naming.shardSlots.size > 0 ? suffix.replace(/\d+/g, '*') : suffix,
      partName: [suffix, ...shards.map(({ value }) => value)].join(' '),
      stamp: `/${stem.slice(0, stem.length - (place?.length ?? 0))}`,
      moment: undefined,
      turn: part.stamped.copy,
    };
  });
  return [...stamped, ...unstamped].toSorted((a, b) => a.given - b.given);
}
