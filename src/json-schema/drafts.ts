import { asText, member } from '../lib/json.ts';

export interface Draft {
  name: '4' | '6' | '7' | '2019-09' | '2020-12';
  /** The `$schema` that names it. */
  address: string;
  idKey: 'id' | '$id';
  /** Before 2019-09, whatever stands beside a `$ref` is ignored. */
  isOld: boolean;
  /** The keywords of other drafts that mean nothing in this one. */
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

function toDraft(name: Draft['name'], lacks: readonly string[]): Draft {
  const isOld = name.length === 1;
  const address = isOld
    ? `http://json-schema.org/draft-0${name}/schema#`
    : `https://json-schema.org/draft/${name}/schema`;
  const [idKey, otherIdKey] = name === '4' ? (['id', '$id'] as const) : (['$id', 'id'] as const);
  return { name, address, idKey, isOld, lacks: [...lacks, otherIdKey] };
}

const LATEST = toDraft('2020-12', ['additionalItems']);

const BY_ADDRESS: readonly [RegExp, Draft][] = [
  [/draft-0?4\b/, toDraft('4', SINCE_6)],
  [/draft-0?6\b/, toDraft('6', SINCE_7)],
  [/draft-0?7\b/, toDraft('7', SINCE_2019)],
  [/2019-09/, toDraft('2019-09', SINCE_2020)],
  [/2020-12|\.org\/schema\b/, LATEST],
];

/** The newest first. */
export const DRAFTS = BY_ADDRESS.map(([, draft]) => draft).toReversed();

/** The draft that an address of json-schema.org names, if it is one that is read. */
export function draftAt(address: string): Draft | undefined {
  return /^https?:\/\/json-schema\.org\//.test(address)
    ? BY_ADDRESS.find(([pattern]) => pattern.test(address))?.[1]
    : undefined;
}

/** @param outer the draft of the schema that this one stands in */
export function draftOf(schema: unknown, outer = LATEST): Draft {
  return draftAt(asText(member(schema, '$schema'))) ?? outer;
}
