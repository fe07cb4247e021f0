import { jsonrepair } from 'jsonrepair';
import { textOf, type Source } from './source.ts';
import { type Broken, parseWhole } from './split.ts';
import { HEAD_MISSING } from './syntax-causes.ts';

/** A string on one line, or a bracket. */
const STRING_OR_BRACKET = /"(?:[^"\\\n]|\\.)*"|[{}[\]]/g;

/** Where the brackets that open at the start of a text close, if they do. */
function balancedLength(text: string): number | undefined {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACKET)) {
    if (token === '{' || token === '[') depth++;
    else if (token.length === 1 && --depth === 0) return index + 1;
  }
  return undefined;
}

/** Where a broken document may end, likeliest first. What follows, such as a fence or a log, is not its own. */
function likelyEnds(text: string, { start, end, fault }: Broken): Set<number> {
  const own = text.slice(start, end);
  const balanced = balancedLength(own) ?? 0;
  // More members after the brackets have closed mean that one of them closed too early.
  const isWhole = !/^[^\n]*"\s*:|^\s*[,"}\]]/.test(own.slice(balanced, balanced + 200));
  const lengths = [isWhole ? balanced : 0, Math.max(own.lastIndexOf('}'), own.lastIndexOf(']')) + 1];
  return new Set([...lengths.map((length) => start + length).filter((at) => at > fault.offset), end]);
}

/** jsonrepair copies all its output for each comma that it takes out, and a generator that writes one writes many. */
const STRING_OR_TRAILING_COMMA = /("(?:[^"\\\n]|\\.)*")|,(?=\s*[}\]])/g;

/** The result counts only if it is JSON, since in other text a comma may be inside another sort of string. */
function withoutTrailingCommas(text: string): string | undefined {
  const mended = text.replace(STRING_OR_TRAILING_COMMA, '$1');
  return mended !== text && parseWhole(mended) ? mended : undefined;
}

/** Trying a repair takes quadratic time, so a longer text is not tried until the reader asks. */
const TRIED_LENGTH = 50_000;

// jsonrepair would turn plain text into a string, and the inside of a document into a list.
const isHopeless = ({ text }: Source, { start, fault }: Broken): boolean =>
  fault.message === HEAD_MISSING || !/[{[]/.test(text.charAt(start));

export function mayBeRepaired(source: Source, piece: Broken): boolean {
  return piece.end - piece.start > TRIED_LENGTH
    ? !isHopeless(source, piece)
    : repair(source, piece) !== undefined;
}

/** The whole text with one broken document mended, if jsonrepair can mend it. */
export function repair(source: Source, piece: Broken): string | undefined {
  const { text } = source;
  const { start } = piece;
  if (isHopeless(source, piece)) return undefined;

  for (const end of likelyEnds(source.json, piece)) {
    try {
      const own = textOf(source, { start, end });
      const mended = withoutTrailingCommas(own) ?? jsonrepair(own);
      JSON.parse(mended);
      if (mended[0] === text[start]) return text.slice(0, start) + mended + text.slice(end);
    } catch {
      // jsonrepair cannot help with this span.
    }
  }
  return undefined;
}
