import { sum } from '../lib/lists.ts';
import { forgetValue } from '../lib/memo.ts';
import type { Source } from './source.ts';

// A parsed document takes several times the memory of its bytes. So a large set keeps the bytes, and parses again on demand.

/** How many bytes stay parsed after being read again. The last few inputs always stay, whatever their size. */
const RECENT_BYTES = 8 * 1024 * 1024;
const RECENT_INPUTS = 3;

interface Parsed {
  source: Source;
  value: unknown;
}

const recent: { size: number; release: () => void }[] = [];

/**
 * Copies one input's documents, so that their texts and values are getters. After `release`, a getter calls `parse`.
 * No closure in here may name `first` or `document`, or it would keep the first parse alive.
 */
export function makeReleasable<Document extends Parsed>(
  first: readonly Document[],
  bytes: Source['bytes'],
  parse: () => readonly Document[],
) {
  let held: readonly Document[] | undefined = first;
  const input = { size: bytes.length, release };
  function release(): void {
    for (const { value } of held ?? []) forgetValue(value);
    held = undefined;
    if (recent.includes(input)) recent.splice(recent.indexOf(input), 1);
  }
  function getParsed(index: number): Document {
    if (!held) {
      held = parse();
      recent.push(input);
      while (recent.length > RECENT_INPUTS && sum(recent.map(({ size }) => size)) > RECENT_BYTES)
        recent[0]?.release();
    }
    return held[index] as Document;
  }
  const source: Source = {
    bytes,
    get text() {
      return getParsed(0).source.text;
    },
    get json() {
      return getParsed(0).source.json;
    },
    get lines() {
      return getParsed(0).source.lines;
    },
  };
  const documents = first.map((document, index): Document =>
    Object.defineProperty({ ...document, source, value: undefined }, 'value', {
      get: () => getParsed(index).value,
    }),
  );
  return { documents, release };
}
