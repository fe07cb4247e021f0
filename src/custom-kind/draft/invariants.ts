import { asList, asNumber, isList, isObject, getMember } from '../../lib/json.ts';
import { sum } from '../../lib/lists.ts';
import { numberRepeats } from '../../lib/paths.ts';
import { childPointer, toPath, valueAt } from '../../lib/pointer.ts';
import { findCollections } from '../../renderers/shape/find-collections.ts';
import type { Invariant, SubjectsSpec } from '../extension.ts';
import { isNearSpelling, listKeys } from '../nearest.ts';
import { findValues } from '../paths.ts';
import { computeTotal } from '../totals.ts';
import { isTotalWord, guessWordOutcome, splitKey } from './words.ts';

// Guesses invariants. A number may equal a count by chance, so its key must fit too, and it must match in every
// document.

const DEEPEST = 3;
const MOST_INVARIANTS = 12;
const IDENTIFIER = /^[a-z_]\w*$/i;

type Explanation = Omit<Invariant, 'id'>;

/** The pointers of the values that are in no list, and that pass a test. */
export function findLeafPointers(
  value: unknown,
  test: (leaf: unknown) => boolean,
  at = '',
  depth = 0,
): string[] {
  if (!isObject(value)) return test(value) ? [at] : [];
  const members = depth < DEEPEST ? Object.entries(value).slice(0, 50) : [];
  return members.flatMap(([key, item]) =>
    key.startsWith('*') ? [] : findLeafPointers(item, test, childPointer(at, key), depth + 1),
  );
}

const lastKey = (pointer: string): string => toPath(pointer).findLast((step) => !step.startsWith('*')) ?? '';
const areNear = (words: readonly string[], key: string): boolean =>
  splitKey(key).some((other) => !isTotalWord(other) && words.some((word) => isNearSpelling(word, other)));

/** The counts and sums over some rows that a number with these words in its key may state, the likeliest first. */
function listExplanations(
  words: readonly string[],
  rowsAt: string,
  rows: readonly unknown[],
  spec: SubjectsSpec | undefined,
): Explanation[] {
  const keys = listKeys(rows.slice(0, 200));
  // `where` takes no pointer.
  const { status, success = [], failure = [], other = [] } = (!spec?.status?.startsWith('/') && spec) || {};
  const seen =
    status === undefined
      ? []
      : [...new Set([...success, ...failure, ...other, ...rows.map((row) => getMember(row, status))])];
  const meanings = new Set(words.map(guessWordOutcome));
  const statuses = [
    ...seen.filter((word) => typeof word === 'string' && areNear(words, word)),
    ...Object.entries({ success, failure, other }).flatMap(([meaning, listed]) =>
      meanings.has(meaning as 'success') && listed.length > 0
        ? [listed.length === 1 ? listed[0] : listed]
        : [],
    ),
  ];
  const isAboutAll =
    words.every((word) => !guessWordOutcome(word) || areNear([word], lastKey(rowsAt))) &&
    (areNear(words, lastKey(rowsAt)) ||
      (spec !== undefined &&
        words.every((word) => isTotalWord(word) || /^(tests?|checked|items|rows)$/.test(word))));
  return [
    ...statuses.map((allowed) => ({ counts: rowsAt, where: { [status ?? '']: allowed } })),
    ...keys
      .filter((key) => areNear(words, key) && rows.some((row) => asNumber(getMember(row, key))))
      .map((key) => ({ sums: childPointer(rowsAt, key) })),
    ...(isAboutAll ? [{ counts: rowsAt }] : []),
  ];
}

/** Explains a number as the sum of the numbers beside it, such as `total` beside `passed` and `failed`. */
function explainBySiblings(documents: readonly unknown[], at: string): Explanation | undefined {
  const [parent, key] = [at.slice(0, at.lastIndexOf('/')), lastKey(at)];
  const objects = documents.map((root) => valueAt(root, parent));
  const parts = Object.keys(objects[0] as object).filter(
    (name) => name !== key && IDENTIFIER.test(name) && splitKey(name).some(guessWordOutcome),
  );
  const holds = (object: unknown): boolean =>
    getMember(object, key) === sum(parts.map((name) => Number(getMember(object, name) ?? NaN)));
  return IDENTIFIER.test(key) && splitKey(key).some(isTotalWord) && parts.length > 1 && objects.every(holds)
    ? { at: parent || undefined, rule: `self.${key} == ${parts.map((name) => `self.${name}`).join(' + ')}` }
    : undefined;
}

/** Finds numbers that count a list in their own row, such as each file's `count` beside its `messages`. */
function findRowTotals(documents: readonly unknown[], rowsAt: string): Explanation[] {
  const rows = findValues(documents, rowsAt);
  const keys = Object.keys(isObject(rows[0]) ? rows[0] : {});
  return keys.flatMap((key) => {
    const words = splitKey(key);
    const list = keys.find(
      (other) =>
        (areNear(words, other) || words.every(isTotalWord)) &&
        rows.some((row) => getMember(row, key)) &&
        rows.every(
          (row) =>
            isList(getMember(row, other)) && getMember(row, key) === asList(getMember(row, other)).length,
        ),
    );
    return list === undefined
      ? []
      : [{ at: childPointer(rowsAt, key), counts: `${childPointer(rowsAt, list)}/*` }];
  });
}

export function draftInvariants(documents: readonly unknown[], spec: SubjectsSpec | undefined): Invariant[] {
  const lists = documents.flatMap((value) => findCollections(value)).map(({ pattern }) => `${pattern}/*`);
  const tables = [...new Set([...(spec?.at ? [spec.at] : []), ...lists])]
    .slice(0, 20)
    .map((at) => ({ at, rows: findValues(documents, at) }));
  const isNumber = (value: unknown): boolean => asNumber(value) !== undefined;
  const isInTable = (at: string): boolean =>
    tables.some(
      (table) => !table.at.startsWith('/**') && at.startsWith(table.at.slice(0, table.at.indexOf('/*') + 1)),
    );
  const numbers = findLeafPointers(documents[0], isNumber).filter(
    (at) => !isInTable(at) && documents.every((root) => isNumber(valueAt(root, at))),
  );

  const ofDocument = numbers.flatMap((at) => {
    const words = splitKey(lastKey(at));
    const holds = (explanation: Explanation): boolean =>
      documents.every((root) => computeTotal(root, { id: '', ...explanation }).isStatedBy(valueAt(root, at)));
    // Zero matches any count that finds nothing, so a count of several statuses is too weak a guess for it.
    const isZero = documents.every((root) => valueAt(root, at) === 0);
    const isSure = ({ where = {} }: Explanation): boolean => !isZero || !Object.values(where).some(isList);
    const found = tables
      .flatMap((table) =>
        listExplanations(words, table.at, table.rows, table.at === spec?.at ? spec : undefined),
      )
      .filter(isSure)
      .find(holds);
    const explanation = found ? { at, ...found } : explainBySiblings(documents, at);
    return explanation ? [{ id: lastKey(at), ...explanation }] : [];
  });
  const ofRows = tables
    .flatMap(({ at }) => findRowTotals(documents, at))
    .map((found) => ({ id: lastKey(found.at ?? ''), ...found }));
  const all = [...ofDocument, ...ofRows].slice(0, MOST_INVARIANTS);
  const ids = numberRepeats(all.map(({ id }) => id));
  return all.map((invariant, index) => ({
    ...invariant,
    id: ids[index]?.replace(/ \((\d+)\)$/, '-$1') || 'total',
  }));
}
