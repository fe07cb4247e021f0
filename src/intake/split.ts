import { tryParseJson } from '../lib/json.ts';
import { LIMITS } from '../lib/limits.ts';
import type { Span } from '../lib/span.ts';
import type { OtherSyntax } from './other-syntax.ts';
import { isSurelyLossless, mayHaveLosses } from './parse-losses.ts';
import { limitError } from './input-error.ts';
import { isSurelyWithinValueLimit, matchEnd, scan, skipSpace, type Scan } from './scan.ts';
import { isInStrayLine } from './stray-lines.ts';
import {
  explainCommonMistake,
  START_MISSING,
  NO_JSON,
  UNEVEN_PREFIXES,
  type Fault,
} from './syntax-causes.ts';
import { checkGrammar } from './syntax.ts';

// Finds the JSON documents, whole or broken, in a text that may also hold other things, such as a log or a chat
// message.

/** A span of the text that is valid JSON. */
export interface ParsedPiece extends Span {
  value: unknown;
  /** How many JSON values it holds, if they were counted for `LIMITS.values`. */
  values?: number;
  mayHaveLosses: boolean;
  syntax?: OtherSyntax;
}

/** A span of the text that looks like a document, but has a syntax error. */
export interface BrokenPiece extends Span {
  fault: Fault;
  /** True if it does not start its line as JSON does, so it may be only log text. */
  isInline?: boolean;
  syntax?: OtherSyntax;
  /** Set if its start shows whether it is a report. */
  is?: 'report' | 'other format';
  /** True if its other format is one of reports, so that it may hold a failure. */
  isUnreadReport?: boolean;
}

export type Piece = ParsedPiece | BrokenPiece;

