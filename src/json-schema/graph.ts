import { getMember, isList } from '../lib/json.ts';

/** A schema as it is interpreted: with the keywords of the 2020-12 dialect, and with each reference replaced by its target. */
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
  /** True since 2020-12, where `unevaluatedItems` does not apply to the items that `contains` matches. */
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

/** A table with a function for each keyword, which builds something from that keyword's argument. */
export type ByKeyword<Made> = {
  [Key in keyof SchemaNode]?: (argument: Exclude<SchemaNode[Key], undefined>, node: SchemaNode) => Made;
};

export const isNode = (schema: Schema | undefined): schema is SchemaNode => typeof schema === 'object';

/** The subschemas that apply to the same value as this node, and not to its members or items. */
export function listInPlaceSchemas(node: SchemaNode): SchemaNode[] {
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

/** A node and every subschema that could describe the same value. Subschemas under a `not` are left out. */
export function collectInPlaceNodes(node: SchemaNode): Set<SchemaNode> {
  const reached = new Set([node]);
  for (const current of reached)
    for (const part of listInPlaceSchemas(current)) if (part !== current.not) reached.add(part);
  return reached;
}

/** A schema and everything that it includes through `allOf` or `$ref`. */
export function collectAllOf(schema: Schema, found = new Set<SchemaNode>()): Set<SchemaNode> {
  if (isNode(schema) && !found.has(schema)) {
    found.add(schema);
    for (const part of schema.allOf ?? []) collectAllOf(part, found);
  }
  return found;
}

const TYPE_TESTS = new Map<string, (value: unknown) => boolean>([
  ['null', (value) => value === null],
  ['boolean', (value) => typeof value === 'boolean'],
  ['string', (value) => typeof value === 'string'],
  ['integer', Number.isInteger],
  ['number', Number.isFinite],
  ['array', isList],
  ['object', (value) => typeof value === 'object' && value !== null && !isList(value)],
]);

/** The test for the keyword `type`, which names one type or several. */
export function buildTypeTest(type: string | readonly string[]): (value: unknown) => boolean {
  if (!isList(type)) return TYPE_TESTS.get(type) ?? (() => false);
  const tests = type.map(buildTypeTest);
  return (value) => tests.some((test) => test(value));
}

/** False if the schema rejects every value of the same type as `value`. */
export function allowsType(schema: Schema, value: unknown): boolean {
  return (
    schema !== false &&
    [...collectAllOf(schema)].every(({ type }) => type === undefined || buildTypeTest(type)(value))
  );
}

/** The schemas that a node has for one of its members or items. */
export function listChildSchemas(node: SchemaNode, key: string | number): Schema[] {
  const { properties, patternProperties = [] } = node;
  const isItem = typeof key === 'number';
  const own = isItem ? node.prefixItems?.[key] : (getMember(properties, key) as Schema | undefined);
  const schemas = own === undefined ? [] : [own];
  if (!isItem)
    for (const { pattern, schema } of patternProperties) if (pattern.test(key)) schemas.push(schema);
  const rest = isItem ? node.items : node.additionalProperties;
  return schemas.length > 0 || rest === undefined ? schemas : [rest];
}
