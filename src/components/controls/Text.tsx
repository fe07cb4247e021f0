import { createContext, Fragment, use, type ReactNode } from 'react';
import type { Span } from '../../lib/span.ts';
import { formatCodePoint, INVISIBLE, escapeInvisible } from '../../lib/visible.ts';
import { parseSearchTerms } from '../../tables/arrange.ts';
import './text.css';

const MAX_PARTS = 200;

/** The search of the surrounding table, as a pattern whose one group captures each match. */
export const SearchContext = createContext<RegExp | undefined>(undefined);

export function searchPattern(search: string | undefined): RegExp | undefined {
  // A document may write an accent as part of its letter or after it.
  const terms = parseSearchTerms(search).flatMap((term) => [term, term.normalize('NFD')]);
  const escaped = terms
    .toSorted((a, b) => b.length - a.length)
    .map((term) => term.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  return terms.length > 0 ? new RegExp(`(${escaped.join('|')})`, 'iu') : undefined;
}

type Draw = (part: string) => ReactNode;

const drawText: Draw = (part) => <Text>{part}</Text>;

/** Draws what the pattern's one group captures with `captured`, and the rest of the text with `plain`. */
function splitInto(text: string, pattern: RegExp, plain: Draw, captured: Draw): ReactNode {
  const parts = text.split(pattern);
  if (parts.length === 1 || parts.length > MAX_PARTS) return plain(text);
  return parts.map((part, index) => (
    <Fragment key={index}>{index % 2 === 0 ? plain(part) : captured(part)}</Fragment>
  ));
}

/** A command-line flag, a date, or a count with the word after it. */
const UNBROKEN = /(?<=^| )(--[\w-]{1,24}|\d{4}-\d\d-\d\d[a-z.,]{0,8}|\d[\d,]{0,10} [a-z]{1,14})/;

/** One of our own sentences, whose lines break only where that does not hinder reading. */
export function Sentence({ children }: { children: string }) {
  return splitInto(children, UNBROKEN, drawText, (phrase) => <span className="text-unbroken">{phrase}</span>);
}

/** Text from a document, with control and direction-changing characters made visible. */
export function Text({ children }: { children: string }) {
  return splitInto(children.replaceAll('\r\n', '\n'), INVISIBLE, escapeInvisible, (character) => (
    <span className="text-invisible">{formatCodePoint(character)}</span>
  ));
}

/** A value's text, with the matches of the current search highlighted. */
export function SearchedText({ children }: { children: string }) {
  const search = use(SearchContext);
  return search
    ? splitInto(children, search, drawText, (found) => <mark className="text-found">{drawText(found)}</mark>)
    : drawText(children);
}

/**
 * A long name with some parts replaced by “…”. The whole name shows on hover, or when its row or tab has the
 * focus.
 */
export function ElidedText({ text, gaps }: { text: string; gaps: readonly Span[] }) {
  if (gaps.length === 0) return <Text>{text}</Text>;
  return (
    <span title={escapeInvisible(text)}>
      {gaps.map(({ start, end }, index) => (
        <Fragment key={start}>
          <Text>{text.slice(gaps[index - 1]?.end ?? 0, start)}</Text>
          <span className="text-elided">
            <span>{escapeInvisible(text.slice(start, end))}</span>
          </span>
        </Fragment>
      ))}
      <Text>{text.slice(gaps.at(-1)?.end)}</Text>
    </span>
  );
}