/** Matches the start of a document, but not `[INFO]` or `{main}`. A syntax error after it means a broken document. */
const SURE_OPENING = /(?:\[\s*)?\{(?:\s*["“]|[ \t\r]*(?:\n|$))|\[[ \t\r]*(?:\n|$)|\[{4}/y;
const BARE_KEY_OPENING = /(?:\[\s*)?\{\w+:/y;
/** A document after other text on its line, as in `Result: {"…`. */
const INLINE_OPENING = /(?:\[\s*)?\{\s*(?:"|$)/;
/** An object as JavaScript or Python prints it. */
const LOOSE_OPENING = /^\{\s*'?\w+'?\s*:/;
/** A key and the start of its value. */
export const MEMBER = /"[^"\n]{0,200}"\s*:\s*(?:["{[]|(?:[-\d][\d.eE+-]*|true|false|null)\s*(?:[,}\]]|$))/;
/** A line from inside a document: a member, or closing brackets alone. */
const INNER_LINE = new RegExp(`^(?:${MEMBER.source}|[}\\]][\\s}\\],]*$)`);
/** Matches text that comes before a value inside a larger document. */
const INNER_PREFIX = /(?:"\s*:|[}\]"]\s*,|\[)\s*$|^(?:\S*,|:)$/;
/** Matches text that comes after a value inside a larger document. */
const INNER_SUFFIX = /^(?:[}\]][\s}\],]*?(?:[\n"{[]|$)|,\s*(?:[{[]|"[^"]*(?:"\s*:|"?$)|$))/;

function scanUpToFault(text: string, start: number): Scan | undefined {
  try {
    return scan(text, start);
  } catch (refusal) {
    // Many unclosed lines can add up to too great a depth. The limit applies only to the text before the syntax
    // error.
    const fault = checkGrammar(text, start);
    if (typeof fault === 'number') throw refusal;
    scan(text.slice(start, fault.offset), 0);
    return undefined;
  }
}

function parseAt(text: string, start: number, valuesSoFar = 0): ParsedPiece | undefined {
  const scanned = scanUpToFault(text, start);
  if (!scanned) return undefined;
  const { end, values } = scanned;
  if (valuesSoFar + values > LIMITS.values) throw limitError('values');
  const value = end === -1 ? undefined : tryParseJson(text.slice(start, end));
  if (value === undefined) return undefined;
  return { start, end, value, values, mayHaveLosses: mayHaveLosses(scanned, value) };
}

/** Parses a text that is one JSON value and nothing else. Returns undefined for any other text. */
export function parseWhole(text: string): ParsedPiece | undefined {
  const start = skipSpace(text, 0);
  if (!isSurelyWithinValueLimit(text)) {
    const parsed = parseAt(text, start);
    return parsed && skipSpace(text, parsed.end) === text.length ? parsed : undefined;
  }
  const value = tryParseJson(text);
  if (value === undefined) return undefined;
  const hasLosses = !isSurelyLossless(text, value) && mayHaveLosses(scan(text, start), value);
  return { start, end: text.trimEnd().length, value, mayHaveLosses: hasLosses };
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf('\n', from);
  return end === -1 ? text.length : end;
}

function startsDocument(text: string, at: number): boolean {
  if (matchEnd(SURE_OPENING, text, at) !== -1) return true;
  const keyEnd = matchEnd(BARE_KEY_OPENING, text, at);
  if (keyEnd === -1) return false;
  // One line with a bare first key and quoted ones after it. A pattern for all that would take quadratic time.
  const rest = text.slice(keyEnd, lineEnd(text, keyEnd));
  return rest.includes('":') && rest.trimEnd().endsWith('}');
}

/** False if a comma or a closing bracket follows the value, which is then part of something larger. */
function standsAlone(text: string, { end }: Span): boolean {
  const next = skipSpace(text, end);
  return !INNER_SUFFIX.test(text.slice(next, next + 80));
}

function closesMoreThanItOpens(line: string): boolean {
  return (
    /[}\]]\s*$/.test(line) &&
    /"\s*[:,}\]]/.test(line) &&
    line.split(/[}\]]/).length > line.split(/[{[]/).length
  );
}

/** Finds the first valid document after a broken one. It must start at the beginning of a line. */
function findNextValidDocument(text: string, from: number): number {
  const opening = /^[{[]/gm;
  opening.lastIndex = from;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const parsed = startsDocument(text, match.index) && parseAt(text, match.index);
    const isInner =
      match.index !== from && INNER_PREFIX.test(text.slice(Math.max(0, match.index - 80), match.index));
    if (parsed && !isInner && standsAlone(text, parsed) && !isInStrayLine(text, match.index))
      return match.index;
    if (parsed) opening.lastIndex = parsed.end;
  }
  return text.length;
}

/** True if the document at `start` seems to be a line of JSON Lines: the next line starts another object. */
function isJsonLine(text: string, start: number): boolean {
  const end = lineEnd(text, start);
  const next = skipSpace(text, end);
  const nextLine = text.slice(next, lineEnd(text, next)).trimEnd();
  const isOneLine = text[start] !== '[' && skipSpace(text, start + 1) < end;
  return isOneLine && text[next - 1] === '\n' && /^\{\s*"/.test(nextLine) && !nextLine.endsWith('},');
}

function findFault(text: string, start: number): Fault {
  const outcome = checkGrammar(text, start);
  if (typeof outcome !== 'number') return outcome;
  const offset = skipSpace(text, outcome);
  const isLastComma = text[offset] === ',' && skipSpace(text, offset + 1) === text.length;
  const message = isLastComma ? 'A trailing comma follows the document. Remove it.' : START_MISSING;
  return { offset, message };
}

function findBrokenEnd(text: string, start: number): number {
  return isJsonLine(text, start)
    ? lineEnd(text, start)
    : findNextValidDocument(text, Math.max(start + 1, findFault(text, start).offset));
}

function readBrokenDocument(text: string, start: number, end = findBrokenEnd(text, start)): BrokenPiece {
  // Check the span alone, so that a document that stops halfway is reported as cut short.
  const fault = findFault(text.slice(start, end), 0);
  return { start, end, fault: { ...fault, offset: start + fault.offset } };
}

function readDocumentWithoutStart(text: string, start: number): BrokenPiece {
  const end = isJsonLine(text, start) ? lineEnd(text, start) : findNextValidDocument(text, start + 1);
  return { start, end, fault: { offset: start, message: START_MISSING } };
}

/** Reads lines of JSON members whose prefixes differ too much to be blanked, as one broken document. */
function readUnevenlyPrefixed(text: string, start: number): BrokenPiece | undefined {
  const hasMember = (at: number): boolean => {
    const line = text.slice(at, lineEnd(text, at));
    return MEMBER.test(line) && !INLINE_OPENING.test(line.slice(0, line.search(MEMBER) + 1));
  };
  let end = lineEnd(text, start);
  if (!hasMember(start) || !hasMember(end + 1)) return undefined;
  // Lines that only open or close brackets may come between the members.
  const continuesDocument = (at: number): boolean =>
    hasMember(at) || /[{}[\],"]\s*$/.test(text.slice(at, lineEnd(text, at)));
  while (end < text.length && continuesDocument(end + 1)) end = lineEnd(text, end + 1);
  const offset = start + text.slice(start, end).search(MEMBER);
  return { start, end, isInline: true, fault: { offset, message: UNEVEN_PREFIXES } };
}

/** Reads the document that starts on the line at `at`. Returns undefined if the line is plain text. */
function readPiece(text: string, at: number, valuesSoFar: number): Piece | undefined {
  const read = (start: number): ParsedPiece | undefined => {
    const parsed = parseAt(text, start, valuesSoFar);
    return parsed && standsAlone(text, parsed) ? parsed : undefined;
  };
  if (startsDocument(text, at)) return read(at) ?? readBrokenDocument(text, at);

  const line = text.slice(at, lineEnd(text, at));
  if (INNER_LINE.test(line)) return readDocumentWithoutStart(text, at);
  const list = line.startsWith('[') && line.trimEnd().endsWith(']') ? read(at) : undefined;
  if (list && skipSpace(text, list.end) >= at + line.length) return list;
  const opening = line.search(INLINE_OPENING);
  if (opening !== -1 && !INNER_PREFIX.test(line.slice(Math.max(0, opening - 80), opening))) {
    const start = at + opening;
    const parsed = read(start);
    if (parsed) return parsed;
    const spansLines =
      /^[\s[{]*$/.test(line.slice(opening)) && text[skipSpace(text, at + line.length)] === '"';
    if (spansLines) return readBrokenDocument(text, start);
    if (!closesMoreThanItOpens(line) && MEMBER.test(line.slice(opening)))
      return { ...readBrokenDocument(text, start, at + line.length), isInline: true };
  }
  if (closesMoreThanItOpens(line)) return readDocumentWithoutStart(text, at);
  const uneven = readUnevenlyPrefixed(text, at);
  if (uneven || !line.trimEnd().endsWith('}')) return uneven;
  // Scripts print such lines too, so only their keys can tell whether they were reports.
  if (LOOSE_OPENING.test(line)) return { ...readBrokenDocument(text, at, at + line.length), isInline: true };
  const fault = { offset: at, message: START_MISSING };
  return MEMBER.test(line) ? { start: at, end: at + line.length, fault, isInline: true } : undefined;
}

/** Explains why a text without any document is not JSON. */
function explainNoDocument(text: string): BrokenPiece {
  const first = skipSpace(text, 0);
  const whole = (fault: Fault): BrokenPiece => ({ start: first, end: text.length, fault });
  if (first === text.length) return whole({ offset: 0, message: 'The input is empty.' });
  const opening = /^(?:\{|\[\s*[-\d"[t{fn][^\]\n]*(?:\]\s*)?$)/.test(text.slice(first, first + 200))
    ? first
    : text.search(/\{\s*["'“\0]|^[ \t]*\{/m);
  if (opening !== -1) return { start: opening, end: text.length, fault: findFault(text, opening) };
  const member = text.search(MEMBER);
  if (member !== -1) return whole({ offset: member, message: UNEVEN_PREFIXES });
  const startsInvisibly = /^[\p{C}\p{Z}]/u.test(text.charAt(first)) && text[first] !== '\x1b';
  return whole({
    offset: first,
    message: (startsInvisibly && explainCommonMistake(text.charAt(first))) || NO_JSON,
  });
}

/** Parses a text that is only JSON values one after another, such as a number on each line. */
function parseSequence(text: string): ParsedPiece[] | undefined {
  const pieces: ParsedPiece[] = [];
  let values = 0;
  for (let at = skipSpace(text, 0); at < text.length;) {
    const piece = parseAt(text, at, values);
    if (!piece) return undefined;
    if (pieces.push(piece) > LIMITS.documents) throw limitError('documents');
    values += piece.values ?? 0;
    at = skipSpace(text, piece.end);
  }
  return pieces.length > 0 ? pieces : undefined;
}

/** Yields the JSON documents in a text, whole or broken, and skips the text between them. */
export function* splitDocuments(text: string): Generator<Piece> {
  const first = skipSpace(text, 0);
  // A bare number or string could be part of a log, so it is a document only if the whole text is JSON values.
  const sequence = startsDocument(text, first) ? undefined : parseSequence(text);
  if (sequence) return yield* sequence;

  let values = 0;
  let isEmpty = true;
  for (let at = first; at < text.length;) {
    const piece = readPiece(text, at, values);
    if (piece) {
      isEmpty = false;
      if ('values' in piece) values += piece.values ?? 0;
      yield piece;
    }
    at = skipSpace(text, piece?.end ?? lineEnd(text, at));
  }
  if (isEmpty) yield explainNoDocument(text);
}
