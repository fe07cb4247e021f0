import { readBytes, type Bytes } from './bytes.ts';
import { findParseLosses, NO_LOSSES, type ParseLosses } from './parse-losses.ts';
import { overLimit, Refusal } from './refusal.ts';
import { skipSpace } from './scan.ts';
import { textOf, toSource, type Source } from './source.ts';
import { split, type Broken, type Parsed, type Piece } from './split.ts';
import { readChildren, type Span } from './walk.ts';
import { isList } from '../lib/json.ts';
import type { Kind } from '../kinds.ts';
import { LIMITS } from '../lib/limits.ts';
import { detect } from '../inspection/detect.ts';
import { withoutLogText } from './log-text.ts';

interface Located {
  source: Source;
  span: Span;
  /** Nothing but white space stands around it. */
  isWholeInput: boolean;
}

export interface Readable extends Located {
  isReadable: true;
  value: unknown;
  kind: Kind | undefined;
  losses: ParseLosses;
  /** The first stretch of text in the input that is part of no document. */
  surrounding: Span | undefined;
}

export interface Unreadable {
  isReadable: false;
  rule: Refusal['rule'];
  message: string;
  /** Absent when the input was refused before it became text. */
  source?: Source;
  /** Absent when the input was refused whole. */
  broken?: Located & { piece: Broken };
}

export type Document = Readable | Unreadable;

type Detected = Parsed & { kind: Kind | undefined };

/** An array is a batch when any element is a report. */
function unbatch(text: string, piece: Parsed): Detected[] {
  const { value } = piece;
  if (!isList(value) || !value.some(detect)) return [{ ...piece, kind: detect(value) }];
  if (value.length > LIMITS.documents) throw overLimit('documents');
  return readChildren(text, piece.start).children.map(({ start, end }, index) => ({
    ...piece,
    start,
    end,
    value: value[index],
    kind: detect(value[index]),
  }));
}

function firstSurrounding(source: Source, pieces: readonly Piece[]): Span | undefined {
  const { text } = source;
  let start = skipSpace(text, 0);
  for (const piece of pieces) {
    if (start < piece.start) break;
    start = skipSpace(text, piece.end);
  }
  if (start === text.length) return undefined;
  return { start, end: start + text.slice(start, start + 200).search(/[\r\n{[]|$/) };
}

function toDocuments(source: Source): Document[] {
  const text = source.json;
  const pieces = withoutLogText(text, split(text));
  const surrounding = firstSurrounding(source, pieces);
  const parts = pieces.flatMap((piece): (Broken | Detected)[] =>
    'fault' in piece ? [piece] : unbatch(text, piece),
  );
  if (parts.length > LIMITS.documents) throw overLimit('documents');

  return parts.map((part) => {
    const span = { start: part.start, end: part.end };
    const isWholeInput = parts.length === 1 && part.start === pieces[0]?.start && !surrounding;
    if ('fault' in part) {
      const broken = { source, span, isWholeInput: parts.length === 1, piece: part };
      return { isReadable: false, rule: 'json/syntax', message: part.fault.message, source, broken };
    }
    const losses = part.mayHaveLosses ? findParseLosses(text, span) : NO_LOSSES;
    return {
      isReadable: true,
      source,
      span,
      isWholeInput,
      value: part.value,
      kind: part.kind,
      losses,
      surrounding,
    };
  });
}

/** Always at least one document, though it may be unreadable. */
export async function readDocuments(content: Blob): Promise<Document[]> {
  let source: Source | undefined;
  try {
    source = toSource(await readBytes(content));
    return toDocuments(source);
  } catch (error) {
    if (error instanceof Refusal)
      return [{ isReadable: false, rule: error.rule, message: error.message, source }];
    throw error;
  }
}

export function locatedPart(document: Document): Located | undefined {
  return document.isReadable ? document : document.broken;
}

/** A document's own bytes: the whole input's, unless other text or documents stood around it. */
export function ownBytes({ source, span, isWholeInput }: Located): Bytes {
  return isWholeInput ? source.bytes : new TextEncoder().encode(textOf(source, span));
}
