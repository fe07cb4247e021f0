import type { Bytes, FileData } from '../lib/bytes.ts';
import { isList } from '../lib/json.ts';
import { LIMITS } from '../lib/limits.ts';
import type { Span } from '../lib/span.ts';
import type { Quota } from './quota.ts';
import { readBytes, decompress } from './bytes.ts';
import { blankLinePrefixes } from './line-prefixes.ts';
import { isSurelyReport, dropLogText, type Recogniser } from './log-text.ts';
import { mayHoldXml, type OtherSyntax } from './other-syntax.ts';
import { findParseLosses, NO_LOSSES, type ParseLosses } from './parse-losses.ts';
import { limitError, InputError } from './input-error.ts';
import { Rereader } from './rereading.ts';
import { skipSpace } from './scan.ts';
import { sliceWithoutPrefixes, toSource, type Source } from './source.ts';
import { parseWhole, splitDocuments, type BrokenPiece, type ParsedPiece, type Piece } from './split.ts';
import { readChildren } from './walk.ts';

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
  if (!isList(value) || !isSurelyReport(value, recogniser)) return [piece];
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

type SplitXml = (text: string, recogniser: Recogniser) => Piece[] | undefined;

function toDocuments(decoded: Source, recogniser: Recogniser, splitXml?: SplitXml): ParsedDocument[] {
  // Nearly every input is one JSON value, so try that before searching its lines for prefixes and log text.
  const onlyValue = splitXml ? undefined : parseWhole(decoded.text);
  const whole = onlyValue ? [onlyValue] : splitXml?.(decoded.text, recogniser);
  const source = whole ? decoded : { ...decoded, json: blankLinePrefixes(decoded.text) };
  const text = source.json;
  const pieces = whole ?? dropLogText(text, splitDocuments(text), recogniser);
  const surrounding = findSurroundingText(source, pieces);
  const parts = pieces.flatMap((piece): Piece[] =>
    'fault' in piece ? [piece] : splitReportList(text, piece, recogniser),
  );
  if (parts.length > LIMITS.documents) throw limitError('documents');

  const topLevelPieces = new Set(pieces);
  return parts.map((part) => {
    const span = { start: part.start, end: part.end };
    if ('fault' in part) {
      const broken = { source, span, isWholeInput: parts.length === 1, piece: part };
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

const readAgain = (bytes: Bytes, recogniser: Recogniser, splitXml?: SplitXml) => () =>
  toDocuments(toSource(bytes), recogniser, splitXml).filter((document) => document.isReadable);

function readSource(source: Source, recogniser: Recogniser, splitXml?: SplitXml): ParsedInput {
  const { bytes } = source;
  const documents = toDocuments(source, recogniser, splitXml);
  const isSmall = bytes.length < MIN_RELEASED_SIZE * documents.length;
  if (isSmall || !documents.every((document) => document.isReadable)) return { documents };
  const rereader = new Rereader(documents, bytes, readAgain(bytes, recogniser, splitXml));
  return { documents: rereader.documents, release: rereader.release.bind(rereader) };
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
    const xml = mayHoldXml(source.text) ? await import('./xml/split.ts') : undefined;
    return { stored, ...readSource(source, recogniser, xml?.splitXml) };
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
  return isWholeInput ? source.bytes : new TextEncoder().encode(sliceWithoutPrefixes(source, span));
}

export function getDocumentText({ source, span, isWholeInput }: Located): string {
  return isWholeInput ? source.text : sliceWithoutPrefixes(source, span);
}
