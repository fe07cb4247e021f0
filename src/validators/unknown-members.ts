import { asObject, isList, isObject, type JsonObject, member } from '../lib/json.ts';
import { childPointer, EVERY_ITEM } from '../lib/pointer.ts';
import { linkReferences, targetOf } from './unvouched.ts';

/** A place in a document, which stands for that place in all the rows of a list. */
interface Place {
  pointer: string;
  schema: JsonObject;
  /** Null stands for a member that the schema does not name. */
  members: Map<string, Place | null>;
  items?: Place;
}

function toPlace(pointer: string, given: unknown): Place {
  return { pointer, schema: asObject(targetOf(given) ?? given), members: new Map() };
}

/**
 * The pointers of the members that a schema without unions does not name. Where every row has some, this gives one
 * pointer for all the rows, and `unvouchedParts` would give one for each.
 */
export function unknownMembers(schema: unknown, root: unknown): string[] {
  const pointers: string[] = [];
  const placeOfMember = (parent: Place, key: string): Place | null => {
    const pointer = childPointer(parent.pointer, key);
    const named = member(parent.schema['properties'], key) ?? parent.schema['additionalProperties'];
    if (!named) pointers.push(pointer);
    return named ? toPlace(pointer, named) : null;
  };
  const visit = (value: unknown, place: Place): void => {
    if (isList(value)) {
      const items = (place.items ??= toPlace(place.pointer + EVERY_ITEM, place.schema['items']));
      for (const item of value) visit(item, items);
    } else if (isObject(value))
      for (const key in value) {
        let inner = place.members.get(key);
        if (inner === undefined) place.members.set(key, (inner = placeOfMember(place, key)));
        if (inner && typeof value[key] === 'object') visit(value[key], inner);
      }
  };
  linkReferences(asObject(schema));
  visit(root, toPlace('', schema));
  return pointers;
}
