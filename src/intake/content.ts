import { asText, getMember } from '../lib/json.ts';
import { childPointer, parentPointer } from '../lib/pointer.ts';
import type { Span } from '../lib/span.ts';
import type { ReadableDocument } from './documents.ts';
import { findParseLosses, NO_LOSSES, type ParseLosses } from './parse-losses.ts';
import { findSpans, createLiteralOffsetMap } from './positions.ts';
import { InputError } from './input-error.ts';
import { parseWhole, type ParsedPiece } from './split.ts';
import { checkGrammar } from './syntax.ts';

/** A JSON value with the text that it was parsed from. */
export interface JsonText {
  text: string;
  span: Span;
  value: unknown;
  losses: ParseLosses;
}

/** The JSON that is checked and shown: the whole document, or the JSON in a string of a wrapper (a signed review). */
export interface Content extends JsonText {
  document: ReadableDocument;
  wrapper?: {
    /** The pointer of the string in the wrapper. */
    pointer: string;
    /** Why the string is not JSON, in which case the wrapper itself is the content. */
    fault?: string;
  };
  /** Converts an offset in `text` to an offset in the input file. */
  toInput(offset: number): number;
}

/** Parses the JSON inside a wrapper's string. If it is not exactly one JSON value, returns the reason. */
function parseBody(body: string): ParsedPiece | string {
  try {
    const parsed = parseWhole(body);
    if (parsed) return parsed;
    const fault = checkGrammar(body, 0);
    return typeof fault === 'number' ? 'Other text follows it.' : fault.message;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

/** A whole document as content. Its text and value are getters, so the document can free them. */
function toWholeContent(document: ReadableDocument, wrapper?: Content['wrapper']): Content {
  return {
    document,
    wrapper,
    span: document.span,
    losses: document.losses,
    get text() {
      return document.source.json;
    },
    get value() {
      return document.value;
    },
    toInput: (offset) => offset,
  };
}

/** @param wrapperKey the key whose string holds the real document, if `document` is a wrapper */
export function toContent(document: ReadableDocument, wrapperKey?: string): Content {
  if (wrapperKey === undefined) return toWholeContent(document);

  const { source, span, value } = document;
  const pointer = childPointer('', wrapperKey);
  const text = asText(getMember(value, wrapperKey));
  const parsed = parseBody(text);
  if (typeof parsed === 'string') return toWholeContent(document, { pointer, fault: parsed });
  return {
    document,
    text,
    span: parsed,
    value: parsed.value,
    losses: parsed.mayHaveLosses ? findParseLosses(text, parsed) : NO_LOSSES,
    wrapper: { pointer },
    toInput: createLiteralOffsetMap(
      source.json,
      findSpans(source.json, span, [pointer]).get(pointer) ?? span,
    ),
  };
}

/** True if the content was parsed from a wrapper's string. */
export function isUnwrapped({ wrapper }: Content): boolean {
  return wrapper !== undefined && wrapper.fault === undefined;
}

export function toInputSpan(content: Content, { start, end }: Span): Span {
  return { start: content.toInput(start), end: content.toInput(end) };
}

/** Finds many pointers in one pass, and returns their look-up. A missing pointer gets its nearest ancestor. */
export function createLocator(
  content: Content,
  pointers: Iterable<string>,
): (pointer: string) => { pointer: string; span: Span } {
  const spans = (content.document.syntax?.findSpans ?? findSpans)(content.text, content.span, pointers);
  return (wanted) => {
    let pointer = wanted;
    while (!spans.has(pointer)) pointer = parentPointer(pointer);
    return { pointer, span: toInputSpan(content, spans.get(pointer) ?? content.span) };
  };
}
