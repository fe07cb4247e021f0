import { asObject } from '../../lib/json.ts';
import { LIMITS } from '../../lib/limits.ts';
import { shorten } from '../../lib/words.ts';
import { isSurelyReport, type Recogniser } from '../log-text.ts';
import { limitError } from '../input-error.ts';
import { skipSpace } from '../scan.ts';
import { type BrokenPiece, type Piece, splitDocuments } from '../split.ts';
import type { Fault } from '../syntax-causes.ts';
import { HTML_PAGE, OTHER_ROOT } from './other-format.ts';
import { parseXml, withoutPrefix } from './parse.ts';
import { XML } from './spans.ts';

/** A root's opening tag, with whatever may stand before it. */
const ROOT_OPENING =
  /(?:<\?(?:[^?]|\?(?!>)){0,2000}\?>\s*|<!--(?:[^-]|-(?!->)){0,20000}-->\s*|<!DOCTYPE[^[>]*(?:\[[^\]]*\]\s*)?>\s*){0,20}<(?:[\w.-]+:)?([a-z_][\w.-]*)(?=[\s/>])/iy;
const TAG_AT_LINE_START = /^[ \t]*(?=<)/gm;

const ELEMENTS_OUTSIDE =
  'Elements stand outside the XML’s root: its start is cut off, or it was written over a longer file. Export it again, whole.';

function readRootTag(text: string, offset: number): string | undefined {
  ROOT_OPENING.lastIndex = offset;
  return ROOT_OPENING.exec(text)?.[1];
}

/** True if a text, which may be only the first part of a file, opens with the root of a report. */
export const startsWithReport = (text: string, recogniser: Recogniser): boolean =>
  isSurelyReport({ '#tag': readRootTag(text, skipSpace(text, 0)) }, recogniser);

const brokenPiece = (text: string, start: number, fault: Fault, is?: BrokenPiece['is']): BrokenPiece => ({
  start,
  end: text.length,
  fault,
  syntax: XML,
  is,
});

/** Finds the reports that start at the beginning of a line, or right after another report. */
function findReports(text: string, isReport: (root: string | undefined) => boolean): Piece[] {
  const nextStart = (from: number): number | undefined => {
    if (isReport(readRootTag(text, skipSpace(text, from)))) return skipSpace(text, from);
    TAG_AT_LINE_START.lastIndex = from;
    for (const { index, 0: indent } of text.matchAll(TAG_AT_LINE_START))
      if (isReport(readRootTag(text, index + indent.length))) return index + indent.length;
    return undefined;
  };
  const pieces: Piece[] = [];
  for (let start = nextStart(0); start !== undefined;) {
    const parsed = parseXml(text, start);
    if (!('value' in parsed)) return [...pieces, brokenPiece(text, start, parsed, 'report')];
    if (pieces.push({ start, ...parsed, mayHaveLosses: false, syntax: XML }) > LIMITS.documents)
      throw limitError('documents');
    start = nextStart(parsed.end);
  }
  return pieces;
}

/** Explains why a text that looks like XML holds no report. */
function explainNoReport(
  text: string,
  root: string | undefined,
  isReport: (root: string) => boolean,
): BrokenPiece {
  const first = skipSpace(text, 0);
  const [, lastTag = ''] = /<\/([\w:-]+)>\s*$/.exec(text.slice(-200)) ?? [];
  if (isReport(withoutPrefix(lastTag)))
    return brokenPiece(text, first, { offset: first, message: ELEMENTS_OUTSIDE }, 'report');
  const parsed = root === undefined ? parseXml(text, first) : undefined;
  if (parsed && !('value' in parsed)) return brokenPiece(text, first, parsed);
  const message = /^html$/i.test(root ?? '') ? HTML_PAGE : `${OTHER_ROOT} <${shorten(root ?? '', 60)}>.`;
  return brokenPiece(text, first, { offset: first, message }, 'other format');
}

const holdsJson = (text: string, counts: (value: unknown) => boolean): boolean =>
  [...splitDocuments(text)].some((piece) => 'value' in piece && counts(piece.value));

/** Gives the XML documents in a text, or nothing if the text is better read as JSON. The recogniser says which roots are reports. */
export function splitXml(text: string, recogniser: Recogniser): Piece[] | undefined {
  const isReport = (root: string | undefined): boolean => isSurelyReport({ '#tag': root }, recogniser);
  const holdsReport = (part: string): boolean =>
    holdsJson(part, (value) => isSurelyReport(value, recogniser));
  const first = skipSpace(text, 0);
  const root = readRootTag(text, first);
  const isDeclared = text.startsWith('<?xml', first);
  // A report's tags inside an XML document of another format do not make a report.
  const pieces = isDeclared && root !== undefined && !isReport(root) ? [] : findReports(text, isReport);
  if (pieces.length === 0) {
    if (!isDeclared && (root === undefined || holdsJson(text, Boolean))) return undefined;
    return [explainNoReport(text, root, isReport)];
  }

  // The text between the reports is ignored, so it must hold no part of a report.
  const gaps = [...pieces, { start: text.length }].map(({ start }, index) => {
    const from = pieces[index - 1]?.end ?? 0;
    return { from, text: text.slice(from, start) };
  });
  if (gaps.some((gap) => gap.text.trim() !== '' && holdsReport(gap.text))) return undefined;
  const tags = new Set(
    pieces.flatMap((piece) => ('value' in piece ? Object.keys(asObject(piece.value)) : [])),
  );
  for (const gap of gaps)
    for (const { index, 1: tag = '' } of gap.text.matchAll(/<\/?(?:[\w.-]+:)?([a-z][\w-]*)/gi))
      if (tags.has(tag) || isReport(tag))
        return [brokenPiece(text, first, { offset: gap.from + index, message: ELEMENTS_OUTSIDE }, 'report')];
  return pieces;
}
