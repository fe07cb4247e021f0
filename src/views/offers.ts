import type { InspectedDocument } from '../inspection/inspected.ts';
import { getOutline } from '../inspection/outline.ts';
import { findSpans } from '../intake/positions.ts';
import { sliceWithoutPrefixes } from '../intake/source.ts';
import { areEqual, asList, asObject, isObject } from '../lib/json.ts';
import { countWhere, groupBy } from '../lib/lists.ts';
import { baseName } from '../lib/paths.ts';
import { childPointer } from '../lib/pointer.ts';
import { type Definition, isSure, type ListedKind } from '../model/kind.ts';

// What the page can offer to do with documents that it does not recognise.

const WRAPPER_DEPTH = 3;
const SEARCHED_MEMBERS = 100;

/** True for a readable document whose kind is neither recognised for sure nor chosen by the user. */
export const lacksSureKind = ({ content, basis }: InspectedDocument): boolean =>
  content !== undefined && (basis === undefined || basis === 'partial');

/** Finds a schema that was opened later with the same `$id` or file name, has other content, and is not yet in use. */
export function findNewerSchema(
  definition: Definition,
  documents: readonly InspectedDocument[],
): InspectedDocument | undefined {
  const index = documents.findIndex(({ defines }) => defines === definition);
  return documents
    .slice(index + 1)
    .findLast(
      ({ defines: other, content }) =>
        other &&
        !other.obstacle &&
        ((other.address !== '' && other.address === definition.address) ||
          baseName(other.path) === baseName(definition.path)) &&
        !areEqual(content?.value, documents[index]?.content?.value) &&
        !documents.some(
          ({ id, companions }) => id !== other.sources[0] && companions.includes(other.sources[0]),
        ),
    );
}

/** Finds the documents of no sure kind that share most of their keys with this document. */
export function findSimilarDocuments(
  document: InspectedDocument,
  all: readonly InspectedDocument[],
): InspectedDocument[] {
  const { isList, keys: ownKeys } = getOutline(document);
  const keys = new Set(ownKeys);
  return all.filter((other) => {
    if (!lacksSureKind(other) || getOutline(other).isList !== isList) return false;
    const otherKeys = getOutline(other).keys;
    const isOpenEnded = isList && (otherKeys.length === 0 || keys.size === 0);
    return (
      other === document ||
      isOpenEnded ||
      countWhere(otherKeys, (key) => keys.has(key)) * 2 > Math.max(otherKeys.length, keys.size)
    );
  });
}

export interface WrappedReport {
  document: InspectedDocument;
  pointer: string;
  kind: ListedKind;
}

/** Finds reports of a known kind inside a document. A match on only some keys may be chance, so it does not count. */
export function findWrappedReports(
  document: InspectedDocument,
  kinds: readonly ListedKind[],
): WrappedReport[] {
  const search = (value: unknown, pointer: string, depth: number): WrappedReport[] => {
    const kind = kinds.find(
      ({ define, validator }) => !define && isSure(validator.detect(asObject(value), asList(value))),
    );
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
  // A schema's private paths start at the wrapper's root, so they would no longer find anything in an opened report.
  const privatePointers = document.privateValues.flatMap(({ field, pointer }) =>
    field.isFromSchema ? `${pointer}/` : [],
  );
  const overlapsPrivateValue = ({ pointer }: WrappedReport): boolean =>
    privatePointers.some((at) => at.startsWith(`${pointer}/`) || `${pointer}/`.startsWith(at));
  return search(document.content?.value, '', 0).filter((report) => !overlapsPrivateValue(report));
}

/** Joins the reports' original texts, so that their digits and repeated keys are checked as they were written. */
export function extractReportsText(reports: readonly WrappedReport[]): string {
  return [...groupBy(reports, ({ document }) => document.content)]
    .flatMap(([content, inside]) => {
      if (!content) return [];
      const pointers = inside.map(({ pointer }) => pointer);
      const spans = findSpans(content.text, content.span, pointers);
      return pointers.map(
        (pointer) => `${sliceWithoutPrefixes(content.document.source, spans.get(pointer) ?? content.span)}\n`,
      );
    })
    .join('');
}
