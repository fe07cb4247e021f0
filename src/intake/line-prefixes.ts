import { canIgnoreLines, isOtherText, JSON_LINE, mayBeLogLine } from './stray-lines.ts';

// Finds the prefixes that logs and mails put before each line of a document: a time, a service's name, a ">". The
// words and numbers of a prefix change from line to line, but its form does not. So the first two lines of a document
// give a pattern, which is then matched against the other lines.

const MAX_PREFIX_LENGTH = 400;

/** Matches a line that does not start as JSON does. A text without such a line has no prefixes. */
const LINE_THAT_IS_NOT_JSON = /^[ \t]*(?:[^\s"{}[\]]|\[[ \t]*[^\s{["\]]|\{[^\s"}])/m;
const STARTS_DOCUMENT = /^\s*(?:\{|\[\s*(?:[{["]|$))/;
const ENDS_IN_OPENER = /[{[]\s*$/;
/** How the line after an opening bracket starts: with a key, or with another bracket. */
const FIRST_TOKEN = /"[^"]*"\s*:|(?:\[\s*)?\{\s*(?:"|$)|\[\s*$/;
const ONE_LINE_DOCUMENT = /(?:\[\s*)?\{\s*"/;
/** Text that has a quote, or ends in a comma or a bracket, is more JSON and not a prefix. */
const JSON_BEFORE_TOKEN = /"|[,{[]$/;
const STARTS_WITH_TIME = /^\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d/;
const STRING = /"(?:[^"\\]|\\.)*"?/g;

const WORD = '[\\p{L}\\p{N}.]+';
const WORD_OR_SYMBOL = new RegExp(`(${WORD})|\\S`, 'gu');

/** Builds a pattern for prefixes of this form. It takes up to `gap` more spaces, and leaves the indentation. */
function buildPrefixPattern(prefix: string, gap: number): RegExp {
  const parts = Array.from(prefix.matchAll(WORD_OR_SYMBOL), ([symbol, word]) =>
    word ? WORD : symbol.replace(/[\\^$*+?()[\]{}|]/, '\\$&'),
  );
  // Padding comes and goes as a number grows, so only two words need a space between them.
  const padded = parts.map((part, at) => (part === WORD && parts[at - 1] === WORD ? '\\s+' : '\\s*') + part);
  return new RegExp(`^${padded.join('')}[ \\t]{0,${gap}}`, 'u');
}

function findPrefixBefore(token: RegExp, line: string): string | undefined {
  const at = line.slice(0, MAX_PREFIX_LENGTH * 2).search(token);
  const prefix = line.slice(0, Math.max(0, at)).trimEnd();
  return prefix !== '' && prefix.length <= MAX_PREFIX_LENGTH && !JSON_BEFORE_TOKEN.test(prefix)
    ? prefix
    : undefined;
}

const countSpacesAfter = (pattern: RegExp, line: string): number =>
  Math.max(0, line.replace(pattern, '').search(/[^ \t]/));

/**
 * Finds the prefix pattern of a document that was copied from its opening bracket, so that its first line has no
 * prefix. All further lines of JSON must have the prefix. Otherwise it could be the mark of a few commented-out
 * lines.
 */
function findPatternAfterFirstLine(
  lines: readonly string[],
  index: number,
  prefix: string,
): RegExp | undefined {
  const bare = buildPrefixPattern(prefix, 0);
  let gap = MAX_PREFIX_LENGTH;
  for (let at = index + 1, depth = 1; depth > 0 && at < lines.length; at++) {
    const line = lines[at] ?? '';
    if (!bare.test(line)) {
      if (line.trim() === '' || mayBeLogLine(line) || STARTS_WITH_TIME.test(line)) continue;
      return undefined;
    }
    const content = line.replace(bare, '');
    if (!JSON_LINE.test(content)) continue;
    gap = Math.min(gap, countSpacesAfter(bare, line));
    depth += depthChange(content);
  }
  return buildPrefixPattern(prefix, gap);
}

/** How many lines of a log may stand between an opening bracket and the first key. */
const MAX_LINES_BEFORE_KEY = 20;

/** If a document starts on line `index` and the next line has the same prefix, returns the pattern of that prefix. */
function findSharedPattern(lines: readonly string[], index: number): RegExp | undefined {
  const line = lines[index] ?? '';
  const isOpener = ENDS_IN_OPENER.test(line.slice(-MAX_PREFIX_LENGTH));
  const startsBare = STARTS_DOCUMENT.test(line.slice(0, MAX_PREFIX_LENGTH));
  if (startsBare && !isOpener) return undefined;
  const following = lines.slice(index + 1, index + 2 + (isOpener ? MAX_LINES_BEFORE_KEY : 0));
  const next =
    following.find((later) => !isOpener || FIRST_TOKEN.test(later.slice(0, MAX_PREFIX_LENGTH * 2))) ?? '';
  const prefix = isOpener ? findPrefixBefore(FIRST_TOKEN, next) : findPrefixBefore(ONE_LINE_DOCUMENT, line);
  if (prefix === undefined) return undefined;
  const bare = buildPrefixPattern(prefix, 0);
  if (startsBare || !bare.test(line))
    return isOpener ? findPatternAfterFirstLine(lines, index, prefix) : undefined;
  // In JSON Lines the next line starts a document too, though it may be cut short.
  if (!bare.test(next) || (!isOpener && !STARTS_DOCUMENT.test(next.replace(bare, '')))) return undefined;
  return buildPrefixPattern(prefix, countSpacesAfter(bare, line));
}

/** The number of brackets that a line opens, less the number that it closes. */
function depthChange(line: string): number {
  const brackets = line.replace(STRING, '').replace(/[^{}[\]]+/g, '');
  return 2 * brackets.replace(/[}\]]/g, '').length - brackets.length;
}

/** How many lines of other services may come between two lines of a document. */
const MAX_INTERLEAVED_LINES = 200;

/**
 * True for a line that another service wrote into an interleaved log. The document's exact prefix must come back on a
 * later line, so a timestamp that merely changed does not count.
 */
function isInterleavedLine(lines: readonly string[], index: number, documentPrefix: string): boolean {
  const line = lines[index] ?? '';
  return (
    !line.startsWith(documentPrefix) &&
    !line.includes('"') &&
    lines.slice(index + 1, index + MAX_INTERLEAVED_LINES).some((later) => later.startsWith(documentPrefix)) &&
    /\p{L}{2}/u.test(line.slice(documentPrefix.length).replace(/true|false|null/, ''))
  );
}

/**
 * Replaces each character of a prefix, or of a log line inside a document, with a line break. Offsets stay the same,
 * and the JSON after a prefix starts a line.
 */
export function blankLinePrefixes(text: string): string {
  if (!LINE_THAT_IS_NOT_JSON.test(text)) return text;
  const lines = text.split('\n');
  const prefixLengths = new Uint32Array(lines.length);
  let pattern: RegExp | undefined;
  let depth = 0;
  let openingPrefix = '';
  let lastJson = '';
  let logLines: number[] = [];
  const getContent = (index: number): string => lines[index]?.slice(prefixLengths[index]) ?? '';
  const blankLine = (index: number): void => void (prefixLengths[index] = lines[index]?.length ?? 0);
  const takePrefix = (index: number): boolean => {
    prefixLengths[index] = pattern?.exec(lines[index] ?? '')?.[0].length ?? 0;
    return prefixLengths[index] !== 0;
  };

  for (const [index, line] of lines.entries()) {
    // Look for a new prefix only between documents. Inside one it would be something else, such as a comment.
    const found = depth <= 0 ? findSharedPattern(lines, index) : undefined;
    if (found) {
      pattern = found;
      // The lines before may be the rest of a document whose start is cut off.
      for (let before = index - 1; before >= 0 && prefixLengths[before] === 0 && takePrefix(before);)
        before--;
    }
    if (!takePrefix(index) && depth <= 0 && !found) pattern = undefined;
    if (depth <= 0 || openingPrefix === '') openingPrefix = line.slice(0, prefixLengths[index]);
    else if (isInterleavedLine(lines, index, openingPrefix) && isOtherText(getContent(index)))
      blankLine(index);
    const content = getContent(index);
    if (content.trim() === '') continue;

    const isFromLog = depth > 0 && (prefixLengths[index] !== 0 || STARTS_WITH_TIME.test(line));
    if (isFromLog && mayBeLogLine(content, logLines.length > 0)) {
      logLines.push(index);
      continue;
    }
    // Blank the log lines only when the document is seen to continue after them.
    if (logLines.length > 0 && canIgnoreLines(logLines.map(getContent), { before: lastJson, after: content }))
      for (const at of logLines) blankLine(at);
    [lastJson, logLines] = [content, []];
    if (depth > 0 || found || STARTS_DOCUMENT.test(content))
      depth = Math.max(0, depth + depthChange(content));
  }
  if (!prefixLengths.some(Boolean)) return text;
  return lines.map((_, index) => '\n'.repeat(prefixLengths[index] ?? 0) + getContent(index)).join('\n');
}
