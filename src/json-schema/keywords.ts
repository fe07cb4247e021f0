/** What a keyword's argument is. An annotation tests nothing, and `definitions` hold schemas only for references. */
type ArgumentType =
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

const BY_ARGUMENT_TYPE: Record<ArgumentType, string> = {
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

/** The keywords of all the supported dialects. */
export const KEYWORDS: ReadonlyMap<string, ArgumentType> = new Map(
  Object.entries(BY_ARGUMENT_TYPE).flatMap(([type, names]) =>
    names.split(' ').map((name) => [name, type as ArgumentType]),
  ),
);

export const holdsNamedSchemas = (keyword: string): boolean =>
  KEYWORDS.get(keyword) === 'schemaMap' || KEYWORDS.get(keyword) === 'definitions';
