import { hasType } from './types.ts';

/**
 * A schema as it is interpreted: in the words of draft 2020-12, and with each reference replaced by its target.
 * TypeBox would search the whole schema at every `$ref`, for every value.
 */
export type Schema = boolean | SchemaNode;

export interface SchemaNode {
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  multipleOf?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: RegExp;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;
  minContains?: number;
  maxContains?: number;
  minProperties?: number;
  maxProperties?: number;
  required?: string[];
  dependentRequired?: Record<string, string[]>;
  properties?: Record<string, Schema>;
  patternProperties?: Record<string, Schema>;
  dependentSchemas?: Record<string, Schema>;
  additionalProperties?: Schema;
  unevaluatedProperties?: Schema;
  propertyNames?: Schema;
  prefixItems?: Schema[];
  items?: Schema;
  unevaluatedItems?: Schema;
  contains?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  not?: Schema;
  if?: Schema;
  then?: Schema;
  else?: Schema;
  /** Annotations, which do not affect validity. `format` is one, since breaking it is only a note. */
  notes?: { title?: string; description?: string; format?: string };
}

export const isNode = (schema: Schema | undefined): schema is SchemaNode => typeof schema === 'object';

/** The subschemas that apply to the same value as this node, and not to its members or items. */
export function sameValueSchemas(node: SchemaNode): SchemaNode[] {
  const { allOf = [], anyOf = [], oneOf = [], dependentSchemas = {} } = node;
  return [
    ...allOf,
    ...anyOf,
    ...oneOf,
    node.not,
    node.if,
    node.then,
    node.else,
    ...Object.values(dependentSchemas),
  ].filter(isNode);
}

/** A schema and everything that it includes through `allOf` or `$ref`. */
export function withIncluded(schema: Schema, found = new Set<SchemaNode>()): Set<SchemaNode> {
  if (isNode(schema) && !found.has(schema)) {
    found.add(schema);
    for (const part of schema.allOf ?? []) withIncluded(part, found);
  }
  return found;
}

export function admitsTypeOf(schema: Schema, value: unknown): boolean {
  return (
    schema !== false &&
    [...withIncluded(schema)].every(({ type }) => type === undefined || hasType(value, type))
  );
}

/** The schemas that a node has for one of its members or items. */
export function schemasUnder(node: SchemaNode, key: string | number): Schema[] {
  if (typeof key === 'number') return [node.prefixItems?.[key] ?? node.items ?? []].flat();
  const { properties = {}, patternProperties = {} } = node;
  const named = [
    ...(Object.hasOwn(properties, key) ? [properties[key] ?? true] : []),
    ...Object.entries(patternProperties).flatMap(([pattern, schema]) =>
      new RegExp(pattern, 'u').test(key) ? [schema] : [],
    ),
  ];
  return named.length > 0 ? named : [node.additionalProperties ?? []].flat();
}
