import { LIMITS } from '../lib/limits.ts';
import { mayHaveLosses } from './parse-losses.ts';
import { overLimit } from './refusal.ts';
import { scan, skipSpace, type Scan } from './scan.ts';
import { explainTelltale, HEAD_MISSING } from './syntax-causes.ts';
import { checkGrammar, type Fault } from './syntax.ts';
import type { Span } from './walk.ts';

export interface Parsed extends Span {
  value: unknown;
  /** How many JSON values it holds, for the limit. */
  values: number;
  mayHaveLosses: boolean;
}

export interface Broken extends Span {
  fault: Fault;
  /** It follows other text on its line, and ends with that line. */
  isInline?: boolean;
}

export type Piece = Parsed | Broken;

/** Opens a document, unlike `[INFO]` or `{main}`, so a fault after it makes a broken document. */
const SURE_OPENING =
  /(?:\[\s*)?\{(?:\s*["“]|[ \t\r]*(?:\n|$)|\w+:.*":.*\}\s*(?:\n|$))|\[[ \t\r]*(?:\n|$)|\[{4}/y;
/** A document after other text on its line, as in `Result: {"…`. */
const INLINE_OPENING = /(?:\[\s*)?\{\s*(?:"|$)/;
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

export function parseAt(text: string, start: number, valuesSoFar = 0): Parsed | undefined {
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

function lineEnd(text: string, from: number): number {
  const end = text.indexOf('\n', from);
  return end === -1 ? text.length : end;
}

function opensSurely(text: string, at: number): boolean {
  SURE_OPENING.lastIndex = at;
  return SURE_OPENING.test(text);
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
    if (parsed && !isInner && standsAlone(text, parsed)) return match.index;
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

/** The document that starts on the line from `at`, if that line is more than text. */
function pieceFrom(text: string, at: number, valuesSoFar: number): Piece | undefined {
  const read = (start: number): Parsed | undefined => {
    const parsed = parseAt(text, start, valuesSoFar);
    return parsed && standsAlone(text, parsed) ? parsed : undefined;
  };
  if (opensSurely(text, at)) return read(at) ?? brokenDocument(text, at);

  const line = text.slice(at, lineEnd(text, at));
  if (INNER_LINE.test(line)) return headlessDocument(text, at);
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
  return closesMoreThanItOpens(line) ? headlessDocument(text, at) : undefined;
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
  if (member !== -1) {
    return whole({
      offset: member,
      message:
        'There is JSON here, but other text stands before each of its lines, as in a quoted mail. Remove that prefix.',
    });
  }
  const telltale = /^[\p{C}\p{Z}]/u.test(text.charAt(first)) && text[first] !== '\x1b';
  const message =
    (telltale && explainTelltale(text.charAt(first))) ||
    'There is no JSON here, only plain text. If this is what bentoo prints, as from “> run.json”, run it ' +
      'again with --export=run.json (--json for overlay validate). For model-eol verify, add --json.';
  return whole({ offset: first, message });
}

/** The JSON documents in a text, whole or broken. What lies between them is surrounding text. */
export function split(text: string): Piece[] {
  const first = skipSpace(text, 0);
  const only = parseAt(text, first);
  if (only && skipSpace(text, only.end) === text.length) return [only];

  const pieces: Piece[] = [];
  let values = 0;
  for (let at = first; at < text.length;) {
    const isRead = at === first && only && opensSurely(text, at) && standsAlone(text, only);
    const piece = isRead ? only : pieceFrom(text, at, values);
    if (piece && pieces.push(piece) > LIMITS.documents) throw overLimit('documents');
    if (piece && 'values' in piece) values += piece.values;
    at = skipSpace(text, piece?.end ?? lineEnd(text, at));
  }
  return pieces.length > 0 ? pieces : [wholeTextFault(text)];
}
