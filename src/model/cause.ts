import { groupBy, sum } from '../lib/lists.ts';
import { plural } from '../lib/words.ts';

// Failures share a cause if their messages differ only in numbers, ids and paths.

export const NO_REASON = 'The report gives no reason.';

/** Fewer failures than this are all in sight anyway. */
const MIN_SHARED = 3;
const MAX_SHOWN = 5;
/** How many causes a document's summary keeps. A set adds up these, since each shard may have only one failure of a cause. */
const MAX_COUNTED = 100;
const MAX_MESSAGE_LENGTH = 500;

const TOKEN = /[^\s"'`‘’“”()<>[\]{},;=]+/g;
/** A URL, a path from a root, or a relative path with a file's extension or several folders. */
const PATH = /^(?:[.~]*|\w:|\w+:\/)[/\\].|[/\\].*(?:[/\\]|\.[a-z])/i;
/** A UUID, a run of hex digits, or a word in which digits and letters alternate. */
const ID =
  /[\da-f]{8}(?:-[\da-f]{4}){4}[\da-f]{8}|(?<![a-z\d])(?:0x[\da-f]+|(?=[a-f]*\d)[\da-f]{6,}|[a-z]*\d+[a-z]+\d[a-z\d]*)(?![a-z\d])/gi;
/** A number with its sign, and the further numbers of an address, a version or a date. */
const NUMBERS = /(?:(?<![\w…])-)?[\d…]+(?:[-.:,_][\d…]+)*/g;

/** A message on one line, with `…` in place of each number, id and path. */
export const toCause = (message: string): string =>
  message
    .slice(0, MAX_MESSAGE_LENGTH)
    .replace(TOKEN, (token) => (PATH.test(token) && token !== '//' ? '…' : token.replace(ID, '…')))
    .replace(NUMBERS, '…')
    .replace(/\s+/g, ' ')
    .trim();

export interface Explained {
  reason: string;
  /** The message to take the cause from, if `reason` does not have it. */
  causeText?: string;
  /** A shorter name for the failure, if its name repeats its place and reason. */
  title?: string;
}

export const findCause = ({ reason, causeText = reason }: Explained): string | undefined =>
  causeText === NO_REASON ? undefined : toCause(causeText) || undefined;

export interface CauseCount {
  cause: string;
  count: number;
  /** What one of the failed subjects is called, such as `test`. */
  noun: string;
}

/** Adds up the counts of each cause. The most common cause comes first. */
export function mergeCauses(counts: readonly CauseCount[]): CauseCount[] {
  return [...groupBy(counts, ({ cause }) => cause)]
    .map(([cause, same]) => ({
      cause,
      count: sum(same.map(({ count }) => count)),
      noun: same.every(({ noun }) => noun === same[0].noun) ? same[0].noun : 'failure',
    }))
    .toSorted((a, b) => b.count - a.count)
    .slice(0, MAX_COUNTED);
}

export function countCauses(failures: readonly Explained[], noun = 'failure'): CauseCount[] {
  return mergeCauses(
    failures.flatMap((failure) => {
      const cause = findCause(failure);
      return cause === undefined ? [] : { cause, count: 1, noun };
    }),
  );
}

/** The causes that are common enough to lead a page or an output. */
export const listSharedCauses = (counts: readonly CauseCount[] = []): CauseCount[] =>
  counts.filter(({ count }) => count >= MIN_SHARED).slice(0, MAX_SHOWN);

/** Such as "38 tests: connect ECONNREFUSED …". */
export const describeSharedCause = ({ cause, count, noun }: CauseCount): string =>
  `${plural(count, noun)}: ${cause}`;
