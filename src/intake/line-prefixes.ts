import { canSetAside, isOtherText, JSON_LINE, mayBeLogLine } from './stray-lines.ts';

// Logs and mails put something before every line: a time, a service's name, a quote mark. Its words and
// numbers change from line to line, but its form does not, and a document's first two lines show that form.

const LONGEST_PREFIX = 400;

/** Most texts have no line that starts otherwise than JSON does, and need no closer look. */
const LINE_THAT_IS_NOT_JSON = /^[ \t]*(?:[^\s"{}[\]]|\[[ \t]*[^\s{["\]]|\{[^\s"}])/m;
const STARTS_DOCUMENT = /^\s*(?:\{|\[\s*(?:[{["]|$))/;
const ENDS_IN_OPENER = /[{[]\s*$/;
/** How the line after an opening bracket starts: with a key, or with another bracket. */
const FIRST_TOKEN = /"[^"]*"\s*:|(?:\[\s*)?\{\s*(?:"|$)|\[\s*$/;
const ONE_LINE_DOCUMENT = /(?:\[\s*)?\{\s*"/;
/** Text like this before a token is more JSON, and no prefix. */
const JSON_BEFORE_TOKEN = /"|[,{[]$/;
const STARTS_WITH_TIME = /^\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d/;
const STRING = /"(?:[^"\\]|\\.)*"?/g;

const WORD = '[\\p{L}\\p{N}.]+';
const WORD_OR_SYMBOL = new RegExp(`(${WORD})|\\S`, 'gu');

/** The pattern of a line's prefix, which takes up to `gap` spaces after it but leaves the indentation. */
function prefixPattern(prefix: string, gap: number): RegExp {
  const parts = Array.from(prefix.matchAll(WORD_OR_SYMBOL), ([symbol, word]) =>
    word ? WORD : symbol.replace(/[\\^$*+?()[\]{}|]/, '\\$&'),
  );
  // Padding comes and goes as a number grows, so only two words need a space between them.
  const padded = parts.map((part, at) => (part === WORD && parts[at - 1] === WORD ? '\\s+' : '\\s*') + part);
  return new RegExp(`^${padded.join('')}[ \\t]{0,${gap}}`, 'u');
}

function prefixBefore(token: RegExp, line: string): string | undefined {
  const at = line.slice(0, LONGEST_PREFIX * 2).search(token);
  const prefix = line.slice(0, Math.max(0, at)).trimEnd();
  return prefix !== '' && prefix.length <= LONGEST_PREFIX && !JSON_BEFORE_TOKEN.test(prefix)
    ? prefix
    : undefined;
}

const gapAfter = (pattern: RegExp, line: string): number =>
  Math.max(0, line.replace(pattern, '').search(/[^ \t]/));

/**
 * A copy that starts at the opening bracket has no prefix on its first line. The prefix must then be on every other
 * line of JSON up to the closing bracket, which tells it from lines that are commented out.
 */
function patternAfterFirstLine(lines: readonly string[], index: number, prefix: string): RegExp | undefined {
  const bare = prefixPattern(prefix, 0);
  let gap = LONGEST_PREFIX;
  for (let at = index + 1, depth = 1; depth > 0 && at < lines.length; at++) {
    const line = lines[at] ?? '';
    if (!bare.test(line)) {
      if (line.trim() === '' || mayBeLogLine(line) || STARTS_WITH_TIME.test(line)) continue;
      return undefined;
    }
    const content = line.replace(bare, '');
    if (!JSON_LINE.test(content)) continue;
    gap = Math.min(gap, gapAfter(bare, line));
    depth += depthChange(content);
  }
  return prefixPattern(prefix, gap);
}

/** How many lines of a log may stand between an opening bracket and the first key. */
const MOST_LINES_BEFORE_KEY = 20;

/** The pattern of the prefix that a line shares with the next, if JSON starts on the one and continues on the other. */
function sharedPattern(lines: readonly string[], index: number): RegExp | undefined {
  const line = lines[index] ?? '';
  const isOpener = ENDS_IN_OPENER.test(line.slice(-LONGEST_PREFIX));
  const startsBare = STARTS_DOCUMENT.test(line.slice(0, LONGEST_PREFIX));
  if (startsBare && !isOpener) return undefined;
  const following = lines.slice(index + 1, index + 2 + (isOpener ? MOST_LINES_BEFORE_KEY : 0));
  const next =
    following.find((later) => !isOpener || FIRST_TOKEN.test(later.slice(0, LONGEST_PREFIX * 2))) ?? '';
  const prefix = isOpener ? prefixBefore(FIRST_TOKEN, next) : prefixBefore(ONE_LINE_DOCUMENT, line);
  if (prefix === undefined) return undefined;
  const bare = prefixPattern(prefix, 0);
  if (startsBare || !bare.test(line))
    return isOpener ? patternAfterFirstLine(lines, index, prefix) : undefined;
  // In JSON Lines the next line starts a document too, though it may be cut short.
  if (!bare.test(next) || (!isOpener && !STARTS_DOCUMENT.test(next.replace(bare, '')))) return undefined;
  return prefixPattern(prefix, gapAfter(bare, line));
}

function depthChange(line: string): number {
  const brackets = line.replace(STRING, '').replace(/[^{}[\]]+/g, '');
  return 2 * brackets.replace(/[}\]]/g, '').length - brackets.length;
}

const MOST_FOREIGN_LINES = 200;

/**
 * Whether a line is another service's, in an interleaved log. The document's prefix must come back later, which a
 * timestamp never does.
 */
function isForeignLine(lines: readonly string[], index: number, documentPrefix: string): boolean {
  const line = lines[index] ?? '';
  return (
    !line.startsWith(documentPrefix) &&
    !line.includes('"') &&
    lines.slice(index + 1, index + MOST_FOREIGN_LINES).some((later) => later.startsWith(documentPrefix)) &&
    /\p{L}{2}/u.test(line.slice(documentPrefix.length).replace(/true|false|null/, ''))
  );
}

/**
 * The text with each prefix turned into as many line breaks. Offsets then stay the same, and what
 * follows a prefix is at the margin.
 */
export function blankLinePrefixes(text: string): string {
  if (!LINE_THAT_IS_NOT_JSON.test(text)) return text;
  const lines = text.split('\n');
  const lengths = new Uint32Array(lines.length);
  let pattern: RegExp | undefined;
  let depth = 0;
  let openingPrefix = '';
  let lastJson = '';
  let logLines: number[] = [];
  const contentOf = (index: number): string => lines[index]?.slice(lengths[index]) ?? '';
  const setAside = (index: number): void => void (lengths[index] = lines[index]?.length ?? 0);
  const takePrefix = (index: number): boolean => {
    lengths[index] = pattern?.exec(lines[index] ?? '')?.[0].length ?? 0;
    return lengths[index] !== 0;
  };

  for (const [index, line] of lines.entries()) {
    // Inside a document a new prefix would be something else, such as a comment.
    const found = depth <= 0 ? sharedPattern(lines, index) : undefined;
    if (found) {
      pattern = found;
      // The lines before may be the rest of a document whose start is cut off.
      for (let before = index - 1; before >= 0 && lengths[before] === 0 && takePrefix(before);) before--;
    }
    if (!takePrefix(index) && depth <= 0 && !found) pattern = undefined;
    if (depth <= 0 || openingPrefix === '') openingPrefix = line.slice(0, lengths[index]);
    else if (isForeignLine(lines, index, openingPrefix) && isOtherText(contentOf(index))) setAside(index);
    const content = contentOf(index);
    if (content.trim() === '') continue;

    const isFromLog = depth > 0 && (lengths[index] !== 0 || STARTS_WITH_TIME.test(line));
    if (isFromLog && mayBeLogLine(content, logLines.length > 0)) {
      logLines.push(index);
      continue;
    }
    // Log lines are set aside only once the document goes on after them.
    if (logLines.length > 0 && canSetAside(logLines.map(contentOf), { before: lastJson, after: content }))
      for (const at of logLines) setAside(at);
    [lastJson, logLines] = [content, []];
    if (depth > 0 || found || STARTS_DOCUMENT.test(content))
      depth = Math.max(0, depth + depthChange(content));
  }
  if (!lengths.some(Boolean)) return text;
  return lines.map((_, index) => '\n'.repeat(lengths[index] ?? 0) + contentOf(index)).join('\n');
}
