import Anser from 'anser';
import { diffChars, diffWordsWithSpace } from 'diff';
import stripAnsi from 'strip-ansi';

// Splits a terminal's text into lines, and each line into spans of one style.

export interface StyledSpan {
  text: string;
  /** One of `COLOURS`. The stylesheet gives each a shade that is legible in both themes. */
  colour?: string;
  isBold?: boolean;
  isMarked?: boolean;
}

const COLOURS = /red|green|yellow|blue|magenta|cyan/;

/** Black and white would vanish in one theme, and so could a colour of a larger palette, so those are left plain. */
function toStyle({ fg, bg, decorations }: Anser.AnserJsonEntry): Omit<StyledSpan, 'text'> {
  const isQuiet = decorations.includes('dim') || fg === 'ansi-bright-black';
  return {
    colour: COLOURS.exec(`${bg} ${fg}`)?.[0] ?? (isQuiet ? 'grey' : undefined),
    isBold: decorations.includes('bold'),
    isMarked: Boolean(bg),
  };
}

export function splitLines(text: string): StyledSpan[][] {
  const lines: StyledSpan[][] = [[]];
  // XML cannot hold the escape character, so pytest writes its code in its place.
  const coded = text.replaceAll('#x1B[', '\x1b[').trimEnd();
  for (const entry of Anser.ansiToJson(coded, { use_classes: true, remove_empty: true })) {
    const style = toStyle(entry);
    // Codes other than colours, such as those of a link, are still in the content.
    for (const [index, part] of stripAnsi(entry.content)
      .split(/\r?\n|\r/)
      .entries()) {
      if (index > 0) lines.push([]);
      if (part) lines.at(-1)?.push({ ...style, text: part });
    }
  }
  return lines;
}

export const joinSpans = (spans: readonly StyledSpan[]): string => spans.map(({ text }) => text).join('');

/** The spans of the characters from `start` up to `end`. */
export function sliceSpans(spans: readonly StyledSpan[], start: number, end = Infinity): StyledSpan[] {
  let offset = 0;
  return spans.flatMap((span) => {
    const text = span.text.slice(Math.max(0, start - offset), Math.max(0, end - offset));
    offset += span.text.length;
    return text ? { ...span, text } : [];
  });
}

export const markSpans = (spans: readonly StyledSpan[], start: number, end: number): StyledSpan[] => [
  ...sliceSpans(spans, 0, start),
  ...sliceSpans(spans, start, end).map((span) => ({ ...span, isMarked: true })),
  ...sliceSpans(spans, end),
];

/** Texts with more changes than this have too little in common for marks to help. */
const MAX_CHANGED_WORDS = 40;
const MAX_CHANGED_CHARACTERS = 4;
/** In a word this long, such as a hash, a single character that differs is hard to find. */
const LONG_WORD = /\w{16}/;

/** Gives the spans of two texts, with what differs between them marked. */
export function markDifferences(first: string, second: string): [StyledSpan[], StyledSpan[]] {
  const changes =
    (LONG_WORD.test(first)
      ? diffChars(first, second, { maxEditLength: MAX_CHANGED_CHARACTERS })
      : undefined) ?? diffWordsWithSpace(first, second, { maxEditLength: MAX_CHANGED_WORDS });
  if (!changes?.some(({ added, removed, value }) => !added && !removed && value.trim()))
    return [[{ text: first }], [{ text: second }]];
  const listSpans = (leftOut: 'added' | 'removed'): StyledSpan[] =>
    changes.flatMap((change) =>
      change[leftOut] ? [] : { text: change.value, isMarked: change.added || change.removed },
    );
  return [listSpans('added'), listSpans('removed')];
}
