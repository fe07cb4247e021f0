import { countBy, groupBy } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';

// The name of an entry of known failures is a pattern, in which `*` stands for any text and `>` for `›`.

export const toPattern = (name: string): string => name.replaceAll('*', '\\*');

export const normaliseName = (name: string): string => name.replaceAll('>', '›');

/** The texts between a pattern's stars. */
export const splitPattern = (pattern: string): string[] =>
  normaliseName(pattern)
    .split(/(?<!\\)\*/)
    .map((piece) => piece.replaceAll('\\*', '*'));

function hasPieces(name: string, [first = '', ...rest]: readonly string[]): boolean {
  let at = name.startsWith(first) ? first.length : -1;
  for (const piece of rest.slice(0, -1)) {
    const found = at === -1 ? -1 : name.indexOf(piece, at);
    at = found === -1 ? -1 : found + piece.length;
  }
  return at !== -1 && name.slice(at).endsWith(rest.at(-1) ?? '');
}

interface Trie<Item> {
  items: Item[];
  next: Map<string, Trie<Item>>;
}

const createTrie = <Item>(): Trie<Item> => ({ items: [], next: new Map() });

/**
 * Makes the look-up of the patterns that a name may fit, so that a name is not tried on every pattern. Each pattern
 * is filed under its piece that the fewest other patterns have, and a name finds the pieces that it contains.
 */
function indexByPiece<Item extends { pieces: string[] }>(patterns: readonly Item[]) {
  const root = createTrie<Item>();
  const uses = countBy(
    patterns.flatMap(({ pieces }) => pieces),
    (piece) => piece,
  );
  for (const pattern of patterns) {
    const [rarest = ''] = pattern.pieces
      .filter(Boolean)
      .toSorted((a, b) => (uses.get(a) ?? 0) - (uses.get(b) ?? 0) || b.length - a.length);
    rarest
      .split('')
      .reduce((node, unit) => getOrCreate(node.next, unit, createTrie<Item>), root)
      .items.push(pattern);
  }
  return (name: string): Item[] => {
    const found = new Set([root]);
    for (let start = 0; start < name.length && root.next.size > 0; start++)
      for (
        let at = start, node = root.next.get(name.charAt(at));
        node;
        node = node.next.get(name.charAt(++at))
      )
        if (node.items.length > 0) found.add(node);
    return [...found].flatMap(({ items }) => items);
  };
}

/** Makes the look-up of the entries that fit a name: first those without a star, and each sort in its given order. */
export function createEntryFinder<Entry extends { name: string }>(entries: readonly Entry[]) {
  const patterns = entries.map((entry, index) => ({ entry, index, pieces: splitPattern(entry.name) }));
  const byName = groupBy(patterns, ({ pieces }) => (pieces.length > 1 ? undefined : pieces[0]));
  const findStarred = indexByPiece(byName.get(undefined) ?? []);
  return (given: string): Entry[] => {
    const name = normaliseName(given);
    const starred = findStarred(name).filter(({ pieces }) => hasPieces(name, pieces));
    return [...(byName.get(name) ?? []), ...starred.toSorted((a, b) => a.index - b.index)].map(
      ({ entry }) => entry,
    );
  };
}
