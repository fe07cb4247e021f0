// A program's log may interrupt the JSON that it prints. Its lines show by standing at the margin of indented JSON.

/** How a line of JSON starts. */
export const JSON_LINE = /^\s*(?:["{}\]]|\[\s*(?:[{["\]]|$)|(?:-?\d[\d.e+-]*|true|false|null)\s*(?:,|$))/;
export const STARTS_WITH_TIME = /^\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d/;
const STARTS_WITH_LEVEL = /^\[?(?:DEBUG|INFO|WARN|WARNING|ERROR)\b/;

const JSON_LOG_LINE = /^\{"(?:level|lvl|severity|time|ts|@?timestamp)":.*\}\s*$/;
/** A member, a comment, or a line that ends as one of JSON does. */
const DAMAGED_JSON = /"\s*:|^\s*(?:\/[/*]|# )|[,{[]\s*$/;
/** Such a line stands for lines that are missing, so the document is not whole without it. */
const OMISSION = /^[\s[(<]*(?:\.\.\.|…)|truncated|omitted|\bsnip|lines? (?:skipped|hidden|suppressed)/i;

/** @param followsLogLine whether it may be indented, as a stack trace is */
export function isLogLine(line: string, followsLogLine = false): boolean {
  if (JSON_LOG_LINE.test(line)) return true;
  if ((!followsLogLine && /^\s/.test(line)) || JSON_LINE.test(line)) return false;
  return /\p{L}{2}/u.test(line) && !DAMAGED_JSON.test(line) && !OMISSION.test(line);
}

/** Whether two lines are of indented JSON, and what stands between them is outside any string. */
export function isInterruptible(before: string, after: string): boolean {
  const quotes = before.replace(/\\./g, '').split('"').length - 1;
  const isJson = (JSON_LINE.test(before) || /[{[]\s*$/.test(before)) && JSON_LINE.test(after);
  // A bracket at the margin opens the next document.
  return isJson && quotes % 2 === 0 && (/^\s/.test(after) || (/^\s/.test(before) && /^[}\]]/.test(after)));
}

const REACH = 2000;

/** Whether the offset is in a line of other text that interrupts a document. */
export function isInStrayLine(text: string, offset: number): boolean {
  const lineStart = text.lastIndexOf('\n', offset) + 1;
  const before =
    text
      .slice(Math.max(0, lineStart - REACH), lineStart)
      .trimEnd()
      .split('\n')
      .at(-1) ?? '';
  const [line = '', ...later] = text.slice(lineStart, lineStart + REACH).split(/\n+/);
  const after = later.find((next) => !isLogLine(next, true)) ?? '';
  // A log's line may quote JSON. It is too risky to set aside, but its start is enough to name it.
  return (
    (isLogLine(line) || STARTS_WITH_TIME.test(line) || STARTS_WITH_LEVEL.test(line)) &&
    isInterruptible(before, after)
  );
}
