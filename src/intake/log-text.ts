import { asList, asObject, isList, presentKeys } from '../lib/json.ts';
import { LIMITS } from '../lib/limits.ts';
import { countWhere } from '../lib/lists.ts';
import { isSure, type Match } from '../model/kind.ts';
import { limitError } from './input-error.ts';
import { MEMBER, type BrokenPiece, type Piece } from './split.ts';
import { ENTRY_KEYS, LEVEL_KEYS } from './stray-lines.ts';

// Tells the reports in a CI log from the log's own text, which may have JSON lines and brackets too.

/** Tells the lines of a format whose report is a whole file of JSON Lines. */
export interface LineFormat {
  /** Found in the text of every event, so that other lines and files need not be parsed. */
  eventMark: RegExp;
  /** Found in the text of an event that states a failure. A line that has it is never set aside as a log's. */
  failureMark: RegExp;
  isEvent(value: unknown): boolean;
  /** True for a line of plain text that belongs to the report. Any other is set aside. */
  keepsText(line: string): boolean;
}

/** What the intake needs to know about the kinds to tell reports from other text. */
export interface Recogniser {
  match: (value: unknown) => Match | undefined;
  /** The keys that reports typically have. */
  reportKeys: readonly string[];
  lineFormats: readonly LineFormat[];
  /** Names a report in a format that is not read, and says how to get one that is. */
  describeUnreadText: (text: string) => string | undefined;
  describeUnreadJson: (value: unknown) => string | undefined;
}

/** The very start of a document, or its last few closing lines. */
const DOCUMENT_EDGE = /^[[{\s]+(?:"|$)|^[}\]],?\s+[}\]]/;

/** True for a report, or a list with a report in it. A partial match is only a guess, so it does not count. */
export function isSurelyReport(value: unknown, { match }: Recogniser): boolean {
  return (isList(value) ? value : [value]).some((item) => isSure(match(item)));
}

/** True also for a report that is itself a list, as Cucumber's is. */
export const holdsReport = (piece: Piece, recogniser: Recogniser): boolean =>
  'value' in piece && (isSure(recogniser.match(piece.value)) || isSurelyReport(piece.value, recogniser));

/** True if a text has at least two typical report keys, at any depth and however they are quoted or capitalised. */
export function hasReportKeys(text: string, { reportKeys }: Recogniser): boolean {
  return (
    countWhere([...new Set(reportKeys)], (key) => new RegExp(`\\b${key}["']?\\s*:`, 'i').test(text)) >= 2
  );
}

/** True for a one-line JSON value that is a log entry, and not a damaged report. */
function isJsonLogLine(text: string, value: unknown, recogniser: Recogniser): boolean {
  if (text.includes('\n')) return false;
  const has = (keys: readonly string[]): boolean => presentKeys(asObject(value), keys).length > 0;
  // Dropping a report would hide its problems, so a partial match must have both a log level and a message or time.
  if (recogniser.match(value) || asList(value).some(recogniser.match))
    return has(LEVEL_KEYS) && has(ENTRY_KEYS);
  return (
    has(LEVEL_KEYS) || has(ENTRY_KEYS) || !(has(recogniser.reportKeys) || hasReportKeys(text, recogniser))
  );
}

/** True if a broken piece is only a bracket in a log. Part of a real document has keys, or is its start or end. */
function isStrayBracket(text: string, { isInline }: BrokenPiece, recogniser: Recogniser): boolean {
  if (hasReportKeys(text, recogniser)) return false;
  if (isInline) return !recogniser.reportKeys.some((key) => text.includes(`"${key}"`) && MEMBER.test(text));
  return !MEMBER.test(text) && !DOCUMENT_EDGE.test(text);
}

/** The start or end of an element, as a report's root is written. */
const XML_TAG = /<([\w-]+)\s+[\w:-]+=|<\/([\w-]+)>/g;
const XML_IN_LOG =
  'A report in XML stands among these lines, and is not read. Open the file that the runner wrote.';

/** Adds a broken piece if the text between the pieces has a report in XML, which may hold a failure. */
export function addUnreadXml(text: string, pieces: Piece[], recogniser: Recogniser): Piece[] {
  const tags = new Set<string>();
  for (let next = 0; next <= pieces.length; next++) {
    const from = pieces[next - 1]?.end ?? 0;
    for (const match of text.slice(from, pieces[next]?.start).matchAll(XML_TAG)) {
      const [tag, start] = [match[1] ?? match[2] ?? '', from + match.index];
      if (!tags.has(tag) && isSurelyReport({ '#tag': tag }, recogniser)) {
        const fault = { offset: start, message: XML_IN_LOG };
        return pieces.toSpliced(next, 0, { start, end: start + match[0].length, fault });
      }
      tags.add(tag);
    }
  }
  return pieces;
}

/**
 * Drops the pieces that are log text. If the text holds no report, all pieces are kept.
 * @param hadReport true if a report was already taken out of the text
 */
export function dropLogText(
  text: string,
  pieces: Iterable<Piece>,
  recogniser: Recogniser,
  hadReport = false,
): Piece[] {
  const all: Piece[] = [];
  const kept: Piece[] = [];
  let hasReport = hadReport;
  for (const piece of pieces) {
    const pieceText = text.slice(piece.start, piece.end);
    const isReport = holdsReport(piece, recogniser);
    const isLogText =
      'fault' in piece
        ? isStrayBracket(pieceText, piece, recogniser)
        : !isReport && isJsonLogLine(pieceText, piece.value, recogniser);
    hasReport ||= isReport;
    if (!isLogText && kept.push(piece) > LIMITS.documents) throw limitError('documents');
    // Log lines count toward the limit only if no report follows them.
    if (!hasReport && all.length <= LIMITS.documents) all.push(piece);
  }
  return hasReport ? kept : all;
}
