import type { InspectedDocument } from '../inspection/inspected.ts';
import { kindLabel } from '../inspection/present.ts';
import { groupBy } from '../lib/lists.ts';
import { inPathOrder } from '../lib/paths.ts';
import { shorten } from '../lib/words.ts';
import { inputIdOf } from '../model/input.ts';

/** Two or more runs of one variant. */
export interface Series {
  id: string;
  name: string;
  /** The oldest comes first. */
  runs: [InspectedDocument, ...InspectedDocument[]];
  isReversed: boolean;
}

export function seriesIdOf({ kind, variant }: InspectedDocument): string | undefined {
  return kind?.renderer.formsSeries ? `${kind.id}/${variant ?? ''}` : undefined;
}

export const seriesNameOf = (run: InspectedDocument): string => shorten(run.variant ?? kindLabel(run), 60);

export function findSeries(documents: readonly InspectedDocument[]): Series[] {
  return [...groupBy(documents, seriesIdOf)].flatMap(([id, given]) => {
    if (id === undefined || given.length < 2) return [];
    // A run that is opened after a reversal is still the newest.
    const reversed = given.filter(({ choices }) => choices.reversesSeries).toReversed();
    const runs = [...reversed, ...given.filter(({ choices }) => !choices.reversesSeries)] as Series['runs'];
    return [{ id, name: seriesNameOf(runs[0]), runs, isReversed: reversed.length === runs.length }];
  });
}

/** Reports carry no time, so the page says how they were ordered. */
export function describeOrder({ runs, isReversed }: Series): string {
  const given = isReversed ? runs.toReversed() : runs;
  const isOneFile = given.every(({ id }) => inputIdOf(id) === inputIdOf(runs[0].id));
  const isByPath =
    inPathOrder(given).every((run, index) => run === given[index]) &&
    new Set(given.map(({ path }) => path)).size > 1;
  const isMixed = !isReversed && runs.some(({ choices }) => choices.reversesSeries);
  const basis = isMixed
    ? 'that you chose'
    : isOneFile
      ? 'of their file'
      : isByPath
        ? 'of their paths'
        : 'in which they were given';
  return `From ${runs[0].label} to ${runs.at(-1)?.label}, the newest, in the ${isReversed ? 'reverse of the ' : ''}order ${basis}.`;
}
