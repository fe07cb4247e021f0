import { plural } from '../lib/words.ts';
import type { Order } from './runs.ts';

const BASES: Record<Order['basis'], string> = {
  time: 'of the times that they state',
  stamps: 'of the dates or numbers in their paths',
  given: 'in which they were given',
};

function describeUnit({ runs }: Order): string {
  const most = runs.reduce((count, { length }) => Math.max(count, length), 0);
  if (most > 1) return `A run is ${runs.every(({ length }) => length === most) ? '' : 'up to '}${most} parts`;
  const isShared = runs.some(([{ documents }]) => documents.length === 1 && documents[0].ordinal);
  return isShared ? 'Each document is a run' : 'Each file is a run';
}

function describeBasis({ runs, basis, isOverruled, unordered }: Order): string {
  if (basis === 'given' && unordered.length > 0) return 'of their names';
  if (isOverruled) return `of the arguments, which is not the order ${BASES[basis]}`;
  const hasOthers = basis === 'stamps' && runs.some(([{ moment }]) => !moment);
  return BASES[basis] + (hasOthers ? ', and otherwise as given' : '');
}

interface Remarks {
  /** How many runs the reader has reversed. */
  reversed: number;
  copies: number;
  hasEnded: boolean;
}

/** Says how a job's documents were grouped and ordered, since both are guesses. */
export function describeGrouping(order: Order, { reversed, copies, hasEnded }: Remarks): string {
  const inWords =
    reversed === 0
      ? `order ${describeBasis(order)}`
      : reversed === order.runs.length
        ? `reverse of the order ${describeBasis(order)}`
        : 'order that you chose';
  return [
    `${describeUnit(order)}, in the ${inWords}.`,
    copies > 0 &&
      `${plural(copies, 'file is a copy or was replaced, and is', 'files are copies or were replaced, and are')} in no run.`,
    hasEnded && 'Other jobs have gone on since its newest run.',
  ]
    .filter(Boolean)
    .join(' ');
}
