import { LIMITS } from '../lib/limits.ts';

/** A link must start within this many characters. A text with more before the link is opened as a report. */
const MAX_TEXT_BEFORE_LINK = 4000;
/** Some mail programs encode the `#`. */
const FRAGMENT_START = /(?:#|%23)(?=(?:[^\s#]*&(?:amp;)?)?doc=)/;
/** The format's version, which is a link's last parameter. */
const VERSION = /(?:^|&)v=\d+/;

/** Returns the fragment if the text is a permalink to any host, even one that a mail program has quoted or wrapped. */
export function findLinkFragment(text: string): string | undefined {
  const start = FRAGMENT_START.exec(text.slice(0, MAX_TEXT_BEFORE_LINK));
  // A text that has JSON in it is opened as a report, even if it has a link too.
  if (!start || /\{\s*"|^\s*\[\s*"/.test(text)) return undefined;
  const rest = text.slice(start.index + start[0].length).replaceAll('&amp;', '&');
  // A mail program may break a link anywhere and put `>` before each line. Only a break after the version ends the link.
  const [wrapped = ''] =
    /^(?:[\w%&=.+*-]|(?<!(?:^|&)v=\d+)[ \t]*\r?\n[ \t>]*)*/.exec(rest.slice(0, LIMITS.linkLength * 2)) ?? [];
  const fragment = wrapped.replace(/[\s>]/g, '');
  // This removes what a sentence adds straight after the version, such as a full stop.
  return VERSION.test(fragment) ? fragment.replace(/(?<=&v=\d+)[^&\d][^&]*$/, '') : fragment;
}
