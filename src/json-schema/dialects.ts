import { asText, getMember } from '../lib/json.ts';

/** A version of JSON Schema. Messages call it a draft, as the specification's titles do. */
export interface Dialect {
  name: '4' | '6' | '7' | '2019-09' | '2020-12';
  /** The `$schema` that names it. */
  address: string;
  idKey: 'id' | '$id';
  /** Before 2019-09, whatever stands beside a `$ref` is ignored. */
  isOld: boolean;
  /** The keywords of other dialects that mean nothing in this one. */
  lacks: readonly string[];
}

const SINCE_2020 = ['prefixItems', '$dynamicRef'];
const SINCE_2019 = [
  ...SINCE_2020,
  ...'dependentRequired dependentSchemas minContains maxContains unevaluatedItems unevaluatedProperties $recursiveRef'.split(
    ' ',
  ),
];
const SINCE_7 = [...SINCE_2019, 'if', 'then', 'else'];
const SINCE_6 = [...SINCE_7, 'const', 'contains', 'propertyNames'];

function defineDialect(name: Dialect['name'], lacks: readonly string[]): Dialect {
  const isOld = name.length === 1;
  const address = isOld
    ? `http://json-schema.org/draft-0${name}/schema#`
    : `https://json-schema.org/draft/${name}/schema`;
  const [idKey, otherIdKey] = name === '4' ? (['id', '$id'] as const) : (['$id', 'id'] as const);
  return { name, address, idKey, isOld, lacks: [...lacks, otherIdKey] };
}

const LATEST = defineDialect('2020-12', ['additionalItems']);

const BY_ADDRESS: readonly [RegExp, Dialect][] = [
  [/draft-0?4\b/, defineDialect('4', SINCE_6)],
  [/draft-0?6\b/, defineDialect('6', SINCE_7)],
  [/draft-0?7\b/, defineDialect('7', SINCE_2019)],
  [/2019-09/, defineDialect('2019-09', SINCE_2020)],
  [/2020-12|\.org\/schema\b/, LATEST],
];

/** The newest first. */
export const DIALECTS = BY_ADDRESS.map(([, dialect]) => dialect).toReversed();

/** The dialect that an address at json-schema.org names, if Tallyglass supports it. */
export function findDialect(address: string): Dialect | undefined {
  return /^https?:\/\/json-schema\.org\//.test(address)
    ? BY_ADDRESS.find(([pattern]) => pattern.test(address))?.[1]
    : undefined;
}

/** The dialect that a schema's `$schema` names, or else `outer`, the dialect of the enclosing schema. */
export function readDialect(schema: unknown, outer = LATEST): Dialect {
  return findDialect(asText(getMember(schema, '$schema'))) ?? outer;
}
