import { isList, isObject, getMember } from '../lib/json.ts';
import { isNode, type Schema, type SchemaNode, listChildSchemas } from './graph.ts';

type IsValid = (schema: Schema, value: unknown) => boolean;

/** A node and its subschemas that apply to this very value: the passing branches, the `then` or `else`, and so on. */
function collectAppliedNodes(node: SchemaNode, value: unknown, passes: IsValid): Set<SchemaNode> {
  const applied = new Set([node]);
  for (const current of applied) {
    const { allOf = [], anyOf = [], oneOf = [], dependentSchemas = {}, if: condition } = current;
    const parts: (Schema | undefined)[] = [
      ...allOf,
      ...[...anyOf, ...oneOf].filter((branch) => passes(branch, value)),
    ];
    if (condition !== undefined)
      parts.push(...(passes(condition, value) ? [condition, current.then] : [current.else]));
    for (const [key, part] of Object.entries(dependentSchemas))
      if (isObject(value) && Object.hasOwn(value, key)) parts.push(part);
    for (const part of parts) if (isNode(part)) applied.add(part);
  }
  return applied;
}

/** The keys or indexes that are left to a node's `unevaluatedProperties` or `unevaluatedItems`. */
export function listUnevaluatedKeys(node: SchemaNode, value: object, passes: IsValid): (string | number)[] {
  const applied = [...collectAppliedNodes(node, value, passes)];
  const keyword = isList(value) ? 'unevaluatedItems' : 'unevaluatedProperties';
  if (applied.some((part) => part !== node && keyword in part)) return [];
  const evaluates = (part: SchemaNode, key: string | number): boolean =>
    listChildSchemas(part, key).length > 0 ||
    (typeof key === 'number' &&
      part.containsEvaluates === true &&
      passes(part.contains ?? false, getMember(value, String(key))));
  const keys = isList(value) ? [...value.keys()] : Object.keys(value);
  return keys.filter((key) => !applied.some((part) => evaluates(part, key)));
}
