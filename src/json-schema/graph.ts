import { member } from '../lib/json.ts';
import { hasType } from './types.ts';

/** A schema as it is interpreted: in the words of draft 2020-12, and with each reference replaced by its target. */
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
  patternProperties?: { pattern: RegExp; schema: Schema }[];
  dependentSchemas?: Record<string, Schema>;
  additionalProperties?: Schema;
  unevaluatedProperties?: Schema;
  propertyNames?: Schema;
  prefixItems?: Schema[];
  items?: Schema;
  unevaluatedItems?: Schema;
  contains?: Schema;
  /** Only since 2020-12 are the items that `contains` finds kept from `unevaluatedItems`. */
  containsEvaluates?: true;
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

/** A table that makes something of each keyword's argument. */
export type ByKeyword<Made> = {
  [Key in keyof SchemaNode]?: (argument: Exclude<SchemaNode[Key], undefined>, node: SchemaNode) => Made;
};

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

/** A node and every subschema that could describe the same value. What stands under a `not` describes nothing. */
export function reachedInPlace(node: SchemaNode): Set<SchemaNode> {
  const reached = new Set([node]);
  for (const current of reached)
    for (const part of sameValueSchemas(current)) if (part !== current.not) reached.add(part);
  return reached;
}

/** A schema and everything that it includes through `allOf` or `$ref`. */
export function withIncluded(schema: Schema, found = new Set<SchemaNode>()): Set<SchemaNode> {
  if (isNode(schema) && !found.has(schema)) {
    found.add(schema);
    for (const part of schema.allOf ?? []) withIncluded(part, found);
  }
  return found;
}

/** False if no value of this one's type could pass. */
export function admitsTypeOf(schema: Schema, value: unknown): boolean {
  return (
    schema !== false &&
    [...withIncluded(schema)].every(({ type }) => type === undefined || hasType(value, type))
  );
}

/** The schemas that a node has for one of its members or items. */
export function schemasUnder(node: SchemaNode, key: string | number): Schema[] {
  const { properties, patternProperties = [] } = node;
  const isItem = typeof key === 'number';
  const own = isItem ? node.prefixItems?.[key] : (member(properties, key) as Schema | undefined);
  const schemas = own === undefined ? [] : [own];
  if (!isItem)
    for (const { pattern, schema } of patternProperties) if (pattern.test(key)) schemas.push(schema);
  const rest = isItem ? node.items : node.additionalProperties;
  return schemas.length > 0 || rest === undefined ? schemas : [rest];
}
