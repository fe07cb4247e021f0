/** What follows a keyword. An annotation judges nothing, and `definitions` hold schemas only for references. */
export type Shape =
  | 'number'
  | 'list'
  | 'value'
  | 'pattern'
  | 'reference'
  | 'schema'
  | 'schemas'
  | 'schemaMap'
  | 'definitions'
  | 'annotation';

const BY_SHAPE: Record<Shape, string> = {
  number:
    'minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties',
  list: 'enum required',
  value: 'type const uniqueItems dependentRequired',
  pattern: 'pattern',
  reference: '$ref $dynamicRef $recursiveRef',
  schema:
    'additionalProperties unevaluatedProperties propertyNames items additionalItems unevaluatedItems contains not if then else',
  schemas: 'prefixItems allOf anyOf oneOf',
  schemaMap: 'properties patternProperties dependentSchemas dependencies',
  definitions: '$defs definitions',
  annotation:
    '$schema $id id $anchor $dynamicAnchor $recursiveAnchor $vocabulary $comment title description format default examples deprecated readOnly writeOnly contentEncoding contentMediaType contentSchema',
};

/** The keywords of all the drafts that are read. */
export const KEYWORDS: ReadonlyMap<string, Shape> = new Map(
  Object.entries(BY_SHAPE).flatMap(([shape, names]) =>
    names.split(' ').map((name) => [name, shape as Shape]),
  ),
);

export const holdsNamedSchemas = (keyword: string): boolean =>
  KEYWORDS.get(keyword) === 'schemaMap' || KEYWORDS.get(keyword) === 'definitions';
