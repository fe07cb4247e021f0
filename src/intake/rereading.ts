import { sum } from '../lib/lists.ts';
import type { Source } from './source.ts';

// A parsed document takes several times the memory of its bytes. So a large set keeps the bytes, and parses again on demand.

/** How many bytes stay parsed after being read again. The last few inputs always stay, whatever their size. */
const RECENT_BYTES = 8 * 1024 * 1024;
const RECENT_INPUTS = 3;

interface Parsed {
  source: Source;
  value: unknown;
}

const recent: Rereader<Parsed>[] = [];

/** Holds the text and the values of one input. After `release`, it parses them again when they are asked for. */
export class Rereader<Document extends Parsed> {
  #held: readonly Document[] | undefined;
  readonly #read: () => readonly Document[];
  readonly #size: number;
  /** Copies of the documents, whose texts and values are getters that call `at`. */
  readonly documents: Document[];

  constructor(first: readonly Document[], bytes: Source['bytes'], read: () => readonly Document[]) {
    this.#held = first;
    this.#read = read;
    this.#size = bytes.length;
    const source = createLazySource(this, bytes);
    this.documents = first.map((document, index) =>
      withLazyValue(this, index, { ...document, source, value: undefined }),
    );
  }

  at(index: number): Document {
    if (!this.#held) {
      this.#held = this.#read();
      recent.push(this);
      while (recent.length > RECENT_INPUTS && sum(recent.map((input) => input.#size)) > RECENT_BYTES)
        recent[0]?.release();
    }
    return this.#held[index] as Document;
  }

  release(): void {
    this.#held = undefined;
    if (recent.includes(this)) recent.splice(recent.indexOf(this), 1);
  }
}

// These two are outside the constructor, so that their getters do not keep the first parse alive.
function createLazySource(rereader: Rereader<Parsed>, bytes: Source['bytes']): Source {
  return {
    bytes,
    get text() {
      return rereader.at(0).source.text;
    },
    get json() {
      return rereader.at(0).source.json;
    },
    get lines() {
      return rereader.at(0).source.lines;
    },
  };
}

function withLazyValue<Document extends Parsed>(
  rereader: Rereader<Document>,
  index: number,
  document: Document,
): Document {
  return Object.defineProperty(document, 'value', { get: () => rereader.at(index).value });
}
