import { asObject, asText, isList, isObject, type JsonObject, getMember } from '../lib/json.ts';
import { getOrCreate } from '../lib/memo.ts';
import { childPointer, EVERY_ITEM, valueAt } from '../lib/pointer.ts';

// A schema vouches for a value when it says what the value holds. The members of an object that it leaves open
// may hold anything, another kind's private fields included.

/** A path in a document, with its schema. All the rows of a list share one node. */
interface PathNode {
  pointer: string;
  schema: JsonObject;
  /** The whole schema that `schema` is a part of, in which a `$ref` is looked up. */
  whole: unknown;
  /** Null stands for a member that needs no visit. */
  members: Map<string, PathNode | null>;
  items?: PathNode | null;
}

/** What a schema says of one member: false if it forbids the member, and undefined if it says nothing. */
function findMemberSchema(schema: JsonObject, key: string): unknown {
  const named = getMember(schema['properties'], key);
  const [, byPattern] =
    Object.entries(asObject(schema['patternProperties'])).find(([pattern]) =>
      new RegExp(pattern, 'u').test(key),
    ) ?? [];
  return byPattern
    ? { ...asObject(byPattern), ...asObject(named) }
    : (named ?? schema['additionalProperties']);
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
      Object.values({ ...asObject(properties), ...asObject(patternProperties) }).every(isClosed);
    return (
      types.length > 0 &&
      (!types.includes('array') || isClosed(items)) &&
      (!types.includes('object') || hasClosedMembers())
    );
  });
}

function buildNode(pointer: string, given: unknown, whole = given): PathNode | null {
  const reference = asText(getMember(given, '$ref'));
  const schema = /^#(\/|$)/.test(reference) ? valueAt(whole, reference.slice(1)) : given;
  return isClosed(schema) ? null : { pointer, schema: asObject(schema), whole, members: new Map() };
}

/**
 * The pointers of a valid document's members that no schema names. A key that many rows have gets one pointer for all
 * the rows.
 * @param partSchemas the schemas that checked a part of the document on its own, by that part's pointer
 */
export function findUnknownMembers(
  schema: unknown,
  root: unknown,
  partSchemas: ReadonlyMap<string, unknown> = new Map(),
): string[] {
  const pointers: string[] = [];
  const buildMemberNode = (parent: PathNode, key: string): PathNode | null => {
    const pointer = childPointer(parent.pointer, key);
    if (partSchemas.has(pointer)) return buildNode(pointer, partSchemas.get(pointer));
    const named = findMemberSchema(parent.schema, key);
    if (isObject(named)) return buildNode(pointer, named, parent.whole);
    // The schema's check has already reported a member that the schema forbids.
    if (named !== false) pointers.push(pointer);
    return null;
  };
  const visit = (value: unknown, node: PathNode | null): void => {
    if (node && isList(value)) {
      node.items ??= buildNode(node.pointer + EVERY_ITEM, node.schema['items'], node.whole);
      if (node.items) for (const item of value) visit(item, node.items);
    } else if (node && isObject(value))
      for (const key in value) {
        let inner = node.members.get(key);
        if (inner === undefined) node.members.set(key, (inner = buildMemberNode(node, key)));
        if (inner && typeof value[key] === 'object') visit(value[key], inner);
      }
  };
  visit(root, buildNode('', schema));
  return pointers;
}
