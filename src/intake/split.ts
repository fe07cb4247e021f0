import { LIMITS } from '../lib/limits.ts';
import type { Span } from '../lib/span.ts';
import type { OtherSyntax } from './other-syntax.ts';
import { isPlainlyLossless, mayHaveLosses } from './parse-losses.ts';
import { overLimit } from './refusal.ts';
import { hasSurelyFewValues, scan, skipSpace, type Scan } from './scan.ts';
import { isInStrayLine } from './stray-lines.ts';
import { explainTelltale, HEAD_MISSING, NO_JSON, UNEVEN_PREFIXES, type Fault } from './syntax-causes.ts';
import { checkGrammar } from './syntax.ts';

export interface Parsed extends Span {
  value: unknown;
  /** How many JSON values it holds, where that counts toward the limit. */
  values?: number;
  mayHaveLosses: boolean;
  syntax?: OtherSyntax;
}

export interface Broken extends Span {
  fault: Fault;
  /** Whether it may well be a line of a log, since it does not start as JSON does. It ends with a line. */
  isInline?: boolean;
  syntax?: OtherSyntax;
  /** What it is, where its start shows that. */
  is?: 'report' | 'other format';
}

export type Piece = Parsed | Broken;

/** Opens a document, unlike `[INFO]` or `{main}`, so a fault after it makes a broken document. */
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
/** What precedes a value inside a document. */
const INNER_PREFIX = /(?:"\s*:|[}\]"]\s*,|\[)\s*$|^(?:\S*,|:)$/;
/** What follows one. */
const INNER_SUFFIX = /^(?:[}\]][\s}\],]*?(?:[\n"{[]|$)|,\s*(?:[{[]|"[^"]*(?:"\s*:|"?$)|$))/;

function scanUpToFault(text: string, start: number): Scan | undefined {
  try {
    return scan(text, start);
  } catch (refusal) {
    // Many unclosed lines add up to a depth that no one document has.
    const fault = checkGrammar(text, start);
    if (typeof fault === 'number') throw refusal;
    scan(text.slice(start, fault.offset), 0);
    return undefined;
  }
}

function parseAt(text: string, start: number, valuesSoFar = 0): Parsed | undefined {
  const scanned = scanUpToFault(text, start);
  if (!scanned) return undefined;
  if (valuesSoFar + scanned.values > LIMITS.values) throw overLimit('values');
  if (scanned.end === -1) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text.slice(start, scanned.end));
  } catch {
    return undefined;
  }
  return {
    start,
    end: scanned.end,
    value,
    values: scanned.values,
    mayHaveLosses: mayHaveLosses(scanned, value),
  };
}

/** The text's value, if the text is one JSON value and nothing else. */
export function parseWhole(text: string): Parsed | undefined {
  const start = skipSpace(text, 0);
  if (!hasSurelyFewValues(text)) {
    const parsed = parseAt(text, start);
    return parsed && skipSpace(text, parsed.end) === text.length ? parsed : undefined;
  }
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  const hasLosses = !isPlainlyLossless(text, value) && mayHaveLosses(scan(text, start), value);
  return { start, end: text.trimEnd().length, value, mayHaveLosses: hasLosses };
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf('\n', from);
  return end === -1 ? text.length : end;
}

function opensSurely(text: string, at: number): boolean {
  SURE_OPENING.lastIndex = BARE_KEY_OPENING.lastIndex = at;
  if (SURE_OPENING.test(text)) return true;
  if (!BARE_KEY_OPENING.test(text)) return false;
  // One line with a bare first key and quoted ones after it. A pattern for all that would take quadratic time.
  const rest = text.slice(BARE_KEY_OPENING.lastIndex, lineEnd(text, BARE_KEY_OPENING.lastIndex));
  return rest.includes('":') && rest.trimEnd().endsWith('}');
}

/** A value that a comma or a closing bracket follows is part of something larger. */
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

/** Where the next document starts after a broken one: at the margin, and whole. */
function nextWholeDocument(text: string, from: number): number {
  const opening = /^[{[]/gm;
  opening.lastIndex = from;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const parsed = opensSurely(text, match.index) && parseAt(text, match.index);
    const isInner =
      match.index !== from && INNER_PREFIX.test(text.slice(Math.max(0, match.index - 80), match.index));
    if (parsed && !isInner && standsAlone(text, parsed) && !isInStrayLine(text, match.index))
      return match.index;
    if (parsed) opening.lastIndex = parsed.end;
  }
  return text.length;
}

/** In JSON Lines a document is a line, and the next line opens another. */
function isJsonLine(text: string, start: number): boolean {
  const end = lineEnd(text, start);
  const next = skipSpace(text, end);
  const nextLine = text.slice(next, lineEnd(text, next)).trimEnd();
  const isOneLine = text[start] !== '[' && skipSpace(text, start + 1) < end;
  return isOneLine && text[next - 1] === '\n' && /^\{\s*"/.test(nextLine) && !nextLine.endsWith('},');
}

function faultAt(text: string, start: number): Fault {
  const outcome = checkGrammar(text, start);
  if (typeof outcome !== 'number') return outcome;
  const offset = skipSpace(text, outcome);
  const isLastComma = text[offset] === ',' && skipSpace(text, offset + 1) === text.length;
  return {
    offset,
    message: isLastComma ? 'A trailing comma follows the document. Remove it.' : HEAD_MISSING,
  };
}

function endOfBroken(text: string, start: number): number {
  return isJsonLine(text, start)
    ? lineEnd(text, start)
    : nextWholeDocument(text, Math.max(start + 1, faultAt(text, start).offset));
}

function brokenDocument(text: string, start: number, end = endOfBroken(text, start)): Broken {
  // Judged without what follows, a document that stops halfway reads as cut short.
  const fault = faultAt(text.slice(start, end), 0);
  return { start, end, fault: { ...fault, offset: start + fault.offset } };
}

function headlessDocument(text: string, start: number): Broken {
  const end = isJsonLine(text, start) ? lineEnd(text, start) : nextWholeDocument(text, start + 1);
  return { start, end, fault: { offset: start, message: HEAD_MISSING } };
}

/** Lines of members that each follow other text. That text differs too much from line to line to be a prefix. */
function unevenlyPrefixed(text: string, start: number): Broken | undefined {
  const hasMember = (at: number): boolean => {
    const line = text.slice(at, lineEnd(text, at));
    return MEMBER.test(line) && !INLINE_OPENING.test(line.slice(0, line.search(MEMBER) + 1));
  };
  let end = lineEnd(text, start);
  if (!hasMember(start) || !hasMember(end + 1)) return undefined;
  // Lines that only open or close brackets stand between the members.
  const goesOn = (at: number): boolean =>
    hasMember(at) || /[{}[\],"]\s*$/.test(text.slice(at, lineEnd(text, at)));
  while (end < text.length && goesOn(end + 1)) end = lineEnd(text, end + 1);
  const offset = start + text.slice(start, end).search(MEMBER);
  return { start, end, isInline: true, fault: { offset, message: UNEVEN_PREFIXES } };
}

/** The document that starts on the line from `at`, if that line is more than text. */
function pieceFrom(text: string, at: number, valuesSoFar: number): Piece | undefined {
  const read = (start: number): Parsed | undefined => {
    const parsed = parseAt(text, start, valuesSoFar);
    return parsed && standsAlone(text, parsed) ? parsed : undefined;
  };
  if (opensSurely(text, at)) return read(at) ?? brokenDocument(text, at);

  const line = text.slice(at, lineEnd(text, at));
  if (INNER_LINE.test(line)) return headlessDocument(text, at);
  const list = line.startsWith('[') && line.trimEnd().endsWith(']') ? read(at) : undefined;
  if (list && skipSpace(text, list.end) >= at + line.length) return list;
  const opening = line.search(INLINE_OPENING);
  if (opening !== -1 && !INNER_PREFIX.test(line.slice(Math.max(0, opening - 80), opening))) {
    const start = at + opening;
    const parsed = read(start);
    if (parsed) return parsed;
    const spansLines =
      /^[\s[{]*$/.test(line.slice(opening)) && text[skipSpace(text, at + line.length)] === '"';
    if (spansLines) return brokenDocument(text, start);
    if (!closesMoreThanItOpens(line) && MEMBER.test(line.slice(opening)))
      return { ...brokenDocument(text, start, at + line.length), isInline: true };
  }
  if (closesMoreThanItOpens(line)) return headlessDocument(text, at);
  const uneven = unevenlyPrefixed(text, at);
  if (uneven || !line.trimEnd().endsWith('}')) return uneven;
  // Scripts print such lines too, so only their keys can tell whether they were reports.
  if (LOOSE_OPENING.test(line)) return { ...brokenDocument(text, at, at + line.length), isInline: true };
  const fault = { offset: at, message: HEAD_MISSING };
  return MEMBER.test(line) ? { start: at, end: at + line.length, fault, isInline: true } : undefined;
}

/** Why text without any document is not JSON. */
function wholeTextFault(text: string): Broken {
  const first = skipSpace(text, 0);
  const whole = (fault: Fault): Broken => ({ start: first, end: text.length, fault });
  if (first === text.length) return whole({ offset: 0, message: 'The input is empty.' });
  const opening = /^(?:\{|\[\s*[-\d"[t{fn][^\]\n]*(?:\]\s*)?$)/.test(text.slice(first, first + 200))
    ? first
    : text.search(/\{\s*["'“\0]|^[ \t]*\{/m);
  if (opening !== -1) return { start: opening, end: text.length, fault: faultAt(text, opening) };
  const member = text.search(MEMBER);
  if (member !== -1) return whole({ offset: member, message: UNEVEN_PREFIXES });
  const telltale = /^[\p{C}\p{Z}]/u.test(text.charAt(first)) && text[first] !== '\x1b';
  return whole({ offset: first, message: (telltale && explainTelltale(text.charAt(first))) || NO_JSON });
}

/** The text's values, if it is nothing but JSON values one after another, such as a number on each line. */
function parseSequence(text: string): Parsed[] | undefined {
  const pieces: Parsed[] = [];
  let values = 0;
  for (let at = skipSpace(text, 0); at < text.length;) {
    const piece = parseAt(text, at, values);
    if (!piece) return undefined;
    if (pieces.push(piece) > LIMITS.documents) throw overLimit('documents');
    values += piece.values ?? 0;
    at = skipSpace(text, piece.end);
  }
  return pieces.length > 0 ? pieces : undefined;
}

/** The JSON documents in a text, whole or broken. What lies between them is surrounding text. */
export function* split(text: string): Generator<Piece> {
  const first = skipSpace(text, 0);
  // Only an object or a list shows by its look that a document starts, so other values need the whole text.
  const sequence = opensSurely(text, first) ? undefined : parseSequence(text);
  if (sequence) return yield* sequence;

  let values = 0;
  let isEmpty = true;
  for (let at = first; at < text.length;) {
    const piece = pieceFrom(text, at, values);
    if (piece) {
      isEmpty = false;
      if ('values' in piece) values += piece.values ?? 0;
      yield piece;
    }
    at = skipSpace(text, piece?.end ?? lineEnd(text, at));
  }
  if (isEmpty) yield wholeTextFault(text);
}
