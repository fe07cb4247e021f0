import { asObject, isList, isObject, member } from '../lib/json.ts';
import { getOrMake } from '../lib/memo.ts';
import { ancestorsOf, childPointer } from '../lib/pointer.ts';

// A schema vouches for a value when it says what the value holds. It does not for the members of an object
// that it leaves open, which may then hold anything, another kind's private fields included.

function memberSchemas(schema: unknown, key: string): unknown[] {
  const { properties, patternProperties, additionalProperties } = asObject(schema);
  const named = [
    member(properties, key),
    ...Object.entries(asObject(patternProperties)).map(
      ([pattern, own]) => new RegExp(pattern, 'u').test(key) && own,
    ),
  ].filter(isObject);
  return named.length > 0 ? named : [additionalProperties].filter(isObject);
}

/** Whether a schema leaves nothing open at any depth, so that the values under it need no visit. */
function isClosed(schema: unknown): boolean {
  const { type, items, properties, additionalProperties, ...rest } = asObject(schema);
  if ('enum' in rest || 'const' in rest) return true;
  const types = [type ?? []].flat();
  if (items !== undefined || types.includes('array')) return isClosed(items);
  if (properties === undefined && !types.includes('object')) return types.length > 0;
  return (
    additionalProperties === false &&
    Object.keys(asObject(properties)).every((key) => memberSchemas(schema, key).some(isClosed))
  );
}

/** A set of thousands of documents asks about the same few schemas. */
const closedSchemas = new WeakMap<object, boolean>();
const isKnownClosed = (schema: unknown): boolean =>
  isObject(schema) && getOrMake(closedSchemas, schema, () => isClosed(schema));

/** The pointers of a valid document's parts that no schema vouched for. */
export function unvouchedParts(
  root: unknown,
  schemasByPointer: ReadonlyMap<string, readonly unknown[]>,
): string[] {
  const parts: string[] = [];
  const aboveSchemas = new Set([...schemasByPointer.keys()].flatMap(ancestorsOf));
  const visit = (value: unknown, pointer: string, inherited: readonly unknown[]): void => {
    const schemas = schemasByPointer.get(pointer) ?? inherited;
    if (schemas.some(isKnownClosed)) return;
    const isDescribed = schemas.length > 0 || aboveSchemas.has(pointer);
    if (isDescribed && isList(value)) {
      const items = schemas.map((schema) => member(schema, 'items')).filter(isObject);
      value.forEach((item, index) => visit(item, childPointer(pointer, index), items));
    } else if (isDescribed && isObject(value)) {
      for (const [key, item] of Object.entries(value))
        visit(
          item,
          childPointer(pointer, key),
          schemas.flatMap((schema) => memberSchemas(schema, key)),
        );
    } else parts.push(pointer);
  };
  visit(root, '', []);
  return parts;
}
