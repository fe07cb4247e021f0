import type { Bytes, FileData } from '../lib/bytes.ts';
import { isList } from '../lib/json.ts';
import { LIMITS } from '../lib/limits.ts';
import type { Span } from '../lib/span.ts';
import type { Allowance } from './allowance.ts';
import { readStored, unpack } from './bytes.ts';
import { blankLinePrefixes } from './line-prefixes.ts';
import { isSurelyReport, withoutLogText, type Recogniser } from './log-text.ts';
import { mayHoldXml, type OtherSyntax } from './other-syntax.ts';
import { findParseLosses, NO_LOSSES, type ParseLosses } from './parse-losses.ts';
import { overLimit, Refusal } from './refusal.ts';
import { Rereader } from './rereading.ts';
import { skipSpace } from './scan.ts';
import { textOf, toSource, type Source } from './source.ts';
import { parseWhole, split, type Broken, type Parsed, type Piece } from './split.ts';
import { readChildren } from './walk.ts';

/** Where a document stands in its input. */
interface Located {
  source: Source;
  span: Span;
  /** Whether nothing but white space stands around it. */
  isWholeInput: boolean;
}

export interface ReadableDocument extends Located {
  isReadable: true;
  value: unknown;
  losses: ParseLosses;
  /** The first stretch of text in the input that is part of no document. */
  surrounding: Span | undefined;
  /** Whether it is an item of a list of reports. */
  isListItem: boolean;
  syntax: OtherSyntax | undefined;
}

export interface UnreadableDocument {
  isReadable: false;
  rule: Refusal['rule'];
  message: string;
  /** The source is absent when the input was refused before it became text. */
  source?: Source;
  /** The broken part is absent when the input was refused whole. */
  broken?: Located & { piece: Broken };
}

export type ParsedDocument = ReadableDocument | UnreadableDocument;

/** An array is a batch of documents when any of its items is a report. */
function unbatch(text: string, piece: Parsed, recogniser: Recogniser): Parsed[] {
  const { value } = piece;
  if (!isList(value) || !isSurelyReport(value, recogniser)) return [piece];
  if (value.length > LIMITS.documents) throw overLimit('documents');
  return readChildren(text, piece.start).children.map(({ start, end }, index) => ({
    ...piece,
    start,
    end,
    value: value[index],
  }));
}

/** The first text that is part of no document: around them, or else a prefix or a log's line inside one. */
function firstSurrounding({ text, json }: Source, pieces: readonly Piece[]): Span | undefined {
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
  // Nearly every input is one JSON value, which is then read without a look at its lines.
  const onlyValue = splitXml ? undefined : parseWhole(decoded.text);
  const whole = onlyValue ? [onlyValue] : splitXml?.(decoded.text, recogniser);
  const source = whole ? decoded : { ...decoded, json: blankLinePrefixes(decoded.text) };
  const text = source.json;
  const pieces = whole ?? withoutLogText(text, split(text), recogniser);
  const surrounding = firstSurrounding(source, pieces);
  const parts = pieces.flatMap((piece): Piece[] =>
    'fault' in piece ? [piece] : unbatch(text, piece, recogniser),
  );
  if (parts.length > LIMITS.documents) throw overLimit('documents');

  const ofTheirOwn = new Set(pieces);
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
      isListItem: !ofTheirOwn.has(part),
      syntax: part.syntax,
    };
  });
}

/** What reading one input gave. */
export interface ParsedInput {
  /** There is always at least one document, though it may be unreadable. */
  documents: ParsedDocument[];
  /** The bytes as they are stored, before any gunzip. They are absent if they could not be read. */
  stored?: Bytes;
  /** Lets go of the text and the values, which are then made again whenever they are needed. */
  release?: () => void;
}

/** Smaller documents cost less to keep than to read again. */
const LEAST_RELEASED_SIZE = 4096;

const readAgain = (bytes: Bytes, recogniser: Recogniser, splitXml?: SplitXml) => () =>
  toDocuments(toSource(bytes), recogniser, splitXml).filter((document) => document.isReadable);

function readSource(source: Source, recogniser: Recogniser, splitXml?: SplitXml): ParsedInput {
  const { bytes } = source;
  const documents = toDocuments(source, recogniser, splitXml);
  if (
    bytes.length < LEAST_RELEASED_SIZE * documents.length ||
    !documents.every((document) => document.isReadable)
  )
    return { documents };
  const rereader = new Rereader(documents, bytes, readAgain(bytes, recogniser, splitXml));
  return { documents: rereader.documents, release: rereader.release.bind(rereader) };
}

export async function readInput(
  content: FileData,
  recogniser: Recogniser,
  allowance?: Allowance,
): Promise<ParsedInput> {
  let stored: Bytes | undefined;
  let source: Source | undefined;
  try {
    stored = await readStored(content);
    source = toSource(await unpack(stored, allowance));
    const xml = mayHoldXml(source.text) ? await import('./xml/split.ts') : undefined;
    return { stored, ...readSource(source, recogniser, xml?.splitXml) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { stored, documents: [{ isReadable: false, rule: error.rule, message: error.message, source }] };
  }
}

export function locatedPart(document: ParsedDocument): Located | undefined {
  return document.isReadable ? document : document.broken;
}

/** A document's exact bytes: the whole input's, unless other text or documents stood around it. */
export function documentBytes({ source, span, isWholeInput }: Located): Bytes {
  return isWholeInput ? source.bytes : new TextEncoder().encode(textOf(source, span));
}

export function documentText({ source, span, isWholeInput }: Located): string {
  return isWholeInput ? source.text : textOf(source, span);
}
