import { findParseLosses, NO_LOSSES, type ParseLosses } from './parse-losses.ts';
import { findSpans, offsetsInLiteral } from './positions.ts';
import { skipSpace } from './scan.ts';
import { parseAt } from './split.ts';
import { checkGrammar } from './syntax.ts';
import { Refusal } from './refusal.ts';
import type { Span } from './walk.ts';
import { childPointer } from '../lib/pointer.ts';
import { asText, isObject, member } from '../lib/json.ts';
import type { Kind } from '../kinds.ts';
import type { Readable } from './documents.ts';
import type { Place } from '../inspection/inspected.ts';

/** What is validated and shown: the document, or the one that it wraps in a string. */
export interface Subject {
  document: Readable;
  text: string;
  span: Span;
  value: unknown;
  losses: ParseLosses;
  wrapper?: {
    pointer: string;
    /** The string literal in the input. */
    literal: Span;
    /** Why the string is not JSON, in which case the wrapper itself is the subject. */
    fault?: string;
  };
  /** Turns an offset in `text` into one in the input. */
  toInput(offset: number): number;
}

function parseBody(body: string): ReturnType<typeof parseAt> | string {
  try {
    const start = skipSpace(body, 0);
    const parsed = parseAt(body, start);
    if (parsed && skipSpace(body, parsed.end) === body.length) return parsed;
    const fault = checkGrammar(body, start);
    return typeof fault === 'number' ? 'Other text follows it.' : fault.message;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

export function toSubject(document: Readable, kind: Kind | undefined): Subject {
  const { source, span, value, losses } = document;
  const whole: Subject = { document, text: source.json, span, value, losses, toInput: (offset) => offset };
  const key = isObject(value) ? kind?.validator.wrapperKey?.(value) : undefined;
  if (key === undefined) return whole;

  const pointer = childPointer('', key);
  const literal = findSpans(source.json, span, [pointer]).get(pointer) ?? span;
  const text = asText(member(value, key));
  const parsed = parseBody(text);
  if (typeof parsed !== 'object') return { ...whole, wrapper: { pointer, literal, fault: parsed } };
  return {
    document,
    text,
    span: parsed,
    value: parsed.value,
    losses: parsed.mayHaveLosses ? findParseLosses(text, parsed) : NO_LOSSES,
    wrapper: { pointer, literal },
    toInput: offsetsInLiteral(source.json, literal),
  };
}

export function isUnwrapped(subject: Subject): boolean {
  return subject.wrapper !== undefined && subject.wrapper.fault === undefined;
}

/** The place of a span of the input. */
export function placeOf({ source }: Pick<Readable, 'source'>, { start, end }: Span): Place {
  return { ...source.lines.positionAt(start), offset: start, end: source.lines.positionAt(end) };
}

export function spanInInput(subject: Subject, { start, end }: Span): Span {
  return { start: subject.toInput(start), end: subject.toInput(end) };
}

/** Finds many pointers in one pass. One that is not in the document gets its nearest ancestor. */
export function locator(
  subject: Subject,
  pointers: Iterable<string>,
): (pointer: string) => { pointer: string; span: Span } {
  const spans = findSpans(subject.text, subject.span, pointers);
  return (wanted) => {
    let pointer = wanted;
    while (!spans.has(pointer)) pointer = pointer.slice(0, pointer.lastIndexOf('/'));
    return { pointer, span: spanInInput(subject, spans.get(pointer) ?? subject.span) };
  };
}
