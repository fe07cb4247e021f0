import { LIMITS } from '../lib/limits.ts';

/** A link must start within this many characters. A text with more before it is a document or a log. */
const MAX_TEXT_BEFORE_LINK = 4000;
/** Some mail programs encode the `#`. */
const FRAGMENT_START = /(?:#|%23)(?=(?:[^\s#]*&(?:amp;)?)?doc=)/;
const VERSION = /(?:^|&)v=\d+/;

/** Returns the fragment if the text is a permalink to any host, even one that a mail has quoted or wrapped. */
export function findLinkFragment(text: string): string | undefined {
  const start = FRAGMENT_START.exec(text.slice(0, MAX_TEXT_BEFORE_LINK));
  // JSON that contains a link, or that follows one, is a document.
  if (!start || /\{\s*"|^\s*\[\s*"/.test(text)) return undefined;
  // A mail may wrap a link anywhere, and put a quote mark before each line.
  const rest = text.slice(start.index + start[0].length).replaceAll('&amp;', '&');
  const [unwrapped = ''] =
    /^(?:[\w%&=.+*-]|(?<!(?:^|&)v=\d+)[ \t]*\r?\n[ \t>]*)*/.exec(rest.slice(0, LIMITS.linkLength * 2)) ?? [];
  const fragment = unwrapped.replace(/[\s>]/g, '');
  return VERSION.test(fragment) ? fragment.replace(/(?<=&v=\d+)[^&\d][^&]*$/, '') : fragment;
}
