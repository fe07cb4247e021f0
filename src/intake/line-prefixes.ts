// Logs and mails put something before every line: a time, a service's name, a quote mark. Its words and
// numbers change from line to line, but its form does not, and a document's first two lines show that form.

const LONGEST_PREFIX = 400;

/** Most texts have no line that starts otherwise than JSON does, and need no closer look. */
const LINE_THAT_IS_NOT_JSON = /^[ \t]*(?:[^\s"{}[\]]|\[[^\s{["\]]|\{[^\s"}])/m;
const STARTS_DOCUMENT = /^\s*(?:\{|\[\s*(?:[{["]|$))/;
const ENDS_IN_OPENER = /[{[]\s*$/;
/** How the line after an opening bracket starts: with a key, or with another bracket. */
const FIRST_TOKEN = /"[^"]*"\s*:|(?:\[\s*)?\{\s*(?:"|$)|\[\s*$/;
const ONE_LINE_DOCUMENT = /(?:\[\s*)?\{\s*"/;
/** Text like this before a token is more JSON, and no prefix. */
const JSON_BEFORE_TOKEN = /"|[,{[]$/;
const STRING = /"(?:[^"\\]|\\.)*"?/g;

/** The pattern of a line's prefix, which takes up to `gap` spaces after it but leaves the indentation. */
function formOf(prefix: string, gap: number): RegExp {
  const parts = prefix
    .trimStart()
    .replace(/([\p{L}\p{N}.]+)|(\s+)|[\\^$*+?()[\]{}|]/gu, (part, word, space) => {
      if (word) return '[\\p{L}\\p{N}.]+';
      return space ? '\\s+' : `\\${part}`;
    });
  return new RegExp(`^\\s*${parts}[ \\t]{0,${gap}}`, 'u');
}

function prefixBefore(token: RegExp, line: string): string | undefined {
  const at = line.slice(0, LONGEST_PREFIX * 2).search(token);
  const prefix = line.slice(0, Math.max(0, at)).trimEnd();
  return prefix !== '' && prefix.length <= LONGEST_PREFIX && !JSON_BEFORE_TOKEN.test(prefix)
    ? prefix
    : undefined;
}

/** The form of the prefix that two lines share, if JSON starts on the first and goes on in the second. */
function sharedForm(line: string, next: string): RegExp | undefined {
  const isOpener = ENDS_IN_OPENER.test(line.slice(-LONGEST_PREFIX));
  const prefix = isOpener ? prefixBefore(FIRST_TOKEN, next) : prefixBefore(ONE_LINE_DOCUMENT, line);
  if (prefix === undefined) return undefined;
  const bare = formOf(prefix, 0);
  if (!bare.test(line) || !bare.test(next)) return undefined;
  // In JSON Lines the next line starts a document too, though it may be cut short.
  if (!isOpener && !STARTS_DOCUMENT.test(next.replace(bare, ''))) return undefined;
  return formOf(prefix, Math.max(0, line.replace(bare, '').search(/[^ \t]/)));
}

function depthChange(line: string): number {
  const brackets = line.replace(STRING, '').replace(/[^{}[\]]+/g, '');
  return 2 * brackets.replace(/[}\]]/g, '').length - brackets.length;
}

const MOST_FOREIGN_LINES = 200;

/** Another service's line has another prefix, after which the document's own comes back, as a time never does. */
function isForeignLine(lines: readonly string[], index: number, ownPrefix: string): boolean {
  const line = lines[index] ?? '';
  return (
    !line.startsWith(ownPrefix) &&
    !line.includes('"') &&
    lines.slice(index + 1, index + MOST_FOREIGN_LINES).some((later) => later.startsWith(ownPrefix)) &&
    /\p{L}{2}/u.test(line.slice(ownPrefix.length).replace(/true|false|null/, ''))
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
  let form: RegExp | undefined;
  let depth = 0;
  let openingPrefix = '';
  const takePrefix = (index: number): boolean => {
    lengths[index] = form?.exec(lines[index] ?? '')?.[0].length ?? 0;
    return lengths[index] !== 0;
  };

  for (const [index, line] of lines.entries()) {
    // Inside a document a new prefix would be something else, such as a comment.
    const isOutside = depth <= 0 && !STARTS_DOCUMENT.test(line.slice(0, LONGEST_PREFIX));
    const found = isOutside ? sharedForm(line, lines[index + 1] ?? '') : undefined;
    if (found) {
      form = found;
      // The lines before may be the rest of a document whose start is cut off.
      for (let before = index - 1; before >= 0 && lengths[before] === 0 && takePrefix(before);) before--;
    }
    if (!takePrefix(index) && depth <= 0) form = undefined;
    if (depth <= 0) openingPrefix = line.slice(0, lengths[index]);
    else if (isForeignLine(lines, index, openingPrefix)) lengths[index] = line.length;
    const content = line.slice(lengths[index]);
    if (depth > 0 || found || STARTS_DOCUMENT.test(content))
      depth = Math.max(0, depth + depthChange(content));
  }
  if (!lengths.some(Boolean)) return text;
  return lines.map((line, index) => '\n'.repeat(lengths[index] ?? 0) + line.slice(lengths[index])).join('\n');
}
