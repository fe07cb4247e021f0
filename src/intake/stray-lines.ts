// A program's log may interrupt the JSON that it prints. Its lines show by standing at the margin of indented JSON.
// Every such stray line is named and kept out of repairs. Only those that can hold no data are set aside.

export const LEVEL_KEYS = ['level', 'lvl', 'severity'];
export const ENTRY_KEYS = ['msg', 'message', 'event', 'time', 'ts', 'timestamp', '@timestamp'];

/** How a line of JSON starts. */
export const JSON_LINE = /^\s*(?:["{}\]]|\[\s*(?:[{["\]]|$)|(?:-?\d[\d.e+-]*|true|false|null)\s*(?:,|$))/;
const JSON_TOKEN = /"(?:[^"\\]|\\.)*"?|true|false|null|-?\d[\d.eE+-]*|[\s{}[\],:]+/g;
const ONE_LINE_OBJECT = /^\{\s*".*\}\s*$/;
const MEMBER_OR_END = /^\s*(?:"[^"]*"\s*:|\})/;
/** Comments and other sorts of quotes have causes and repairs of their own. */
const LOOSE_JSON = /^(?:\/[/*]|# |['“”„‘’])/;
/** A member, or a line that ends as one of JSON does. */
const DAMAGED_JSON = /"\s*:\s*(?:["{[\d-]|true|false|null|$)|[,{[]\s*$/;
/** Such a line stands for lines that are missing, so the document is not whole without it. */
const OMISSION = /^[\s[(<]*(?:\.\.\.|…)|truncated|omitted|\bsnip|lines? (?:skipped|hidden|suppressed)/i;

/** Whether no document could have this line. */
export function isOtherText(line: string): boolean {
  return !JSON_LINE.test(line) && !LOOSE_JSON.test(line.trimStart()) && line.replace(JSON_TOKEN, '') !== '';
}

const isStray = (line: string): boolean =>
  ONE_LINE_OBJECT.test(line) || (/^\S/.test(line) && isOtherText(line));

/** @param followsLogLine whether it may be indented, as a stack trace is */
export function mayBeLogLine(line: string, followsLogLine = false): boolean {
  if (ONE_LINE_OBJECT.test(line)) return true;
  if ((!followsLogLine && /^\s/.test(line)) || !isOtherText(line)) return false;
  return /\p{L}{2}/u.test(line) && !DAMAGED_JSON.test(line) && !OMISSION.test(line);
}

/** The nearest lines of JSON around some other lines. */
interface Gap {
  before: string;
  after: string;
}

/** Whether the gap is inside indented JSON, and outside any string. */
function isInsideDocument({ before, after }: Gap): boolean {
  const quotes = before.replace(/\\./g, '').split('"').length - 1;
  const isJson = (JSON_LINE.test(before) || /[{[]\s*$/.test(before)) && JSON_LINE.test(after);
  // A bracket at the margin opens the next document.
  return isJson && quotes % 2 === 0 && (/^\s/.test(after) || (/^\s/.test(before) && /^[}\]]/.test(after)));
}

const hasRoomForValue = ({ before, after }: Gap): boolean =>
  /[[,:]$/.test(before.trimEnd()) && /^\s*[,\]}]/.test(after);

/** An object may as well be a row or a report, so it needs a level and a time or message. */
function isPlainlyFromLog(line: string): boolean {
  const has = (keys: readonly string[]): boolean => keys.some((key) => line.includes(`"${key}":`));
  return !ONE_LINE_OBJECT.test(line) || (has(LEVEL_KEYS) && has(ENTRY_KEYS));
}

/** Whether the document goes on after these lines, and could not have parsed with them. */
export function canSetAside(lines: readonly string[], gap: Gap): boolean {
  return isInsideDocument(gap) && !hasRoomForValue(gap) && lines.every(isPlainlyFromLog);
}

const REACH = 2000;

/** Whether the offset is in a line of other text that interrupts a document. */
export function isInStrayLine(text: string, offset: number): boolean {
  const start = text.lastIndexOf('\n', offset) + 1;
  const end = text.indexOf('\n', offset);
  const line = text.slice(start, end);
  if (end === -1 || !isStray(line)) return false;
  const isJson = (near: string): boolean => /\S/.test(near) && !isStray(near) && !mayBeLogLine(near, true);
  const linesIn = (from: number, to: number): string[] => text.slice(Math.max(0, from), to).split(/\n+/);
  const gap = {
    before: linesIn(start - REACH, start).findLast(isJson) ?? '',
    after: linesIn(end, end + REACH).find(isJson) ?? '',
  };
  if (!isInsideDocument(gap) || (ONE_LINE_OBJECT.test(line) && hasRoomForValue(gap))) return false;
  // In a list, any other object is a row that lacks its comma.
  return isPlainlyFromLog(line) || MEMBER_OR_END.test(gap.after);
}

export function hasStrayLine(text: string): boolean {
  for (const { index } of text.matchAll(/\n\S/g)) if (isInStrayLine(text, index + 1)) return true;
  return false;
}
