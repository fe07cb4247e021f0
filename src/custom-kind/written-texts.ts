import { asList, asText, isList, member } from '../lib/json.ts';

/** A path, a row's key or an expression, where it stands in a schema. */
export interface WrittenText {
  sort: 'path' | 'key' | 'expression';
  at: string;
  text: string;
  /** For a key, the path of its rows. */
  rows?: string;
}

/** Lists them from a schema as it is written, whatever mistakes it has. */
export function textsOf(schema: unknown): WrittenText[] {
  const itemsAt = (parent: unknown, at: string, key: string): [unknown, string][] => {
    const value = member(parent, key);
    return isList(value)
      ? asList(value).map((item, index) => [item, `${at}/${key}/${index}`])
      : [[value, `${at}/${key}`]];
  };
  const under = (
    [parent, parentAt]: [unknown, string],
    sort: WrittenText['sort'],
    keys: string,
  ): WrittenText[] =>
    keys
      .split(' ')
      .flatMap((key) => itemsAt(parent, parentAt, key))
      .flatMap(([text, at]) =>
        typeof text === 'string' ? { sort, at, text, rows: asText(member(parent, 'at')) } : [],
      );
  const extension: [unknown, string] = [member(schema, 'x-tallyglass'), '/x-tallyglass'];
  return [
    ...under(extension, 'path', 'detect time private'),
    ...itemsAt(...extension, 'subjects').flatMap((entry) => [
      ...under(entry, 'path', 'at'),
      ...under(entry, 'key', 'name status reason'),
      ...under(entry, 'expression', 'fails'),
    ]),
    ...itemsAt(...extension, 'invariants').flatMap((invariant) => [
      ...under(invariant, 'path', 'at counts sums unique each in'),
      ...under(invariant, 'expression', 'rule'),
    ]),
  ];
}
