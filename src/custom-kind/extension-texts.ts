import { asText, isList, getMember } from '../lib/json.ts';
import { toPath } from '../lib/pointer.ts';
import type { PathCount } from '../model/kind.ts';
import { eachMatch } from './paths.ts';
import { keyReader } from './row-keys.ts';

/** A text in a schema's `x-tallyglass`. */
interface ExtensionText {
  type: 'path' | 'key' | 'expression' | 'id';
  /** Its pointer in the schema. */
  at: string;
  text: string;
  /** The object that it is a member of, such as an invariant. */
  owner: unknown;
}

type Located = readonly [value: unknown, at: string];

/** The items of a member that is a list, or else the member itself. */
function listItems([owner, at]: Located, key: string): Located[] {
  const value = getMember(owner, key);
  return isList(value)
    ? value.map((item, index) => [item, `${at}/${key}/${index}`])
    : [[value, `${at}/${key}`]];
}

/** Lists the texts of `x-tallyglass` as the schema has them, whatever mistakes it has. */
export function listExtensionTexts(schema: unknown): ExtensionText[] {
  const pick = (owners: Located[], type: ExtensionText['type'], keys: string[]): ExtensionText[] =>
    owners.flatMap((owner) =>
      keys
        .flatMap((key) => listItems(owner, key))
        .flatMap(([text, at]) => (typeof text === 'string' ? { type, at, text, owner: owner[0] } : [])),
    );
  const extension: Located = [getMember(schema, 'x-tallyglass'), '/x-tallyglass'];
  const [subjects, invariants] = [listItems(extension, 'subjects'), listItems(extension, 'invariants')];
  return [
    ...pick([extension], 'path', ['detect', 'time', 'private']),
    ...pick(subjects, 'path', ['at']),
    ...pick(subjects, 'key', ['name', 'status', 'reason']),
    ...pick(subjects, 'expression', ['fails']),
    ...pick(invariants, 'id', ['id']),
    ...pick(invariants, 'path', ['at', 'counts', 'sums', 'unique', 'each', 'in']),
    ...pick(invariants, 'expression', ['rule']),
  ];
}

/** How many values each path of a schema finds in a document, and how many rows have each key. */
export function countPathMatches(schema: unknown, root: unknown): PathCount[] {
  return listExtensionTexts(schema).flatMap(({ type, at, text, owner }) => {
    const path = type === 'key' ? asText(getMember(owner, 'at')) : text;
    if ((type !== 'key' && type !== 'path') || !/^(\/|$)/.test(path)) return [];
    const read = type === 'key' ? keyReader(text, root) : (value: unknown) => value;
    let count = 0;
    eachMatch(root, toPath(path), (value, found) => (count += Number(read(value, found) !== undefined)));
    return { at, count };
  });
}
