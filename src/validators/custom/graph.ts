import { Check } from 'typebox/schema';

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
  /** These decide nothing. `format` is among them, since breaking it is only a note. */
  notes?: { title?: string; description?: string; format?: string };
}

export function holds(schema: Schema, value: unknown): boolean {
  return Check(schema, value);
}

export const isNode = (schema: Schema | undefined): schema is SchemaNode => typeof schema === 'object';

/** The schemas that judge the same value as this one. */
export function inPlace(node: SchemaNode): SchemaNode[] {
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

/** A schema with all that it includes without condition. */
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
    [...withIncluded(schema)].every(({ type }) => type === undefined || holds({ type }, value))
  );
}

/** The schemas that a node has for one of its members or items. */
export function schemasUnder(node: SchemaNode, key: string | number): Schema[] {
  if (typeof key === 'number') return [node.prefixItems?.[key] ?? node.items ?? []].flat();
  const { properties = {}, patternProperties = {} } = node;
  const named = [
    ...(Object.hasOwn(properties, key) ? [properties[key] ?? true] : []),
    ...Object.entries(patternProperties).flatMap(([pattern, own]) =>
      new RegExp(pattern, 'u').test(key) ? [own] : [],
    ),
  ];
  return named.length > 0 ? named : [node.additionalProperties ?? []].flat();
}
