import { isList, isObject, member } from '../lib/json.ts';
import { isNode, type Schema, type SchemaNode, schemasUnder } from './graph.ts';

type Judge = (schema: Schema, value: unknown) => boolean;

/** A node, and the subschemas that this value made apply to itself. */
function appliedNodes(node: SchemaNode, value: unknown, passes: Judge): Set<SchemaNode> {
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
export function unevaluatedKeys(node: SchemaNode, value: object, passes: Judge): (string | number)[] {
  const applied = [...appliedNodes(node, value, passes)];
  const keyword = isList(value) ? 'unevaluatedItems' : 'unevaluatedProperties';
  if (applied.some((part) => part !== node && keyword in part)) return [];
  const evaluates = (part: SchemaNode, key: string | number): boolean =>
    schemasUnder(part, key).length > 0 ||
    (typeof key === 'number' &&
      part.containsEvaluates === true &&
      passes(part.contains ?? false, member(value, String(key))));
  const keys = isList(value) ? [...value.keys()] : Object.keys(value);
  return keys.filter((key) => !applied.some((part) => evaluates(part, key)));
}
