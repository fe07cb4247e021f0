import type { SubjectList } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { countBy, groupBy } from '../lib/lists.ts';
import { getOrCreate, lazily } from '../lib/memo.ts';
import { numberRepeats } from '../lib/paths.ts';
import type { KnownFailure } from '../model/known-failure.ts';
import { maskCredentials } from '../privacy/credentials.ts';
import { listPathEndings } from './file-names.ts';
import { toSearchedPath } from './job-text.ts';
import { normaliseName, splitPattern } from './name-patterns.ts';
import { splitNumbers } from './similar-names.ts';

// Which entries of a file of known failures are about which subjects.

/**
 * Masks the credentials in names. Names that then are equal get numbers, as they do in a shared copy, so that one entry
 * does not accept a second password in the same file.
 */
export function maskNames(names: readonly string[]): string[] {
  const masked = names.map(maskCredentials);
  const changed = [...names.keys()].filter((row) => masked[row] !== names[row]);
  const numbered = numberRepeats(changed.map((row) => masked[row]?.replace(/ \(\d+\)$/, '') ?? ''));
  for (const [index, row] of changed.entries()) masked[row] = numbered[index] ?? '';
  return masked;
}

/** The entries with the credentials in their names masked. */
export function maskEntries<Entry extends KnownFailure>(entries: readonly Entry[]): Entry[] {
  const names = new Map<Entry, string | undefined>();
  for (const same of groupBy(entries, (entry) => JSON.stringify([entry.series, entry.in])).values()) {
    const masked = maskNames(same.map(({ name }) => name));
    same.forEach((entry, index) => names.set(entry, masked[index]));
  }
  return entries.map((entry) => ({ ...entry, name: names.get(entry) ?? entry.name }));
}

/** A document's kind and variant, as an entry's `series` names them. */
export const getEntrySeries = ({ kind, variant }: InspectedDocument): string =>
  [kind?.id, variant].filter(Boolean).join('/');

export const coversSeries = ({ series }: KnownFailure, document: InspectedDocument): boolean =>
  series === undefined ||
  series === document.kind?.id ||
  series.replace(/\/$/, '') === getEntrySeries(document);

/** True if an entry holds for a report, by its `series` and its `in`. */
export const coversReport = (entry: KnownFailure, report: InspectedDocument): boolean =>
  coversSeries(entry, report) && toSearchedPath(report.path).includes(entry.in?.replaceAll('\\', '/') ?? '');

/**
 * Makes the look-up of the ways in which another run may write a subject's name. Paths start from the folder that a
 * report's files share, which moves as files come and go. A shorter path counts only if it fits no other file.
 */
export function createSpellingLookup({ files = [], folder = '', scope }: SubjectList) {
  const uses = lazily(() =>
    countBy([...new Set([...files, ...(scope?.files ?? [])])].flatMap(listPathEndings), (ending) => ending),
  );
  const pathsByFile = new Map<string, string[]>();
  const listPaths = (file: string): string[] =>
    getOrCreate(pathsByFile, file, () =>
      listPathEndings(folder + file).filter((path) => path.length >= file.length || uses().get(path) === 1),
    );
  return (name: string, row: number): string[] => {
    const file = files[row];
    return file && folder ? listPaths(file).map((path) => name.replace(file, () => path)) : [name];
  };
}

/**
 * Pairs entries with the findings whose messages differ from them only in numbers. An entry that fits two findings
 * gets neither, so that it never accepts a surplus.
 * @param entries those that match nothing in the report
 * @param rows the failing rows that no entry matches
 */
export function matchWithoutNumbers<Entry extends KnownFailure>(
  entries: readonly Entry[],
  rows: readonly number[],
  list: SubjectList,
): Map<number, Entry[]> {
  const listSpellings = createSpellingLookup(list);
  const names = maskNames(list.names);
  const getShape = (name: string): string =>
    splitNumbers(normaliseName(name), list.exactNameParts ?? Infinity).shape;
  const rowsByShape = groupBy(
    rows.flatMap((row) =>
      listSpellings(names[row] ?? '', row).map((name) => ({ row, shape: getShape(name) })),
    ),
    ({ shape }) => shape,
  );
  const matches = new Map<number, Entry[]>();
  for (const entry of entries) {
    const [name = '', afterStar] = splitPattern(entry.name);
    const [only, rival] = (afterStar === undefined && rowsByShape.get(getShape(name))) || [];
    if (only && !rival) getOrCreate(matches, only.row, () => []).push(entry);
  }
  return matches;
}
