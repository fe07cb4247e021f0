import { asList, isList, isObject, type JsonObject, getMember, Placeholder } from '../../lib/json.ts';
import { isWithheld } from '../../privacy/withhold.ts';
import { findCollections } from '../../renderers/shape/find-collections.ts';
import { isSettingsKey } from '../../renderers/shape/words.ts';
import { isDataKey } from './words.ts';

const MOST_PROPERTIES = 20;
/** How many levels are described inside the main table's rows, and in the parts that do not lead to that table. */
const DEPTH = 2;

/** Any number is a `number`, since one that is whole today need not be tomorrow. */
function getJsonType(value: unknown): string {
  if (value instanceof Placeholder) return 'number';
  return value === null ? 'null' : isList(value) ? 'array' : typeof value;
}

/** Gives undefined for an empty list or object, which a draft leaves out. */
export const ifAny = <Value extends object>(value: Value): Value | undefined =>
  Object.keys(value).length > 0 ? value : undefined;

const listMembers = (objects: readonly unknown[], key: string): unknown[] =>
  objects.map((object) => getMember(object, key)).filter((value) => value !== undefined);

/** Some rows, and the rows nested in them under the same key, as with suites in suites. */
function withNested(rows: readonly unknown[], key: string): unknown[] {
  const inner = listMembers(rows.filter(isObject), key).flatMap(asList);
  return inner.length > 0 ? [...rows, ...withNested(inner, key)] : [...rows];
}

interface MainTable {
  /** The steps to the table's rows. */
  steps: readonly string[];
  /** The keys that each row must have. */
  required: readonly string[];
}

/** A schema for the types that these documents have, short enough to read. */
export function draftTypes(documents: readonly unknown[], main: MainTable): JsonObject {
  const maps = new Set(
    documents
      .flatMap((value) => findCollections(value))
      .flatMap(({ isKeyed, containers }) => (isKeyed ? containers.map(({ value }) => value) : [])),
  );
  const definitions: JsonObject = {};

  /** @param ahead the steps that are left to the main rows, if these values are on the way */
  function describeItems(
    items: readonly unknown[],
    key: string,
    ahead: readonly string[] | undefined,
    depth: number,
  ): JsonObject {
    const all = withNested(items, key);
    if (all.length === items.length || !/^\w+$/.test(key) || key in definitions)
      return describe(items, key, ahead, depth);
    const reference = { $ref: `#/$defs/${key}` };
    definitions[key] = {};
    definitions[key] = describe(all, key, ahead, depth, { [key]: { items: reference } });
    return reference;
  }

  function describe(
    values: readonly unknown[],
    key: string,
    ahead: readonly string[] | undefined,
    depth: number,
    known: JsonObject = {},
  ): JsonObject {
    // What a schema describes is no longer searched for private keys, so a private value stays undescribed.
    if (values.some(isWithheld)) return {};
    const types = [...new Set(values.map(getJsonType))].toSorted(
      (a, b) => Number(a === 'null') - Number(b === 'null'),
    );
    if (types.every((type) => type === 'null')) return {};
    const schema: JsonObject = { type: types.length === 1 ? types[0] : types };
    if (!ahead && (depth >= DEPTH || isSettingsKey(key))) return schema;
    const next = (step: string) =>
      [ahead?.[0] === step ? ahead.slice(1) : undefined, ahead ? 1 : depth + 1] as const;

    const objects = values.filter(isObject);
    schema['items'] = ifAny(describeItems(values.flatMap(asList), key, ahead?.slice(1), ahead ? 0 : depth));
    if (objects.some((object) => maps.has(object) || (!ahead && Object.keys(object).some(isDataKey))))
      return {
        ...schema,
        additionalProperties: ifAny(describe(objects.flatMap(Object.values), '', ...next('*'))),
      };
    const keys = [...new Set(objects.flatMap(Object.keys))].filter(
      (name, index) => (index < MOST_PROPERTIES && !isDataKey(name)) || name === ahead?.[0],
    );
    const properties = keys.map(
      (name) =>
        [
          name,
          getMember(known, name) ?? ifAny(describe(listMembers(objects, name), name, ...next(name))),
        ] as const,
    );
    const required =
      ahead?.length === 0
        ? main.required.filter((name) => objects.every((row) => Object.hasOwn(row, name)))
        : [];
    return {
      ...schema,
      required: ifAny(required),
      properties: ifAny(Object.fromEntries(properties.filter(([, inner]) => inner))),
    };
  }

  const schema = describe(documents, '', main.steps, 0);
  return { ...schema, $defs: ifAny(definitions) };
}
