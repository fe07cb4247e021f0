import type { Bytes, FileData } from '../lib/bytes.ts';
import { isList } from '../lib/json.ts';
import { LIMITS } from '../lib/limits.ts';
import type { Span } from '../lib/span.ts';
import type { Quota } from './quota.ts';
import { readBytes, decompress } from './bytes.ts';
import { blankLinePrefixes } from './line-prefixes.ts';
import { addUnreadXml, holdsReport, isSurelyReport, dropLogText, type Recogniser } from './log-text.ts';
import { mayHoldXml, type OtherSyntax } from './other-syntax.ts';
import { findParseLosses, NO_LOSSES, type ParseLosses } from './parse-losses.ts';
import { limitError, InputError } from './input-error.ts';
import { makeReleasable } from './rereading.ts';
import { skipSpace } from './scan.ts';
import { sliceWithoutPrefixes, toSource, type Source } from './source.ts';
import { parseWhole, splitDocuments, type BrokenPiece, type ParsedPiece, type Piece } from './split.ts';
import { readChildren } from './walk.ts';
import { markAsUtf8 } from '../lib/xml-encoding.ts';

// Reads one input into documents: decompresses it, decodes it, and splits the text into JSON values.

/** Where a document is in its input. */
interface Located {
  source: Source;
  span: Span;
  /** True if the input has nothing else but white space. */
  isWholeInput: boolean;
}

export interface ReadableDocument extends Located {
  isReadable: true;
  value: unknown;
  losses: ParseLosses;
  /** The first span of the input that belongs to no document, such as a line of a log. */
  surrounding: Span | undefined;
  /** True if the document is an item of a top-level list of reports. */
  isListItem: boolean;
  /** Set if the text is not JSON, such as XML. */
  syntax: OtherSyntax | undefined;
}

export interface UnreadableDocument {
  isReadable: false;
  rule: InputError['rule'];
  message: string;
  /** Absent if the input was rejected before it was decoded. */
  source?: Source;
  /** The span with the syntax error. Absent if the whole input was rejected. */
  broken?: Located & { piece: BrokenPiece };
}

export type ParsedDocument = ReadableDocument | UnreadableDocument;

/** Splits a list into one document for each item, if any item is a report. */
function splitReportList(text: string, piece: ParsedPiece, recogniser: Recogniser): ParsedPiece[] {
  const { value } = piece;
  if (piece.syntax || !isList(value) || !isSurelyReport(value, recogniser)) return [piece];
  if (value.length > LIMITS.documents) throw limitError('documents');
  const { children } = readChildren(text, piece.start);
  return children.map(({ start, end }, index) => ({ ...piece, start, end, value: value[index] }));
}

