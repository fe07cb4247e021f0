import type { InspectedDocument } from '../inspection/inspected.ts';
import { findSpans } from '../intake/positions.ts';
import { textOf } from '../intake/source.ts';
import { asList, isList, isObject } from '../lib/json.ts';
import { countWhere, groupBy } from '../lib/lists.ts';
import { childPointer } from '../lib/pointer.ts';
import type { Kind } from '../model/kind.ts';

// What the page can offer to do with documents that it does not recognise.

const WRAPPER_DEPTH = 3;
const SEARCHED_MEMBERS = 100;

export const isUnclaimed = ({ verdict, definition }: InspectedDocument): boolean =>
  verdict === 'unrecognised' && !definition;

function keysOf({ content }: InspectedDocument): string[] {
  const value = content?.value;
  const record = isList(value) ? value[0] : value;
  return isObject(record) ? Object.keys(record) : [];
}

/** The documents that have most of their keys in common with one. */
export function documentsLike(
  document: InspectedDocument,
  all: readonly InspectedDocument[],
): InspectedDocument[] {
  const keys = new Set(keysOf(document));
  return all.filter((other) => {
    if (!isUnclaimed(other) || isList(other.content?.value) !== isList(document.content?.value)) return false;
    const own = keysOf(other);
    const isOpenEnded = isList(other.content?.value) && (own.length === 0 || keys.size === 0);
    return (
      other === document ||
      isOpenEnded ||
      countWhere(own, (key) => keys.has(key)) * 2 > Math.max(own.length, keys.size)
    );
  });
}

export interface WrappedReport {
  document: InspectedDocument;
  pointer: string;
  kind: Kind;
}

/** The known reports inside a document. A match on only some keys may be chance, so it does not count. */
export function reportsInside(document: InspectedDocument, kinds: readonly Kind[]): WrappedReport[] {
  const search = (value: unknown, pointer: string, depth: number): WrappedReport[] => {
    const kind =
      isObject(value) &&
      kinds.find((own) => !own.define && ['tag', 'shape'].includes(own.validator.detect(value) ?? ''));
    if (kind) return [{ document, pointer, kind }];
    if (depth === WRAPPER_DEPTH) return [];
    if (isObject(value))
      return Object.keys(value)
        .slice(0, SEARCHED_MEMBERS)
        .flatMap((key) => search(value[key], childPointer(pointer, key), depth + 1));
    const items = asList(value);
    const hasReports = items
      .slice(0, SEARCHED_MEMBERS)
      .some((item) => search(item, '', depth + 1).length > 0);
    return hasReports ? items.flatMap((item, index) => search(item, `${pointer}/${index}`, depth + 1)) : [];
  };
  return search(document.content?.value, '', 0);
}

/** The reports' own texts, one after another, so that their digits and repeated keys are checked as they were written. */
export function textOfReports(reports: readonly WrappedReport[]): string {
  return [...groupBy(reports, ({ document }) => document.content)]
    .flatMap(([content, own]) => {
      if (!content) return [];
      const spans = findSpans(
        content.text,
        content.span,
        own.map(({ pointer }) => pointer),
      );
      return own.map(
        ({ pointer }) => `${textOf(content.document.source, spans.get(pointer) ?? content.span)}\n`,
      );
    })
    .join('');
}
