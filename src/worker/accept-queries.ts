import { isUsable } from '../history/known-failures.ts';
import { groupBy } from '../lib/lists.ts';
import { listAncestors } from '../lib/pointer.ts';
import { quote } from '../lib/words.ts';
import { getInputId } from '../model/input.ts';
import type { Acceptance } from '../model/known-failure.ts';
import { type Candidate, listCandidates, knownFailuresText } from '../views/accepting.ts';
import type { Pages } from '../views/pages.ts';
import { getAudience, type PageRef } from './page-info.ts';
import type { Snapshot } from './snapshot.ts';

/** The document and pointer behind each row. On a page about several documents, that is where the row leads. */
function findRowValues(pages: Pages, ref: PageRef, section: string, keys: readonly string[]) {
  const table = pages.table(ref.route, getAudience(ref), section);
  const newest = new Set(pages.filterNewest(pages.documents));
  return keys.flatMap((key) => {
    const [row = NaN, child] = key.split('.').map(Number);
    if (!table || !(row < table.size)) return [];
    const pointer =
      child === undefined
        ? (table.failurePointer?.(row) ?? table.pointer(row))
        : table.children?.(row)?.pointer(child);
    const { route, pointer: target } = table.destination?.(row) ?? { route: ref.route, pointer };
    const document = pages.documentAt(route);
    // A row of a history leads to its last failure, which may be long fixed.
    const isPresent = document && (ref.route.type !== 'history' || newest.has(document));
    return isPresent && target !== undefined ? { document, pointer: target } : [];
  });
}

function findNewFailures(pages: Pages, ref: PageRef, section: string, keys: readonly string[]): Candidate[] {
  const byDocument = groupBy(findRowValues(pages, ref, section, keys), ({ document }) => document);
  return [...byDocument].flatMap(([report, values]) => {
    const pointers = new Set(values.map(({ pointer }) => pointer));
    const run = pages
      .findSeriesWith(report)
      ?.runs.find(({ documents }) => documents.includes(report))?.documents;
    return listCandidates(pages, run ?? [report]).filter(
      ({ document, row, pointer }) =>
        document === report &&
        !pages.known.acceptedIn(report).has(row) &&
        [pointer, ...listAncestors(pointer)].some((around) => pointers.has(around)),
    );
  });
}

/** The names under which the failures of some rows would be accepted. */
export const listAcceptableNames = (
  { pages }: Snapshot,
  ref: PageRef,
  section: string,
  keys: readonly string[],
): string[] => [
  ...new Set(findNewFailures(pages, ref, section, keys).flatMap(({ entry }) => entry?.name ?? [])),
];

/** The text of the known-failures file with these rows' failures added, and the file's input id if it is open. */
export function buildKnownFailuresFile(
  { pages }: Snapshot,
  ref: PageRef,
  section: string,
  keys: readonly string[],
  acceptance: Acceptance,
) {
  // Only a file with a single document can be rewritten.
  const file = pages.knownFailuresFiles.findLast(({ ordinal }) => ordinal === '');
  if (file && !isUsable(file)) throw new Error(`${quote(file.name)} has a mistake. Mend that first.`);
  const added = findNewFailures(pages, ref, section, keys).flatMap(({ entry }) =>
    entry ? { ...entry, ...acceptance } : [],
  );
  return { inputId: file && getInputId(file.id), text: knownFailuresText(file ? [file] : [], added) };
}
