import { findOddities, NO_ODDITIES, type Oddities } from '../intake/oddities.ts';
import { findSpans, offsetsInLiteral } from '../intake/positions.ts';
import { skipSpace } from '../intake/scan.ts';
import { parseAt } from '../intake/split.ts';
import { checkGrammar } from '../intake/syntax.ts';
import { Refusal } from '../intake/refusal.ts';
import type { Span } from '../intake/walk.ts';
import { childPointer } from '../json/pointer.ts';
import { asText, isObject, member } from '../json/value.ts';
import type { Kind } from '../kinds.ts';
import type { Readable } from './documents.ts';
import type { Place } from './model.ts';

/** What is validated and shown: the document, or the one that it wraps in a string. */
export interface Subject {
  document: Readable;
  text: string;
  span: Span;
  value: unknown;
  oddities: Oddities;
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
  const { source, span, value, oddities } = document;
  const whole: Subject = { document, text: source.json, span, value, oddities, toInput: (offset) => offset };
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
    oddities: parsed.mayBeOdd ? findOddities(text, parsed) : NO_ODDITIES,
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
