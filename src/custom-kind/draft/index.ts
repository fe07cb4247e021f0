import { isList, isObject, asObject } from '../../lib/json.ts';
import { ANY_DEPTH } from '../../lib/path-pattern.ts';
import { childPointer, toPath, toPointer } from '../../lib/pointer.ts';
import type { SubjectsSpec } from '../extension.ts';
import { eachMatch, findMatches, findsAny, findValues } from '../paths.ts';
import { parseKey } from '../row-keys.ts';
import { outcomeReader } from '../statuses.ts';
import { findTime } from '../time.ts';
import { draftInvariants, findLeafPointers } from './invariants.ts';
import { draftSubjects } from './subjects.ts';
import { draftTypes, ifAny } from './types.ts';
import { isDataKey, isSecretKey, isTimeWord, splitKey } from './words.ts';

const DETECTING_PATHS = 3;
/** A number that would be an earlier time is more likely a duration or a count. */
const YEAR_2000 = Date.UTC(2000, 0);

/**
 * Picks paths for `detect` that find something in every document: `likeliest` first, then the keys of the document
 * or of its rows.
 */
function draftDetect(
  documents: readonly unknown[],
  foundAt: string,
  likeliest: readonly string[],
): string[] | undefined {
  const [first] = documents;
  const at = foundAt.startsWith('/*') ? '/*' : '';
  const keys = Object.keys(asObject(findMatches(first, at)[0]?.value))
    .filter((key) => !isDataKey(key))
    .map((key) => childPointer(at, key));
  const found = [...new Set([...likeliest, ...keys])].filter(
    (path) => path !== '' && path !== '/$schema' && documents.every((root) => findsAny(root, toPath(path))),
  );
  return ifAny(found.slice(0, DETECTING_PATHS));
}

/**
 * The paths that best identify the main table: the path of its list, which exists even when the list is empty, or
 * the rows' keys if the document itself is the list.
 */
function listTablePaths(foundAt: string, { name = [], status }: SubjectsSpec): string[] {
  const steps = toPath(foundAt);
  const list = steps.slice(0, Math.max(0, steps.indexOf('*')));
  const keys = [...name, ...(status ? [status] : [])].filter((key) => !key.startsWith('.'));
  return list.length > 0 ? [toPointer(list)] : keys.map((key) => childPointer(foundAt, key));
}

function draftTime(documents: readonly unknown[]): string | undefined {
  return findLeafPointers(documents[0], (value) => !isList(value)).find(
    (at) =>
      splitKey(toPath(at).at(-1) ?? '').some(isTimeWord) &&
      documents.every((root) => (findTime(root, at) ?? 0) > YEAR_2000),
  );
}

function draftPrivate(documents: readonly unknown[]): string[] | undefined {
  const keys = new Set<string>();
  for (const root of documents)
    eachMatch(root, [ANY_DEPTH], (value, path, parent) => {
      if (typeof value === 'string' && isObject(parent) && isSecretKey(String(path.at(-1))))
        keys.add(String(path.at(-1)));
    });
  return ifAny([...keys].slice(0, 10).map((key) => toPointer([ANY_DEPTH, key])));
}

/** Asks the user to sort the statuses whose meaning could not be guessed. */
function describeUnlistedStatuses(
  documents: readonly unknown[],
  specs: readonly SubjectsSpec[],
): string | undefined {
  const hasUnlisted = (spec: SubjectsSpec): boolean =>
    spec.status !== undefined &&
    !spec.absent &&
    findValues(documents, spec.at + toPointer(parseKey(spec.status))).some(
      (value) => typeof value === 'string' && !outcomeReader(spec)(value),
    );
  const { status } = specs.find(hasUnlisted) ?? {};
  return (
    status &&
    `The draft cannot tell which values of “${status}” fail. Put each into success, failure or other.`
  );
}

const LINE_WIDTH = 88;

function listLabelledItems(value: object): [label: string, item: unknown][] {
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return entries.map(([key, item]) => [isList(value) ? '' : `${JSON.stringify(key)}: `, item]);
}

function onOneLine(value: unknown): string {
  if (!isList(value) && !isObject(value)) return JSON.stringify(value);
  const inner = listLabelledItems(value)
    .map(([label, item]) => label + onOneLine(item))
    .join(', ');
  return isList(value) ? `[${inner}]` : inner ? `{ ${inner} }` : '{}';
}

/** JSON as a person would lay it out: what fits on a line stays on one. */
function printJson(value: unknown, indent = '', label = ''): string {
  const line = indent + label + onOneLine(value);
  if ((line.length <= LINE_WIDTH && indent !== '') || (!isList(value) && !isObject(value))) return line;
  const lines = listLabelledItems(value).map(([inner, item]) => printJson(item, `${indent}  `, inner));
  const [open, close] = isList(value) ? '[]' : '{}';
  return `${indent}${label}${open}\n${lines.join(',\n')}\n${indent}${close}`;
}

/** The text of a schema that these documents pass, with what can be guessed of its `x-tallyglass`. */
export function draftSchema(documents: readonly unknown[], title: string): string {
  const { specs, foundAt } = draftSubjects(documents);
  const [spec] = specs;
  const invariants = draftInvariants(documents, spec);
  const extension = {
    detect: draftDetect(documents, foundAt, spec ? listTablePaths(foundAt, spec) : []),
    // Each line of a log has its own time, which is not the time of the run.
    time: spec?.at === '' && spec.name ? undefined : draftTime(documents),
    subjects: specs.length > 1 ? specs : spec,
    invariants: ifAny(invariants),
    private: draftPrivate(documents),
  };
  const required = spec?.at ? [...(spec.name ?? []), ...(spec.status ? [spec.status] : [])] : [];
  const schema = {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    title,
    $comment: describeUnlistedStatuses(documents, specs),
    'x-tallyglass': extension,
    ...draftTypes(documents, { steps: toPath(foundAt), required }),
  };
  return `${printJson(schema)}\n`;
}
