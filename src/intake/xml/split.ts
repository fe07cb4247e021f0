import { asObject } from '../../lib/json.ts';
import { LIMITS } from '../../lib/limits.ts';
import { shorten } from '../../lib/words.ts';
import { isSurelyReport, type Recogniser } from '../log-text.ts';
import { overLimit } from '../refusal.ts';
import { skipSpace } from '../scan.ts';
import { type Broken, type Piece, split } from '../split.ts';
import type { Fault } from '../syntax-causes.ts';
import { parseXml } from './parse.ts';
import { XML } from './places.ts';

/** A root's opening tag, with whatever may stand before it. */
const OPENING =
  /(?:<\?[^>]*>\s*|<!--(?:[^-]|-(?!->)){0,20000}-->\s*|<!DOCTYPE[^[>]*(?:\[[^\]]*\]\s*)?>\s*){0,20}<([a-z_][\w:.-]*)(?=[\s/>])/iy;
const TAG_AT_MARGIN = /^[ \t]*(?=<)/gm;

const ELEMENTS_OUTSIDE =
  'Elements stand outside the XML’s root: its start is cut off, or it was written over a longer file. Export it again, whole.';

function rootAt(text: string, offset: number): string | undefined {
  OPENING.lastIndex = offset;
  return OPENING.exec(text)?.[1];
}

const broken = (text: string, start: number, fault: Fault, is?: Broken['is']): Broken => ({
  start,
  end: text.length,
  fault,
  syntax: XML,
  is,
});

/** The reports in a text that stand at the start of a line, or right after another. */
function reportsIn(text: string, isReport: (root: string | undefined) => boolean): Piece[] {
  const nextStart = (from: number): number | undefined => {
    if (isReport(rootAt(text, skipSpace(text, from)))) return skipSpace(text, from);
    TAG_AT_MARGIN.lastIndex = from;
    for (const { index, 0: margin } of text.matchAll(TAG_AT_MARGIN))
      if (isReport(rootAt(text, index + margin.length))) return index + margin.length;
    return undefined;
  };
  const pieces: Piece[] = [];
  for (let start = nextStart(0); start !== undefined;) {
    const parsed = parseXml(text, start);
    if (!('value' in parsed)) return [...pieces, broken(text, start, parsed, 'report')];
    if (pieces.push({ start, ...parsed, mayHaveLosses: false, syntax: XML }) > LIMITS.documents)
      throw overLimit('documents');
    start = nextStart(parsed.end);
  }
  return pieces;
}

/** Says why XML in which no report starts gives none. */
function withoutReport(text: string, root: string | undefined, isReport: (root: string) => boolean): Broken {
  const first = skipSpace(text, 0);
  const [, lastTag = ''] = /<\/([\w-]+)>\s*$/.exec(text.slice(-200)) ?? [];
  if (isReport(lastTag)) return broken(text, first, { offset: first, message: ELEMENTS_OUTSIDE }, 'report');
  const parsed = root === undefined ? parseXml(text, first) : undefined;
  if (parsed && !('value' in parsed)) return broken(text, first, parsed);
  const message = /^html$/i.test(root ?? '')
    ? 'This is an HTML page. Open the JSON, JUnit XML or SARIF file that its tool can write.'
    : `This is XML with the root <${shorten(root ?? '', 60)}>. The only XML that Tallyglass reads is JUnit, whose root is <testsuites> or <testsuite>. See whether its tool can write that, or SARIF.`;
  return broken(text, first, { offset: first, message }, 'other format');
}

const holdsJson = (text: string, counts: (value: unknown) => boolean): boolean =>
  [...split(text)].some((piece) => 'value' in piece && counts(piece.value));

/** The XML documents in a text, or nothing if it is better read as JSON. */
export function splitXml(text: string, recogniser: Recogniser): Piece[] | undefined {
  const isReport = (root: string | undefined): boolean => isSurelyReport({ '#tag': root }, recogniser);
  const holdsReport = (part: string): boolean =>
    holdsJson(part, (value) => isSurelyReport(value, recogniser));
  const first = skipSpace(text, 0);
  const root = rootAt(text, first);
  const isDeclared = text.startsWith('<?xml', first);
  // Other XML may have a report's tags inside it.
  const pieces = isDeclared && root !== undefined && !isReport(root) ? [] : reportsIn(text, isReport);
  if (pieces.length === 0) {
    if (!isDeclared && (root === undefined || holdsJson(text, Boolean))) return undefined;
    return [withoutReport(text, root, isReport)];
  }

  // What is set aside must hold no part of a report.
  const gaps = [...pieces, { start: text.length }].map(({ start }, index) => {
    const from = pieces[index - 1]?.end ?? 0;
    return { from, text: text.slice(from, start) };
  });
  if (gaps.some((gap) => gap.text.trim() !== '' && holdsReport(gap.text))) return undefined;
  const tags = new Set(
    pieces.flatMap((piece) => ('value' in piece ? Object.keys(asObject(piece.value)) : [])),
  );
  for (const gap of gaps)
    for (const { index, 1: tag = '' } of gap.text.matchAll(/<\/?([a-z][\w-]*)/gi))
      if (tags.has(tag) || isReport(tag))
        return [broken(text, first, { offset: gap.from + index, message: ELEMENTS_OUTSIDE }, 'report')];
  return pieces;
}
