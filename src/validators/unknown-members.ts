import { asObject, isList, isObject, type JsonObject, getMember } from '../lib/json.ts';
import { childPointer, EVERY_ITEM } from '../lib/pointer.ts';
import { linkReferences, getRefTarget } from './unvouched.ts';

/** A path in a document, with its schema. All the rows of a list share one node. */
interface PathNode {
  pointer: string;
  schema: JsonObject;
  /** Null stands for a member that the schema does not name. */
  members: Map<string, PathNode | null>;
  items?: PathNode;
}

function toPathNode(pointer: string, given: unknown): PathNode {
  return { pointer, schema: asObject(getRefTarget(given) ?? given), members: new Map() };
}

/**
 * The pointers of the members that a schema without unions does not name. For a key that many rows have, this
 * gives one pointer for all the rows, where `findUnvouchedParts` would give one for each row.
 */
export function findUnknownMembers(schema: unknown, root: unknown): string[] {
  const pointers: string[] = [];
  const buildMemberNode = (parent: PathNode, key: string): PathNode | null => {
    const pointer = childPointer(parent.pointer, key);
    const named = getMember(parent.schema['properties'], key) ?? parent.schema['additionalProperties'];
    if (!named) pointers.push(pointer);
    return named ? toPathNode(pointer, named) : null;
  };
  const visit = (value: unknown, node: PathNode): void => {
    if (isList(value)) {
      const items = (node.items ??= toPathNode(node.pointer + EVERY_ITEM, node.schema['items']));
      for (const item of value) visit(item, items);
    } else if (isObject(value))
      for (const key in value) {
        let inner = node.members.get(key);
        if (inner === undefined) node.members.set(key, (inner = buildMemberNode(node, key)));
        if (inner && typeof value[key] === 'object') visit(value[key], inner);
      }
  };
  linkReferences(asObject(schema));
  visit(root, toPathNode('', schema));
  return pointers;
}
