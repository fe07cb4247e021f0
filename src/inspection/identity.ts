import { getLocation, type ParsedDocument } from '../intake/documents.ts';
import { countWhere, groupBy } from '../lib/lists.ts';
import { getOrCreate, memoise } from '../lib/memo.ts';
import { documentId, type EarlierDocument, type Input, type Lineage } from '../model/input.ts';

// After an edit, each document of the new text keeps the id that it had in the old text. Only the two texts are
// compared, so it makes no difference whether the edit was typed, pasted or undone.

/** A 53-bit hash of a document's text. White space is left out, so that indenting changes nothing. */
export const getFingerprint = memoise((document: ParsedDocument): number => {
  const { source, span } = getLocation(document) ?? {};
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let at = span?.start ?? 0; source && span && at < span.end; at++) {
    const code = source.json.charCodeAt(at);
    if (code <= 0x20) continue;
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul((high << 5) ^ (high >>> 27) ^ code, 0x85ebca6b);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
});

/** For each new document, the earlier document that it continues. A gap is a document that is not yet matched. */
type Matches = (EarlierDocument | undefined)[];

type IsClosed = (document: EarlierDocument) => boolean;

/** Fills up to `limit` gaps, in order, with earlier documents that have the same text. */
function matchSameText(
  matches: Matches,
  fingerprints: readonly number[],
  earlier: readonly EarlierDocument[],
  limit = Infinity,
): void {
  const waiting = groupBy(earlier.toReversed(), ({ fingerprint }) => fingerprint);
  let left = limit;
  for (const [index, fingerprint] of fingerprints.entries()) {
    if (matches[index] || left <= 0) continue;
    matches[index] = waiting.get(fingerprint)?.pop();
    if (matches[index]) left--;
  }
}

/** Matches unchanged documents, from both ends so that identical documents keep their order. */
function matchUnchanged(fingerprints: readonly number[], present: readonly EarlierDocument[]): Matches {
  const matches: Matches = fingerprints.map(() => undefined);
  const shared = Math.min(fingerprints.length, present.length);
  let [head, tail] = [0, 0];
  for (; head < shared && present[head]?.fingerprint === fingerprints[head]; head++)
    matches[head] = present[head];
  for (; tail < shared - head && present.at(-1 - tail)?.fingerprint === fingerprints.at(-1 - tail); tail++)
    matches[fingerprints.length - 1 - tail] = present.at(-1 - tail);
  matchSameText(matches, fingerprints, present.slice(head, present.length - tail));
  return matches;
}

/** Matches each edited document to the earlier document that followed the same unchanged neighbour. */
function matchEdited(matches: Matches, present: readonly EarlierDocument[], isClosed: IsClosed): void {
  const [matched, wasPresent] = [new Set(matches), new Set(present)];
  const lostAfter = new Map<EarlierDocument | undefined, EarlierDocument[]>();
  const gapsAfter = new Map<EarlierDocument | undefined, number[]>();
  let neighbour: EarlierDocument | undefined;
  for (const document of present) {
    if (matched.has(document)) neighbour = document;
    else getOrCreate(lostAfter, neighbour, () => []).push(document);
  }
  neighbour = undefined;
  for (const [index, match] of matches.entries()) {
    if (!match) getOrCreate(gapsAfter, neighbour, () => []).push(index);
    else if (wasPresent.has(match)) neighbour = match;
  }
  for (const [after, gaps] of gapsAfter) {
    const lost = lostAfter.get(after) ?? [];
    const inOrder = lost.length > gaps.length ? lost.filter((document) => !isClosed(document)) : lost;
    // A closed document that was edited gets a new id, which reopens it, so that the edit is seen.
    for (const [order, index] of gaps.entries())
      matches[index] = [inOrder[order]].find((document) => document && !isClosed(document));
  }
}

/** If one of several identical documents was deleted, the text cannot say which. Assumes that a closed document was. */
function preferDeletingClosed(
  matches: Matches,
  fingerprints: readonly number[],
  present: readonly EarlierDocument[],
  isClosed: IsClosed,
): void {
  const indexes = new Map(matches.map((match, index) => [match, index]));
  for (const [fingerprint, equals] of groupBy(present, (document) => document.fingerprint)) {
    const unedited = equals.filter(
      (document) => !indexes.has(document) || fingerprints[indexes.get(document) ?? -1] === fingerprint,
    );
    const slots = unedited.flatMap((document) => indexes.get(document) ?? []).toSorted((a, b) => a - b);
    const lostOpen = countWhere(unedited, (document) => !indexes.has(document) && !isClosed(document));
    const keptClosed = unedited.filter((document) => indexes.has(document) && isClosed(document));
    if (lostOpen === 0 || keptClosed.length === 0) continue;
    const dropped = new Set(keptClosed.slice(0, lostOpen));
    const kept = unedited.filter(
      (document) => !dropped.has(document) && (indexes.has(document) || !isClosed(document)),
    );
    for (const [order, index] of slots.entries()) matches[index] = kept[order];
  }
}

/** Gives the documents of an input's text their ids, in order. */
export function assignDocumentIds(
  { id: inputId, lineage, choices }: Input,
  fingerprints: readonly number[],
): Lineage {
  const { present = [], deleted = [] } = lineage ?? {};
  const isClosed: IsClosed = ({ id }) => choices?.[id]?.isClosed === true;
  const matches = matchUnchanged(fingerprints, present);
  matchSameText(matches, fingerprints, deleted, fingerprints.length - present.length);
  matchEdited(matches, present, isClosed);
  preferDeletingClosed(matches, fingerprints, present, isClosed);
  // If every document stayed closed, no tab would lead to the edited text, so all get new ids.
  if (matches.every((match) => match && isClosed(match))) matches.fill(undefined);

  let serial = present.length + deleted.length;
  const matched = new Set(matches);
  return {
    present: fingerprints.map((fingerprint, index) => ({
      id: matches[index]?.id ?? documentId(inputId, serial++),
      fingerprint,
    })),
    deleted: [...present, ...deleted].filter((document) => !matched.has(document)),
  };
}
