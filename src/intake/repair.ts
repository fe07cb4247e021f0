import { jsonrepair } from 'jsonrepair';
import type { Span } from '../lib/span.ts';
import { textOf, type Source } from './source.ts';
import { type Broken, parseWhole } from './split.ts';
import { hasStrayLine } from './stray-lines.ts';
import { HEAD_MISSING, STRAY_LINE } from './syntax-causes.ts';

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

/** Where a broken document may end, likeliest first. What follows, such as a fence or a log, must stay out of the repair. */
function likelyEnds(text: string, { start, end, fault }: Broken): Set<number> {
  const broken = text.slice(start, end);
  const balanced = balancedLength(broken) ?? 0;
  // More members after the brackets have closed mean that one of them closed too early.
  const isWhole = !/^[^\n]*"\s*:|^\s*[,"}\]]/.test(broken.slice(balanced, balanced + 200));
  const lengths = [isWhole ? balanced : 0, Math.max(broken.lastIndexOf('}'), broken.lastIndexOf(']')) + 1];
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

// jsonrepair would turn plain text into a string, the inside of a document into a list, and a log's line into a member.
const isHopeless = ({ text }: Source, { start, fault }: Broken): boolean =>
  [HEAD_MISSING, STRAY_LINE].includes(fault.message) || !/[{[]/.test(text.charAt(start));

export function mayBeRepaired(source: Source, piece: Broken): boolean {
  return piece.end - piece.start > TRIED_LENGTH
    ? !isHopeless(source, piece)
    : repair(source, piece) !== undefined;
}

/**
 * Puts the prefixes and log lines of a span back around its mended JSON.
 * Gives nothing if the repair joined or split lines, since they would then land in the wrong places.
 */
function restorePrefixes(source: Source, span: Span, mended: string): string | undefined {
  const jsonLines = textOf(source, span).split('\n');
  const prefixes = source.text
    .slice(span.start, span.end)
    .split('\n')
    .map((line, index) => line.slice(0, line.length - (jsonLines[index]?.length ?? 0)));
  if (!prefixes.some(Boolean)) return mended;
  const mendedLines = mended.split('\n');
  if (mendedLines.length !== prefixes.length) return undefined;
  return prefixes.map((prefix, index) => prefix + mendedLines[index]).join('\n');
}

/** The whole text with one broken document mended, if jsonrepair can mend it. */
export function repair(source: Source, piece: Broken): string | undefined {
  const { text } = source;
  const { start } = piece;
  if (isHopeless(source, piece)) return undefined;

  for (const end of likelyEnds(source.json, piece)) {
    try {
      const broken = textOf(source, { start, end });
      // The first fault may be another one, with a log's line further down.
      if (hasStrayLine(broken)) continue;
      const mended = withoutTrailingCommas(broken) ?? jsonrepair(broken);
      JSON.parse(mended);
      const restored = restorePrefixes(source, { start, end }, mended);
      if (restored && mended[0] === text[start]) return text.slice(0, start) + restored + text.slice(end);
    } catch {
      // jsonrepair cannot help with this span.
    }
  }
  return undefined;
}
