import { hasType } from '../json-schema/types.ts';
import { asList, asObject, isList, isObject, type JsonObject, getMember } from '../lib/json.ts';
import { getOrCreate } from '../lib/memo.ts';
import { listAncestors, childPointer, valueAt } from '../lib/pointer.ts';

// A schema vouches for a value when it says what the value holds. The members of an object that it leaves open
// may hold anything, another kind's private fields included. In doubt, a part is not vouched for.

/** The target of each schema that has a `$ref`. */
const targets = new WeakMap<object, unknown>();
const linkedRoots = new WeakSet<object>();

/** Resolves the references by `$id`, as TypeBox writes them, and those by pointer. Any other gets no target. */
export function linkReferences(root: JsonObject): void {
  if (linkedRoots.has(root)) return;
  linkedRoots.add(root);
  const byId = new Map<unknown, unknown>();
  const references: [schema: object, reference: string, resource: unknown][] = [];
  const visit = (schema: unknown, outerResource: unknown): void => {
    if (typeof schema !== 'object' || schema === null) return;
    const { $id, $ref } = asObject(schema);
    const resource = typeof $id === 'string' ? schema : outerResource;
    if (typeof $id === 'string') byId.set($id, schema);
    if (typeof $ref === 'string') references.push([schema, $ref, resource]);
    for (const child of Object.values(schema)) visit(child, resource);
  };
  visit(root, root);
  for (const [schema, reference, resource] of references)
    targets.set(
      schema,
      /^#(\/|$)/.test(reference) ? valueAt(resource, reference.slice(1)) : byId.get(reference),
    );
}

export const getRefTarget = (schema: unknown): unknown => targets.get(asObject(schema));

function listMemberSchemas(schema: unknown, key: string): unknown[] {
  const { properties, patternProperties, additionalProperties } = asObject(schema);
  const named = [
    getMember(properties, key),
    ...Object.entries(asObject(patternProperties)).map(
      ([pattern, patternSchema]) => new RegExp(pattern, 'u').test(key) && patternSchema,
    ),
  ].filter((found) => found === true || isObject(found));
  return named.length > 0 ? named : [additionalProperties].filter(isObject);
}

const closedSchemas = new WeakMap<object, boolean>();

/** True if a schema allows no undescribed member at any depth, so that the values under it need no visit. */
function isClosed(schema: unknown): boolean {
  if (!isObject(schema)) return false;
  return getOrCreate(closedSchemas, schema, () => {
    const { type, items, properties, patternProperties, additionalProperties } = schema;
    if ('enum' in schema || 'const' in schema) return true;
    const types = [type ?? []].flat();
    const hasClosedMembers = (): boolean =>
      additionalProperties === false &&
      Object.keys(asObject(properties)).every((key) => listMemberSchemas(schema, key).some(isClosed)) &&
      Object.values(asObject(patternProperties)).every(isClosed);
    return (
      types.length > 0 &&
      (!types.includes('array') || isClosed(items)) &&
      (!types.includes('object') || hasClosedMembers())
    );
  });
}

/** False only if a value surely fails a schema: by its type, by a missing key or by a tag. */
function mayFit(schema: JsonObject, value: unknown, checksMembers = true): boolean {
  const { type, required, properties } = schema;
  if (type !== undefined && !hasType(value, type as string | string[])) return false;
  const allowed = 'const' in schema ? [schema['const']] : schema['enum'];
  if (isList(allowed) && typeof value !== 'object' && !allowed.includes(value)) return false;
  if (!isObject(value) || !checksMembers) return true;
  return (
    asList(required).every((key) => Object.hasOwn(value, String(key))) &&
    Object.entries(asObject(properties)).every(
      ([key, memberSchema]) =>
        !Object.hasOwn(value, key) || mayFit(asObject(memberSchema), value[key], false),
    )
  );
}

/** Given a schema that a value passed, lists that schema and the subschemas that the value must have passed too. */
function listPassedSchemas(schema: unknown, value: unknown): JsonObject[] {
  if (!isObject(schema)) return [];
  const listForUnion = (branches: unknown): JsonObject[] => {
    const candidates = asList(branches)
      .filter((branch) => branch !== false)
      .map((branch) => listPassedSchemas(branch, value))
      .filter((implied) => implied.every((part) => mayFit(part, value)));
    // With several candidates it is unknown which branch passed. That does not matter if all of them are closed.
    const isSure = candidates.length === 1 || candidates.every((implied) => implied.some(isClosed));
    return (isSure && candidates[0]) || [];
  };
  return [
    schema,
    ...[getRefTarget(schema), ...asList(schema['allOf'])].flatMap((part) => listPassedSchemas(part, value)),
    ...listForUnion(schema['anyOf']),
    ...listForUnion(schema['oneOf']),
  ];
}

/** The pointers of a valid document's parts that no schema vouched for. */
export function findUnvouchedParts(
  root: unknown,
  schemasByPointer: ReadonlyMap<string, readonly unknown[]>,
): string[] {
  const parts: string[] = [];
  const aboveSchemas = new Set([...schemasByPointer.keys()].flatMap(listAncestors));
  [...schemasByPointer.values()].flat().filter(isObject).forEach(linkReferences);
  const visit = (value: unknown, pointer: string, inherited: readonly unknown[]): void => {
    const given = schemasByPointer.get(pointer) ?? inherited;
    if (given.some(isClosed)) return;
    const schemas = [...new Set(given.flatMap((schema) => listPassedSchemas(schema, value)))];
    if (schemas.some(isClosed)) return;
    const isDescribed = schemas.length > 0 || aboveSchemas.has(pointer);
    if (isDescribed && isList(value)) {
      const items = schemas.map((schema) => schema['items']).filter(isObject);
      if (items.some(isClosed) && !aboveSchemas.has(pointer)) return;
      value.forEach((item, index) => visit(item, childPointer(pointer, index), items));
    } else if (isDescribed && isObject(value)) {
      for (const [key, item] of Object.entries(value))
        visit(
          item,
          childPointer(pointer, key),
          schemas.flatMap((schema) => listMemberSchemas(schema, key)),
        );
    } else parts.push(pointer);
  };
  visit(root, '', []);
  return parts;
}
