import type { ParseLosses } from '../intake/parse-losses.ts';
import { formatPointer } from '../lib/pointer.ts';
import type { Position, Span } from '../lib/span.ts';
import { quote, shorten } from '../lib/words.ts';
import type { Rule, RuleInfo } from '../model/rule.ts';

// The rules about a document's text, which apply to every kind.

/** What was noticed while a document's text was parsed. */
export interface Reading extends Omit<ParseLosses, 'keyOrders'> {
  /** The first U+FFFD in the document. */
  undecodable?: Span;
  /** The first stretch of other text before or after the JSON. */
  surrounding?: Span;
  hasLinePrefixes: boolean;
  positionAt(offset: number): Position;
  /** The private value that holds this offset of the input, if one does. */
  privateValueAt(offset: number): { pointer: string } | undefined;
}

export const UNREADABLE_RULES: Record<'json/syntax' | 'json/limit', RuleInfo> = {
  'json/syntax': {
    id: 'json/syntax',
    severity: 'error',
    description: 'The text is JSON, or well-formed XML in a format that is read.',
  },
  'json/limit': {
    id: 'json/limit',
    severity: 'error',
    description: 'The input is within the limits on size, nesting, values and documents.',
  },
};

export const readingRules: Rule<Reading>[] = [
  {
    id: 'json/duplicate-key',
    severity: 'warning',
    description: 'No object repeats a key.',
    *check(reading) {
      const lineAndColumn = (offset: number): string => {
        const { line, column } = reading.positionAt(offset);
        return `line ${line}, column ${column}`;
      };
      for (const { pointer, key, firstStart, span } of reading.repeatedKeys) {
        const hidden = reading.privateValueAt(span.start)?.pointer;
        const name = hidden !== undefined ? `A key inside ${formatPointer(hidden)}` : `The key ${quote(key)}`;
        const message = `${name} stands at ${lineAndColumn(firstStart)} and again at ${lineAndColumn(span.start)}. The last value is used.`;
        yield { at: hidden ?? pointer, message, span };
      }
    },
  },
  {
    id: 'json/encoding',
    severity: 'warning',
    description: 'The text holds no U+FFFD, the mark left by bytes that were not UTF-8.',
    *check({ undecodable: span }) {
      const message =
        'Some bytes were not UTF-8, and show as � (U+FFFD). Save or export the file again as UTF-8.';
      if (span) yield { at: '', message, span };
    },
  },
  {
    id: 'json/surrounding-text',
    severity: 'note',
    description: 'No title, log lines, Markdown fence or line prefixes stand around the JSON.',
    *check({ surrounding: span, hasLinePrefixes }) {
      const message = hasLinePrefixes
        ? 'Text before or between the lines of the JSON, such as times, quote marks or log lines, was set aside with any other text.'
        : 'Text around the JSON, such as a title, log lines or a fence, was set aside.';
      if (span) yield { at: '', message, span };
    },
  },
  {
    id: 'json/inexact-number',
    severity: 'note',
    description: 'Every number fits a double without changing its decimal value.',
    *check(reading) {
      for (const { pointer, digits, span } of reading.inexactNumbers) {
        const hidden = reading.privateValueAt(span.start)?.pointer;
        const message =
          hidden !== undefined
            ? `A number in ${formatPointer(hidden)} has more digits than most programs keep.`
            : `${formatPointer(pointer)} is ${shorten(digits, 60)}, which most programs read as ${Number(digits)}. It is shown here with its own digits.`;
        yield { at: hidden ?? pointer, message, span };
      }
    },
  },
];
