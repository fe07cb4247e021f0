import { asList, asText, isObject, type JsonObject } from '../lib/json.ts';
import { LIMITS } from '../lib/limits.ts';
import { groupBy } from '../lib/lists.ts';
import { toPath, toPointer } from '../lib/pointer.ts';
import { applyEdits, type Span } from '../lib/span.ts';
import { REMOVED } from '../model/sensitive.ts';
import { limitError } from './input-error.ts';
import type { LineFormat } from './log-text.ts';
import type { OtherSyntax } from './other-syntax.ts';
import { findParseLosses } from './parse-losses.ts';
import { findSpans as findJsonSpans } from './positions.ts';
import { type BrokenPiece, parseWhole } from './split.ts';

// Reads JSON Lines that together are one report. Its value is a list with an item for each of its lines: an event's
// object, or `{ "#text": line }` for a line of plain text that the format keeps.

/** The lines of a text that are not blank, without the white space around them. */
function* listLines(text: string, from = 0): Generator<Span> {
  const line = /\S(?:[^\n]*\S)?/g;
  line.lastIndex = from;
  for (const { index, 0: found } of text.matchAll(line)) yield { start: index, end: index + found.length };
}

function findSpans(text: string, root: Span, pointers: Iterable<string>): Map<string, Span> {
  const wanted = groupBy(pointers, (pointer) => toPath(pointer)[0]);
  const spans = new Map([['', root]]);
  let index = 0;
  for (const line of listLines(text, root.start)) {
    const inLine = wanted.get(String(index))?.map((pointer) => toPointer(toPath(pointer).slice(1)));
    if (inLine)
      for (const [pointer, span] of findJsonSpans(text, line, text[line.start] === '{' ? inLine : []))
        spans.set(`/${index}${pointer}`, span);
    index++;
  }
  return spans;
}

/** A line whose plain text was removed is left out, since `[removed]` is no line of any format. */
function writeLine(item: unknown): string {
  const text = isObject(item) ? (item['#text'] ?? JSON.stringify(item)) : REMOVED;
  return text === REMOVED ? '' : `${asText(text)}\n`;
}

const write = (value: unknown): string => asList(value).map(writeLine).join('');

const JSON_LINES: OtherSyntax = { name: 'JSON Lines', findSpans, write };

/** Replaces each character of the spans with a line break, so that offsets stay the same. */
const blankSpans = (text: string, spans: readonly Span[]): string =>
  applyEdits(
    text,
    spans.map(({ start, end }) => ({ start, end, text: '\n'.repeat(end - start) })),
  );

/** A damaged line is no event, and neither is one that repeats a key, whose first value nothing would check. */
function parseEvent(line: string, format: LineFormat): JsonObject | undefined {
  const parsed = parseWhole(line);
  if (!parsed || !isObject(parsed.value) || !format.isEvent(parsed.value)) return undefined;
  const hasRepeats = parsed.mayHaveLosses && findParseLosses(line, parsed).repeatedKeys.length > 0;
  return hasRepeats ? undefined : parsed.value;
}

const DAMAGED_FAILURE =
  'This line states a failure, but is not one whole event. It is cut short, or mixed with other output.';

function readLineReport(text: string, taken: readonly Span[], format: LineFormat) {
  const value: JsonObject[] = [];
  const lines: Span[] = [];
  let damaged: BrokenPiece | undefined;
  const others = [...taken];
  let values = 0;
  for (const { start, end } of listLines(blankSpans(text, taken))) {
    const line = text.slice(start, end);
    const opening = format.eventMark.test(line) ? line.search(/\{\s*"/) : -1;
    const event = opening === -1 ? undefined : parseEvent(line.slice(opening), format);
    if (event) {
      values += 1 + Object.keys(event).length;
      if (values > LIMITS.values) throw limitError('values');
      if (opening > 0) others.push({ start, end: start + opening });
      lines.push({ start: start + opening, end });
      value.push(event);
    } else if (!line.startsWith('{') && format.keepsText(line)) {
      lines.push({ start, end });
      value.push({ '#text': line });
    } else {
      others.push({ start, end });
      if (format.failureMark.test(line))
        damaged ??= { start, end, fault: { offset: start, message: DAMAGED_FAILURE } };
    }
  }
  if (values === 0) return undefined;
  const span = { start: lines[0]?.start ?? 0, end: lines.at(-1)?.end ?? 0 };
  return {
    piece: { ...span, value, mayHaveLosses: false, syntax: JSON_LINES },
    /** The first line that states a failure, but cannot be read. */
    damaged,
    /** The text with all but the report's own lines blanked out. */
    ownText: blankSpans(text, others),
    /** The text with the report's lines blanked out, if anything is left, such as a log's lines or other documents. */
    otherText: others.length > 0 ? blankSpans(text, lines) : undefined,
  };
}

/**
 * Gathers a text's lines into one report, if the text has an event of one of these formats.
 * @param taken the spans that belong to other documents
 */
export function findLineReport(text: string, taken: readonly Span[], formats: readonly LineFormat[]) {
  return formats.map((format) => readLineReport(text, taken, format)).find(Boolean);
}
