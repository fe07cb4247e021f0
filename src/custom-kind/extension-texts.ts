import { asObject, getMember, asText, isList } from '../lib/json.ts';
import { childPointer, toPath } from '../lib/pointer.ts';
import { quote } from '../lib/words.ts';
import type { PathCount } from '../model/kind.ts';
import type { Violation } from '../model/rule.ts';
import { EXTENSION_KEY } from '../privacy/schema-fields.ts';
import { findExpressionMistake } from './expressions.ts';
import type { Extension } from './extension.ts';
import { covers, eachMatch } from './paths.ts';
import { EVERY_PARENT, listKeyPaths, keyReader } from './row-keys.ts';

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

const listMeasureKeys = ([owner, at]: Located): ExtensionText[] =>
  Object.entries(asObject(getMember(owner, 'measures'))).flatMap(([name, text]) =>
    typeof text === 'string' ? { type: 'key', at: childPointer(`${at}/measures`, name), text, owner } : [],
  );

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
    ...subjects.flatMap(listMeasureKeys),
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

/** Finds the mistakes in `x-tallyglass` that extension.schema.json cannot find, or cannot word well. */
export function findExtensionMistakes(schema: unknown): Violation[] {
  const mistakes: Violation[] = [];
  const ids = new Set<string>();
  for (const { type, at, text, owner } of listExtensionTexts(schema)) {
    const report = (message: string): number => mistakes.push({ at, message });
    if (type === 'key' && text.startsWith(EVERY_PARENT) && !at.includes('/name/'))
      report('Only a name can take a key of every enclosing object. For the nearest, write “../”.');
    const mistake = type === 'expression' && findExpressionMistake(text);
    if (mistake) report(`This expression cannot be used. ${mistake}`);
    if (at.endsWith('/fails') && getMember(owner, 'status') !== undefined)
      report('“fails” takes the place of “status”. Keep one of the two.');
    if (type === 'id' && text && ids.has(text))
      report(`An earlier invariant has the id ${quote(text)} too. Rename one.`);
    if (type === 'id') ids.add(text);
  }
  for (const key of Object.keys(asObject(schema)))
    if (key !== 'x-tallyglass' && EXTENSION_KEY.test(key))
      mistakes.push({
        at: childPointer('', key),
        message: `${quote(key)} is not read. Rename it to x-tallyglass.`,
      });
  return mistakes;
}

/** A private path must not cover the subjects' status, since the outcome would give the status away. */
export function checkStatusIsPublic({ subjects }: Extension, privatePaths: readonly string[]): Violation[] {
  const statuses = subjects.flatMap(({ at, status }) => listKeyPaths(at, [status])).map(toPath);
  // `/**/token` could match any `*` in the status's path. That is too unlikely to refuse, so `*` is read as an
  // index.
  const hiding = privatePaths.find((path) =>
    statuses.some((status) =>
      covers(toPath(path), path.includes('/**') ? status.map((step) => (step === '*' ? '0' : step)) : status),
    ),
  );
  const message = `The private path ${quote(hiding ?? '')} holds the subjects’ status, which every outcome shows. Name only the keys that are secret.`;
  return hiding ? [{ at: '/x-tallyglass/private', message }] : [];
}