/** Finds the first text that belongs to no document: between documents, or else a prefix or a log line inside one. */
function findSurroundingText({ text, json }: Source, pieces: readonly Piece[]): Span | undefined {
  let start = skipSpace(text, 0);
  for (const piece of pieces) {
    if (start < piece.start) break;
    start = skipSpace(text, piece.end);
  }
  if (start === text.length) {
    if (json === text) return undefined;
    for (start = 0; json[start] === text[start];) start++;
  }
  return { start, end: start + text.slice(start, start + 200).search(/[\r\n{[]|$/) };
}

/** The readers of other syntaxes. Each is loaded only for a text that may need it. */
interface Readers {
  xml?: typeof import('./xml/split.ts');
  lines?: typeof import('./json-lines.ts');
}

/** One unreadable piece for a text that is a report in a format that is not read. */
function findUnreadReport(text: string, recogniser: Recogniser, xmlPieces?: Piece[]): Piece[] | undefined {
  const message = recogniser.describeUnreadText(text);
  if (!message) return undefined;
  const start = skipSpace(text, 0);
  const syntax = xmlPieces?.[0]?.syntax;
  const is = syntax && 'other format';
  return [{ start, end: text.length, fault: { offset: start, message }, syntax, is, isUnreadReport: true }];
}

function splitInput(decoded: Source, recogniser: Recogniser, { xml, lines }: Readers): ParsedDocument[] {
  // Nearly every input is one JSON value, so try that before searching its lines for prefixes and log text.
  const onlyValue = xml ? undefined : parseWhole(decoded.text);
  if (onlyValue) return toDocuments(decoded, [onlyValue], recogniser);

  const xmlPieces = xml?.splitXml(decoded.text, recogniser);
  const source = xmlPieces ? decoded : { ...decoded, json: blankLinePrefixes(decoded.text) };
  const splitJson = (text: string, hadReport = false): Piece[] =>
    xmlPieces ??
    addUnreadXml(text, dropLogText(text, splitDocuments(text), recogniser, hadReport), recogniser);

  const report = lines?.findLineReport(source.json, xmlPieces ?? [], recogniser.lineFormats);
  if (report) {
    // The report's lines may stand between other documents, so each side gets a text without the other.
    const found = report.otherText === undefined ? [] : splitJson(report.otherText, true);
    const { damaged } = report;
    const isLost = damaged && !found.some(({ start, end }) => start < damaged.end && damaged.start < end);
    const pieces = isLost ? [...found, damaged].toSorted((a, b) => a.start - b.start) : found;
    const others = toDocuments(
      { ...source, json: report.otherText ?? source.json },
      pieces,
      recogniser,
      true,
    );
    return [...toDocuments({ ...source, json: report.ownText }, [report.piece], recogniser), ...others];
  }
  const pieces = splitJson(source.json);
  const unread = pieces.some((piece) => holdsReport(piece, recogniser))
    ? undefined
    : findUnreadReport(decoded.text, recogniser, xmlPieces);
  return toDocuments(unread ? decoded : source, unread ?? pieces, recogniser);
}

/** @param isShared true if the input has another document beside these pieces */
function toDocuments(
  source: Source,
  pieces: readonly Piece[],
  recogniser: Recogniser,
  isShared = false,
): ParsedDocument[] {
  const text = source.json;
  const surrounding = findSurroundingText(source, pieces);
  const parts = pieces.flatMap((piece): Piece[] =>
    'fault' in piece ? [piece] : splitReportList(text, piece, recogniser),
  );
  if (parts.length > LIMITS.documents) throw limitError('documents');

  const topLevelPieces = new Set(pieces);
  return parts.map((part) => {
    const span = { start: part.start, end: part.end };
    if ('fault' in part) {
      const broken = { source, span, isWholeInput: parts.length === 1 && !isShared, piece: part };
      return { isReadable: false, rule: 'json/syntax', message: part.fault.message, source, broken };
    }
    return {
      isReadable: true,
      source,
      span,
      isWholeInput: parts.length === 1 && part.start === pieces[0]?.start && !surrounding,
      value: part.value,
      losses: part.mayHaveLosses ? findParseLosses(text, span) : NO_LOSSES,
      surrounding,
      isListItem: !topLevelPieces.has(part),
      syntax: part.syntax,
    };
  });
}

export interface ParsedInput {
  /** There is always at least one document, though it may be unreadable. */
  documents: ParsedDocument[];
  /** The bytes as they are stored, before any gunzip. They are absent if they could not be read. */
  stored?: Bytes;
  /** Frees the text and the parsed values. They are parsed again when they are next needed. */
  release?: () => void;
}

/** Smaller documents cost less to keep than to read again. */
const MIN_RELEASED_SIZE = 4096;

const readAgain = (bytes: Bytes, recogniser: Recogniser, readers: Readers) => () =>
  splitInput(toSource(bytes), recogniser, readers).filter((document) => document.isReadable);

function readSource(source: Source, recogniser: Recogniser, readers: Readers): ParsedInput {
  const { bytes } = source;
  const documents = splitInput(source, recogniser, readers);
  const isSmall = bytes.length < MIN_RELEASED_SIZE * documents.length;
  if (isSmall || !documents.every((document) => document.isReadable)) return { documents };
  return makeReleasable(documents, bytes, readAgain(bytes, recogniser, readers));
}

export async function readInput(
  content: FileData,
  recogniser: Recogniser,
  quota?: Quota,
): Promise<ParsedInput> {
  let stored: Bytes | undefined;
  let source: Source | undefined;
  try {
    stored = await readBytes(content);
    source = toSource(await decompress(stored, quota));
    const { text } = source;
    const xml = mayHoldXml(text) ? await import('./xml/split.ts') : undefined;
    const mayHoldEvents = recogniser.lineFormats.some(({ eventMark }) => eventMark.test(text));
    const lines = mayHoldEvents ? await import('./json-lines.ts') : undefined;
    return { stored, ...readSource(source, recogniser, { xml, lines }) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { stored, documents: [{ isReadable: false, rule: error.rule, message: error.message, source }] };
  }
}

/** Where a document is in its input, unless the whole input was rejected. */
export function getLocation(document: ParsedDocument): Located | undefined {
  return document.isReadable ? document : document.broken;
}

/** A document's exact bytes. If the input holds anything else, only the document's own text is encoded. */
export function getDocumentBytes({ source, span, isWholeInput }: Located): Bytes {
  return isWholeInput
    ? source.bytes
    : new TextEncoder().encode(markAsUtf8(sliceWithoutPrefixes(source, span)));
}

export function getDocumentText({ source, span, isWholeInput }: Located): string {
  return isWholeInput ? source.text : sliceWithoutPrefixes(source, span);
}
