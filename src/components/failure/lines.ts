import { isLibraryFrame, STACK_FRAME } from './stack-frames.ts';
import { joinSpans, markDifferences, markSpans, sliceSpans, splitLines, type StyledSpan } from './spans.ts';

// Recognises the parts of an error or of a command's output: diffs, quoted source and stack frames.

export interface Line {
  role?: 'expected' | 'actual' | 'source' | 'failing-source' | 'error' | 'frame' | 'library' | 'log';
  /** What stands before the line's own text, such as a line number, a diff's sign or "Expected:". */
  gutter: string;
  spans: StyledSpan[];
  /** The whole line, without its colours. */
  text: string;
}

/** The patterns see only this much of a line, which bounds the time that they take. */
const MATCHED_LENGTH = 600;
/** pytest starts each line of an error with this. */
const PYTEST_ERROR = /^E(?: {3,}|$)/;
/** Playwright lists what it tried under this heading. */
const CALL_LOG = 'Call log:';
/** What starts a diff. A minus then stands for the expected value, unless the legend gives that the plus. */
const DIFF_LEGEND =
  /^(?:E {3})?\s*(?:(?:-|---|\+) (?:expected|snapshot)(?: +[-+] \w+)?\s*$|\+ actual - expected|@@ .*@@|(?:Full d|D)iff:$)|\([-+](?:want|got),? [-+](?:want|got)\)/i;
const PLUS_IS_EXPECTED = /\+ ?(?:expected|want)\b/i;
const ONE_LINE_LEGEND = /^(\s*\+ \w+)( - \w+)$/;
const DIFF_SIGN = /^(\s*)(?:---|\+\+\+|[-+]) ?/;
const PYTEST_DIFF_SIGN = /^(E\s+)[-+] (?! (?:where|and) )/;
const LEGEND_WORD = /^(?:expected|received|actual|snapshot)\b(?!.*[:"'])/i;
const VALUE_LABEL = /^\s*(?:(expected)|received|actual|but was|got)(?: \w+)? *: +(?=\S)/i;
const SOURCE_GUTTER = /^\s*(>?) *\d+ ?\|/;
/** A line that only points at a part of the line above. */
const POINTER = /^([\s|]*)([~^]*\^[~^]*)\s*$/;

function withGutter(line: Line, role: Line['role'], length: number): Line {
  return { ...line, role, gutter: line.text.slice(0, length), spans: sliceSpans(line.spans, length) };
}

const colourLegend = (text: string): StyledSpan => ({
  text,
  colour: /expected/i.test(text) ? 'green' : 'red',
});

/** Gives each line its role. Colour codes decide nothing, so a report looks the same with and without them. */
function classify(lines: readonly Line[]): Line[] {
  let diff: { expectedSign: string } | undefined;
  let isInLog = false;
  return lines.map((line): Line => {
    const text = line.text.slice(0, MATCHED_LENGTH);
    if (isInLog && /^\s+\S/.test(text) && !STACK_FRAME.test(text)) return { ...line, role: 'log' };
    isInLog = text.trim() === CALL_LOG;
    const [gutter, arrow] = SOURCE_GUTTER.exec(text) ?? [];
    const isFrame = STACK_FRAME.test(text);
    if (gutter || isInLog || isFrame) diff = undefined;
    else if (DIFF_LEGEND.test(text) && !(diff && text.includes('@@')))
      diff = { expectedSign: PLUS_IS_EXPECTED.test(text) ? '+' : '-' };
    if (gutter) return withGutter(line, arrow ? 'failing-source' : 'source', gutter.length);
    if (isFrame) return { ...line, role: isLibraryFrame(text) ? 'library' : 'frame' };

    const legend = diff && ONE_LINE_LEGEND.exec(text);
    if (legend) return { ...line, spans: legend.slice(1).map(colourLegend) };
    const [signed, indent = ''] = PYTEST_DIFF_SIGN.exec(text) ?? (diff && DIFF_SIGN.exec(text)) ?? [];
    if (signed) {
      const isExpected = text[indent.length] === (diff?.expectedSign ?? '-');
      return withGutter(line, isExpected ? 'expected' : 'actual', signed.length);
    }
    const [label, expected] = (!diff && VALUE_LABEL.exec(text)) || [];
    if (label) return withGutter(line, expected ? 'expected' : 'actual', label.length);
    if (PYTEST_ERROR.test(text)) return { ...line, role: 'error' };
    return /^> {3}/.test(text) ? { ...line, role: 'failing-source' } : line;
  });
}

/** Marks the code that a line of carets points at, in place of that line, which would point elsewhere once text wraps. */
function applyPointers(lines: readonly Line[]): Line[] {
  const kept: Line[] = [];
  for (const line of lines) {
    const [, before = '', carets] = (line.text.length < MATCHED_LENGTH && POINTER.exec(line.text)) || [];
    const above = kept.at(-1);
    const start = before.length - (above?.gutter.length ?? 0);
    const rest = above?.text.slice(before.length);
    if (!carets || !above || !rest || start < 0) kept.push(line);
    else {
      above.spans = markSpans(above.spans, start, start + Math.max(carets.length, rest.search(/\W|$/)));
      if (above.role === 'source') above.role = 'failing-source';
    }
  }
  return kept;
}

/** Python quotes a frame's code under the frame, and Go and Rust name its function above it. */
function extendLibraryFrames(lines: readonly Line[]): void {
  for (const [index, line] of lines.entries()) {
    if (line.role !== 'library') continue;
    const isPython = /\.py\b/.test(line.text);
    const neighbour = lines[isPython ? index + 1 : index - 1];
    const belongs = isPython ? /^ {4}/ : /^\S+\(.*\)$|^created by |^ +\d+: /;
    if (neighbour && !neighbour.role && belongs.test(neighbour.text)) neighbour.role = 'library';
  }
}

const isValue = (line: Line | undefined): boolean => line?.role === 'expected' || line?.role === 'actual';

/** Where some expected lines stand beside as many actual ones, marks what differs in each pair. */
function markChangedWords(lines: readonly Line[]): void {
  for (let start = 0, end = 0; start < lines.length; start = end + 1) {
    for (end = start; isValue(lines[end]);) end++;
    const block = lines.slice(start, end);
    for (const line of block) line.spans = [{ text: joinSpans(line.spans) }];
    const [expected = [], actual = []] = ['expected', 'actual'].map((role) =>
      block.filter((line) => line.role === role && !LEGEND_WORD.test(joinSpans(line.spans))),
    );
    for (const [index, first] of expected.entries()) {
      const second = expected.length === actual.length && actual[index];
      if (second)
        [first.spans, second.spans] = markDifferences(joinSpans(first.spans), joinSpans(second.spans));
    }
  }
}

export function parseLines(text: string): Line[] {
  const lines = applyPointers(
    classify(splitLines(text).map((spans) => ({ gutter: '', spans, text: joinSpans(spans) }))),
  );
  extendLibraryFrames(lines);
  markChangedWords(lines);
  return lines;
}
