import { LIMITS } from '../limits.ts';
import { mayBeOdd } from './oddities.ts';
import { overLimit } from './refusal.ts';
import { scan, skipSpace } from './scan.ts';
import { explainTelltale, HEAD_MISSING } from './syntax-causes.ts';
import { checkGrammar, type Fault } from './syntax.ts';
import type { Span } from './walk.ts';

export interface Parsed extends Span {
  value: unknown;
  /** How many JSON values it holds, for the limit. */
  values: number;
  mayBeOdd: boolean;
}

export interface Broken extends Span {
  fault: Fault;
}

export type Piece = Parsed | Broken;

/** Opens a document beyond doubt, so a fault after it is a broken document and never log text. */
const SURE_OPENING = /\{\s*["'“]|\{[ \t\r]*(?:\n|$)|\[\s*\{|\[[ \t\r]*(?:\n|$)/y;
/** A document after other text on its line, as in `Result: {"…`. */
const INLINE_OPENING = /(?:\[\s*)?\{\s*(?:"|$)/;
/** A line from inside a document: a member, or closing brackets alone. */
const INNER_LINE = /^(?:"[^"]*"\s*:\s*(?:["{[\d-]|true|false|null)|[}\]][\s}\],]*$)/;
/** What precedes a value inside a document. */
const INNER_PREFIX = /(?:"\s*:|[}\]"]\s*,|\[)\s*$/;

export function parseAt(text: string, start: number, valuesSoFar = 0): Parsed | undefined {
  const scanned = scan(text, start);
  if (valuesSoFar + scanned.values > LIMITS.values) throw overLimit('values');
  if (scanned.end === -1) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text.slice(start, scanned.end));
  } catch {
    return undefined;
  }
  return { start, end: scanned.end, value, values: scanned.values, mayBeOdd: mayBeOdd(scanned, value) };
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
  return !/^(?:[}\]]|,\s*(?:["{[\d]|$))/.test(text.slice(next, next + 80));
}

function closesMoreThanItOpens(line: string): boolean {
  return (
    /[}\]]\s*$/.test(line) && line.includes('"') && line.split(/[}\]]/).length > line.split(/[{[]/).length
  );
}

/** Where the next document starts after a broken one: at the margin, and whole. */
function nextWholeDocument(text: string, from: number): number {
  const opening = /^[{[]/gm;
  opening.lastIndex = from;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const parsed = opensSurely(text, match.index) && parseAt(text, match.index);
    if (parsed && standsAlone(text, parsed)) return match.index;
    if (parsed) opening.lastIndex = parsed.end;
  }
  return text.length;
}

/** In JSON Lines a document is a line, and the next line opens another. */
function isJsonLine(text: string, start: number): boolean {
  const end = lineEnd(text, start);
  const next = skipSpace(text, end);
  const nextLine = text.slice(next, lineEnd(text, next)).trimEnd();
  return skipSpace(text, start + 1) < end && text[next - 1] === '\n' && /^\{\s*".*[^,]$/s.test(nextLine);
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

function brokenDocument(text: string, start: number): Broken {
  const end = isJsonLine(text, start)
    ? lineEnd(text, start)
    : nextWholeDocument(text, Math.max(start + 1, faultAt(text, start).offset));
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
    : text.search(/\{\s*["'“\0]|^\s*\{/m);
  if (opening !== -1) return { start: opening, end: text.length, fault: faultAt(text, opening) };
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
