import type { InspectedDocument } from '../inspection/inspected.ts';
import { outlineOf } from '../inspection/outline.ts';
import { folderOf } from '../lib/paths.ts';
import type { Origin } from '../model/input.ts';
import type { Part, StampPath } from './parts.ts';
import { stampedEnding } from './run-names.ts';

/** A file that lies near some runs, whatever it holds. */
export interface Neighbour extends Pick<Part, 'path' | 'stamped'> {
  label: string;
  /** Its folder as it was given. */
  folder: string;
  /** `nothing` is text that is passed over, or JSON of no kind. */
  holds: 'run' | 'other' | 'nothing';
  /** How to get a report in its place. */
  advice?: string;
  origin: Origin;
}

export interface PassedOver {
  path: string;
  origin: Origin;
}

export function passedOverBeside(documents: readonly InspectedDocument[]): PassedOver[] {
  const origins = new Map(documents.map(({ origin }) => [origin.arrival, origin]));
  return [...origins.values()].flatMap((origin) =>
    (origin.passedOver ?? []).map((path) => ({ path, origin })),
  );
}

function holdingOf({ kind, verdict }: InspectedDocument): Neighbour['holds'] {
  if (kind?.reader?.formsSeries) return 'run';
  return verdict === 'unrecognised' ? 'nothing' : 'other';
}

export function toNeighbours(
  documents: readonly InspectedDocument[],
  passedOver: readonly PassedOver[],
  stamp: StampPath,
): Neighbour[] {
  const opened = documents.map((document): Neighbour => {
    const { path, ordinal, index, label, origin, nearestKind } = document;
    const { isList, keys } = outlineOf(document);
    return {
      ...stamp(path, ordinal ? index : undefined),
      label,
      folder: folderOf(path),
      origin,
      holds: holdingOf(document),
      // A tool that has nothing to report may write an empty list.
      advice: isList && keys.length === 0 ? nearestKind : undefined,
    };
  });
  const others = passedOver.map(({ path, origin }): Neighbour => ({
    ...stamp(path),
    label: stampedEnding(stamp(path).path),
    folder: folderOf(path),
    origin: { ...origin, root: '' },
    holds: 'nothing',
  }));
  return [...opened, ...others];
}
