import { jsonrepair } from 'jsonrepair';
import type { Span } from '../lib/span.ts';
import { sliceWithoutPrefixes, type Source } from './source.ts';
import { type BrokenPiece, parseWhole } from './split.ts';
import { hasStrayLine } from './stray-lines.ts';
import { START_MISSING, STRAY_LINE } from './syntax-causes.ts';

/** A string on one line, or a bracket. */
const STRING_OR_BRACKET = /"(?:[^"\\\n]|\\.)*"|[{}[\]]/g;

/** The length of the text up to the bracket that closes its first one, if there is such a bracket. */
function balancedLength(text: string): number | undefined {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACKET)) {
    if (token === '{' || token === '[') depth++;
    else if (token.length === 1 && --depth === 0) return index + 1;
  }
  return undefined;
}

/** Lists where a broken document may end, likeliest first. A log after it must stay out of the repair. */
function listLikelyEnds(text: string, { start, end, fault }: BrokenPiece): Set<number> {
  const broken = text.slice(start, end);
  const balanced = balancedLength(broken) ?? 0;
  // More members after the brackets have closed mean that one of them closed too early.
  const isWhole = !/^[^\n]*"\s*:|^\s*[,"}\]]/.test(broken.slice(balanced, balanced + 200));
  const lengths = [isWhole ? balanced : 0, Math.max(broken.lastIndexOf('}'), broken.lastIndexOf(']')) + 1];
  return new Set([...lengths.map((length) => start + length).filter((at) => at > fault.offset), end]);
}

const STRING_OR_TRAILING_COMMA = /("(?:[^"\\\n]|\\.)*")|,(?=\s*[}\]])/g;

/** Removes trailing commas if that alone makes the text valid. jsonrepair takes quadratic time for them. */
function withoutTrailingCommas(text: string): string | undefined {
  const repaired = text.replace(STRING_OR_TRAILING_COMMA, '$1');
  return repaired !== text && parseWhole(repaired) ? repaired : undefined;
}

/** A repair takes quadratic time, so a longer text is repaired only when the user asks. */
const MAX_TRIAL_LENGTH = 50_000;

// jsonrepair would turn plain text into a string, the inside of a document into a list, and a log's line into a member.
const isBeyondRepair = ({ text }: Source, { start, fault }: BrokenPiece): boolean =>
  [START_MISSING, STRAY_LINE].includes(fault.message) || !/[{[]/.test(text.charAt(start));

/** True if a repair is worth offering. */
export function mayBeRepaired(source: Source, piece: BrokenPiece): boolean {
  return piece.end - piece.start > MAX_TRIAL_LENGTH
    ? !isBeyondRepair(source, piece)
    : repair(source, piece) !== undefined;
}

/**
 * Puts a span's line prefixes and log lines back around its repaired JSON. Returns undefined if the repair joined or
 * split lines, since the prefixes would then land in the wrong places.
 */
function restorePrefixes(source: Source, span: Span, repaired: string): string | undefined {
  const jsonLines = sliceWithoutPrefixes(source, span).split('\n');
  const prefixes = source.text
    .slice(span.start, span.end)
    .split('\n')
    .map((line, index) => line.slice(0, line.length - (jsonLines[index]?.length ?? 0)));
  if (!prefixes.some(Boolean)) return repaired;
  const repairedLines = repaired.split('\n');
  if (repairedLines.length !== prefixes.length) return undefined;
  return prefixes.map((prefix, index) => prefix + repairedLines[index]).join('\n');
}

/** Returns the whole text with one broken document repaired, if jsonrepair can repair it. */
export function repair(source: Source, piece: BrokenPiece): string | undefined {
  const { text } = source;
  const { start } = piece;
  if (isBeyondRepair(source, piece)) return undefined;

  for (const end of listLikelyEnds(source.json, piece)) {
    try {
      const broken = sliceWithoutPrefixes(source, { start, end });
      // Only the first syntax error is known, and a log line may follow further down.
      if (hasStrayLine(broken)) continue;
      const repaired = withoutTrailingCommas(broken) ?? jsonrepair(broken);
      JSON.parse(repaired);
      const restored = restorePrefixes(source, { start, end }, repaired);
      if (restored && repaired[0] === text[start]) return text.slice(0, start) + restored + text.slice(end);
    } catch {
      // jsonrepair cannot help with this span.
    }
  }
  return undefined;
}
