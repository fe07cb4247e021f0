import { isUsable } from '../history/known-failures.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { groupBy } from '../lib/lists.ts';
import { listAncestors } from '../lib/pointer.ts';
import { formatList, quote } from '../lib/words.ts';
import { getInputId } from '../model/input.ts';
import type { Acceptance } from '../model/known-failure.ts';
import { type Candidate, formatKnownFailures, listCandidates, listRunReports } from '../views/accepting.ts';
import type { Pages } from '../views/pages.ts';
import { getAudience, type PageRef } from './page-info.ts';
import type { Snapshot } from './snapshot.ts';

/** A ticked row's document and pointer. On a page about several documents, those are where the row leads. */
interface TickedRow {
  document: InspectedDocument;
  pointer: string;
  /** The subject's name, if the row stands for one subject of a history or a comparison. */
  name?: string;
}

function findTickedRows(pages: Pages, ref: PageRef, section: string, keys: readonly string[]): TickedRow[] {
  const table = pages.table(ref.route, getAudience(ref), section);
  const newest = new Set(pages.filterNewest(pages.documents));
  // A row of a page about several runs leads to its last failure, which may be fixed since.
  const isPresent = (document: InspectedDocument): boolean =>
    ref.route.type === 'comparison'
      ? document.id === ref.route.after
      : ref.route.type === 'document' || newest.has(document);
  return keys.flatMap((key) => {
    const [row = NaN, child] = key.split('.').map(Number);
    if (!table || !(row < table.size)) return [];
    const own =
      child === undefined
        ? (table.failurePointer?.(row) ?? table.pointer(row))
        : table.children?.(row)?.pointer(child);
    const destination = table.destination?.(row);
    const name = destination && table.identity(row);
    const targets = table.destinationsByJob?.(row) ?? [destination ?? { route: ref.route, pointer: own }];
    return targets.flatMap(({ route, pointer }) => {
      const document = pages.documentAt(route);
      return document && isPresent(document) && pointer !== undefined ? { document, pointer, name } : [];
    });
  });
}

/** The failures that some rows of one report stand for. A row that is no failure itself stands for those inside it. */
function selectFailures(rows: readonly TickedRow[], failures: readonly Candidate[]): Candidate[] {
  const byPointer = groupBy(failures, ({ pointer }) => pointer);
  const containers = new Set(rows.flatMap(({ pointer }) => (byPointer.has(pointer) ? [] : pointer)));
  return [
    ...rows.flatMap(({ pointer, name }) => {
      // A package's advisories share its pointer, but a history has a row for each.
      const same = byPointer.get(pointer) ?? [];
      const named = same.filter(
        (failure) => name === failure.name || name?.startsWith(`${failure.name} (in `),
      );
      return named.length > 0 ? named : same;
    }),
    ...failures.filter(({ pointer }) => listAncestors(pointer).some((around) => containers.has(around))),
  ];
}

const areLinked = (a: InspectedDocument, b: InspectedDocument): boolean =>
  a.companions.includes(b.id) || b.companions.includes(a.id);

function findNewFailures(pages: Pages, ref: PageRef, section: string, keys: readonly string[]): Candidate[] {
  const byDocument = groupBy(findTickedRows(pages, ref, section, keys), ({ document }) => document);
  const candidates = new Map<InspectedDocument, Candidate[]>();
  const found = [...byDocument].flatMap(([report, rows]) => {
    if (!candidates.has(report))
      for (const [member, failures] of groupBy(
        listCandidates(pages, listRunReports(pages, report)),
        ({ document }) => document,
      ))
        candidates.set(member, failures);
    const selected = selectFailures(rows, candidates.get(report) ?? []);
    // A report repeats the failures of its evidence, and a gate judges both documents.
    const names = new Set(selected.map(({ name }) => name));
    const repeated = [...candidates].flatMap(([other, failures]) =>
      areLinked(report, other) ? failures.filter(({ name }) => names.has(name)) : [],
    );
    return [...selected, ...repeated];
  });
  return found.filter(({ document, row }) => !pages.known.acceptedIn(document).has(row));
}

/** Names each failure that accepting these rows would accept, with the reports that its entry is limited to. */
export function listAcceptableNames(
  { pages }: Snapshot,
  ref: PageRef,
  section: string,
  keys: readonly string[],
): string[] {
  const entries = findNewFailures(pages, ref, section, keys).flatMap(({ entry }) => entry ?? []);
  return [...groupBy(entries, ({ name }) => name)].map(([name, same]) =>
    same.every((entry) => entry.in)
      ? `${name} (in ${formatList([...new Set(same.map((entry) => entry.in ?? ''))])})`
      : name,
  );
}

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
  return { inputId: file && getInputId(file.id), text: formatKnownFailures(file ? [file] : [], added) };
}
