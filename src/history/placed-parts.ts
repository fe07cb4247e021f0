import { documentBytes, locatedPart } from '../intake/documents.ts';
import { areSameBytes } from '../lib/bytes.ts';
import { groupBy } from '../lib/lists.ts';
import { baseName, folderOf } from '../lib/paths.ts';
import type { Origin } from '../model/input.ts';
import type { RunUnit } from '../model/placement.ts';
import { type Naming, type Reading, readPath } from './naming.ts';
import type { Part } from './parts.ts';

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

/**
 * Whether a part without a stamp, such as latest.json, only repeats a run. One that was given apart from the runs
 * must repeat the newest, since tonight may well look like an older night.
 */
function isCopy(part: Part, stamped: readonly PlacedPart[], newest: string | undefined): boolean {
  const bytes = bytesOf(part);
  return stamped.some(
    (other) =>
      (other.moment === newest || (sourceOf(part) !== undefined && sourceOf(part) === sourceOf(other))) &&
      other.names.length === part.names.length &&
      areSameBytes(bytes, bytesOf(other)),
  );
}

/** Places every part but the copies. Without a stamp, a folder is a run if file names recur between folders. */
export function placeParts(parts: readonly Part[], naming: Naming, unit: RunUnit | undefined): PlacedPart[] {
  const readings = new Map(parts.map((part) => [part, readPath(part.stamped, naming)]));
  const stamped = parts.flatMap((part) => {
    const reading = readings.get(part);
    return reading ? [{ ...part, ...reading, isStamped: true }] : [];
  });
  const newest = stamped
    .flatMap(({ moment }) => moment ?? [])
    .toSorted()
    .at(-1);
  const others = parts.filter((part) => !readings.get(part) && !isCopy(part, stamped, newest));
  const namesakes = groupBy([...stamped, ...others], (part) => baseName(stemOf(part)));
  const recurs = (same: readonly Part[]): boolean =>
    new Set(same.map((part) => folderOf(stemOf(part)))).size > 1;
  const otherNames = new Set(others.map((part) => baseName(stemOf(part))));
  const isFolderRun = unit === 'folders' || [...otherNames].some((name) => recurs(namesakes.get(name) ?? []));
  const unstamped = others.map((part): PlacedPart => {
    const stem = stemOf(part);
    const suffix = isFolderRun ? `/${baseName(stem)}` : '';
    const shards = part.stamped.stamps.filter(
      ({ sort, slot }) => sort === 'ordinal' && naming.shardSlots.has(slot),
    );
    return {
      ...part,
      isStamped: false,
      prefix: '',
      suffix: suffix.replace(/\d+/g, (digits) => (naming.shardSlots.size > 0 ? '*' : digits)),
      partName: [suffix, ...shards.map(({ value }) => value)].join(' '),
      stamp: `/${isFolderRun ? folderOf(stem) : stem}`,
      moment: undefined,
      turn: '',
    };
  });
  return [...stamped, ...unstamped].toSorted((a, b) => a.given - b.given);
}
