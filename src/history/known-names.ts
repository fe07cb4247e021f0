import type { SubjectList } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { countBy, groupBy } from '../lib/lists.ts';
import { getOrCreate, lazily } from '../lib/memo.ts';
import type { KnownFailure } from '../model/known-failure.ts';
import { listPathEndings } from './file-names.ts';

// Which entries of a file of known failures are about which subjects.

export const toPattern = (name: string): string => name.replaceAll('*', '\\*');

/** The texts between a pattern's stars. */
const piecesOf = (pattern: string): string[] =>
  pattern.split(/(?<!\\)\*/).map((piece) => piece.replaceAll('\\*', '*'));

function hasPieces(name: string, [first = '', ...rest]: readonly string[]): boolean {
  let at = name.startsWith(first) ? first.length : -1;
  for (const piece of rest.slice(0, -1)) {
    const found = at === -1 ? -1 : name.indexOf(piece, at);
    at = found === -1 ? -1 : found + piece.length;
  }
  return at !== -1 && name.slice(at).endsWith(rest.at(-1) ?? '');
}

/** A document's kind and variant, as an entry's `series` names them. */
export const getEntrySeries = ({ kind, variant }: InspectedDocument): string =>
  [kind?.id, variant].filter(Boolean).join('/');

export const coversSeries = ({ series }: KnownFailure, document: InspectedDocument): boolean =>
  series === undefined ||
  series === document.kind?.id ||
  series.replace(/\/$/, '') === getEntrySeries(document);

/** Makes the look-up of the entries that fit any of some names. A baseline has thousands, but few with a star. */
export function entryFinder<Entry extends KnownFailure>(entries: readonly Entry[]) {
  const cut = entries.map((entry) => ({ entry, pieces: piecesOf(entry.name) }));
  const patterns = cut.filter(({ pieces }) => pieces.length > 1);
  const byName = groupBy(cut, ({ pieces }) => (pieces.length > 1 ? undefined : pieces[0]));
  return (names: readonly string[]): Entry[] =>
    [
      ...names.flatMap((name) => byName.get(name) ?? []),
      ...patterns.filter(({ pieces }) => names.some((name) => hasPieces(name, pieces))),
    ].map(({ entry }) => entry);
}

/**
 * Makes the look-up of the ways in which another run may write a subject's name. Paths start from the folder that a
 * report's files share, which moves as files come and go. A shorter path counts only if it fits no other file.
 */
export function spellingsIn({ files = [], folder = '', scope }: SubjectList) {
  const uses = lazily(() =>
    countBy([...new Set([...files, ...(scope?.files ?? [])])].flatMap(listPathEndings), (ending) => ending),
  );
  const pathsByFile = new Map<string, string[]>();
  const pathsOf = (file: string): string[] =>
    getOrCreate(pathsByFile, file, () =>
      listPathEndings(folder + file).filter((path) => path.length >= file.length || uses().get(path) === 1),
    );
  return (name: string, row: number): string[] => {
    const file = files[row];
    return file && folder ? pathsOf(file).map((path) => name.replace(file, () => path)) : [name];
  };
}
