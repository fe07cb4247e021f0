import { LIMITS } from '../lib/limits.ts';

/** A link must start within this many characters. A text with more before it is a document or a log. */
const LONGEST_PREFIX = 4000;
const FRAGMENT_START = /#(?=(?:[^\s#]*&(?:amp;)?)?doc=)/;
const VERSION = /(?:^|&)v=\d+/;

/** The fragment of a permalink made on any address, if the text is one, with whatever a chat or a mail puts round it. */
export function findLinkFragment(text: string): string | undefined {
  const start = text.slice(0, LONGEST_PREFIX).search(FRAGMENT_START);
  // JSON that contains a link, or that follows one, is a document.
  if (start === -1 || /\{\s*"|^\s*\[\s*"/.test(text)) return undefined;
  // A mail may wrap a link anywhere, and put a quote mark before each line.
  const rest = text.slice(start + 1).replaceAll('&amp;', '&');
  const [unwrapped = ''] =
    /^(?:[\w%&=.+*-]|(?<!(?:^|&)v=\d+)[ \t]*\r?\n[ \t>]*)*/.exec(rest.slice(0, LIMITS.linkLength * 2)) ?? [];
  const fragment = unwrapped.replace(/[\s>]/g, '');
  return VERSION.test(fragment) ? fragment.replace(/(?<=&v=\d+)[^&\d][^&]*$/, '') : fragment;
}
