// A stray line is a log line that interrupts a program's JSON output. It is recognised by having no indentation
// inside indented JSON. A stray line that cannot hold data is ignored. Any other is a syntax error that is never
// repaired.

/** Keys that structured loggers write: for the level, and for an entry's message or time. */
export const LEVEL_KEYS = ['level', 'lvl', 'severity'];
export const ENTRY_KEYS = ['msg', 'message', 'event', 'time', 'ts', 'timestamp', '@timestamp'];

/** How a line of JSON starts. */
export const JSON_LINE = /^\s*(?:["{}\]]|\[\s*(?:[{["\]]|$)|(?:-?\d[\d.e+-]*|true|false|null)\s*(?:,|$))/;
const JSON_TOKEN = /"(?:[^"\\]|\\.)*"?|true|false|null|-?\d[\d.eE+-]*|[\s{}[\],:]+/g;
const ONE_LINE_OBJECT = /^\{\s*".*\}\s*$/;
const MEMBER_OR_END = /^\s*(?:"[^"]*"\s*:|\})/;
/** The start of a comment or of a wrongly quoted string. These have their own messages and repairs. */
const LOOSE_JSON = /^(?:\/[/*]|# |['“”„‘’])/;
/** A member, or a line that ends as a line of JSON does. */
const DAMAGED_JSON = /"\s*:\s*(?:["{[\d-]|true|false|null|$)|[,{[]\s*$/;
/** A note that lines were left out. It must not be ignored, since the document is then incomplete. */
const OMISSION = /^[\s[(<]*(?:\.\.\.|…)|truncated|omitted|\bsnip|lines? (?:skipped|hidden|suppressed)/i;

/** True for a line that cannot be part of any JSON document. */
export function isOtherText(line: string): boolean {
  return !JSON_LINE.test(line) && !LOOSE_JSON.test(line.trimStart()) && line.replace(JSON_TOKEN, '') !== '';
}

const isStray = (line: string): boolean =>
  ONE_LINE_OBJECT.test(line) || (/^\S/.test(line) && isOtherText(line));

/** @param followsLogLine true after a log line, where an indented line may be its stack trace */
export function mayBeLogLine(line: string, followsLogLine = false): boolean {
  if (ONE_LINE_OBJECT.test(line)) return true;
  if ((!followsLogLine && /^\s/.test(line)) || !isOtherText(line)) return false;
  return /\p{L}{2}/u.test(line) && !DAMAGED_JSON.test(line) && !OMISSION.test(line);
}

/** The nearest lines of JSON before and after some stray lines. */
interface Gap {
  before: string;
  after: string;
}

/** True if the gap is inside indented JSON, and outside any string. */
function isInsideDocument({ before, after }: Gap): boolean {
  const quotes = before.replace(/\\./g, '').split('"').length - 1;
  const isJson = (JSON_LINE.test(before) || /[{[]\s*$/.test(before)) && JSON_LINE.test(after);
  // A bracket without indentation opens the next document.
  return isJson && quotes % 2 === 0 && (/^\s/.test(after) || (/^\s/.test(before) && /^[}\]]/.test(after)));
}

const hasRoomForValue = ({ before, after }: Gap): boolean =>
  /[[,:]$/.test(before.trimEnd()) && /^\s*[,\]}]/.test(after);

/** A one-line object could be a row or a report, so it needs a level and a time or message to be a log line. */
function isSurelyFromLog(line: string): boolean {
  const has = (keys: readonly string[]): boolean => keys.some((key) => line.includes(`"${key}":`));
  return !ONE_LINE_OBJECT.test(line) || (has(LEVEL_KEYS) && has(ENTRY_KEYS));
}

/** True if these lines are safe to ignore: the document continues after them, and would not be valid with them. */
export function canIgnoreLines(lines: readonly string[], gap: Gap): boolean {
  return isInsideDocument(gap) && !hasRoomForValue(gap) && lines.every(isSurelyFromLog);
}

/** How many characters around a line are searched for the nearest lines of JSON. */
const CONTEXT_LENGTH = 2000;

/** True if the offset is in a stray line. */
export function isInStrayLine(text: string, offset: number): boolean {
  const start = text.lastIndexOf('\n', offset) + 1;
  const end = text.indexOf('\n', offset);
  const line = text.slice(start, end);
  if (end === -1 || !isStray(line)) return false;
  const isJson = (near: string): boolean => /\S/.test(near) && !isStray(near) && !mayBeLogLine(near, true);
  const sliceLines = (from: number, to: number): string[] => text.slice(Math.max(0, from), to).split(/\n+/);
  const gap = {
    before: sliceLines(start - CONTEXT_LENGTH, start).findLast(isJson) ?? '',
    after: sliceLines(end, end + CONTEXT_LENGTH).find(isJson) ?? '',
  };
  if (!isInsideDocument(gap) || (ONE_LINE_OBJECT.test(line) && hasRoomForValue(gap))) return false;
  // In a list, any other object is a row that lacks its comma.
  return isSurelyFromLog(line) || MEMBER_OR_END.test(gap.after);
}

export function hasStrayLine(text: string): boolean {
  for (const { index } of text.matchAll(/\n\S/g)) if (isInStrayLine(text, index + 1)) return true;
  return false;
}
