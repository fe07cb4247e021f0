import { Meta } from 'typebox/schema';
import { asText, member } from '../lib/json.ts';

export interface Draft {
  name: string;
  /** The schema that its schemas follow. */
  meta: unknown;
  idKey: 'id' | '$id';
  /** Before 2019-09, whatever stands beside a `$ref` is ignored. */
  isOld: boolean;
}

const LATEST: Draft = {
  name: '2020-12',
  meta: Meta['https://json-schema.org/draft/2020-12/schema'],
  idKey: '$id',
  isOld: false,
};

const DRAFTS: readonly [RegExp, Draft][] = [
  [
    /draft-0?4\b/,
    { name: '4', meta: Meta['http://json-schema.org/draft-04/schema#'], idKey: 'id', isOld: true },
  ],
  [
    /draft-0?6\b/,
    { name: '6', meta: Meta['http://json-schema.org/draft-06/schema#'], idKey: '$id', isOld: true },
  ],
  [
    /draft-0?7\b/,
    { name: '7', meta: Meta['http://json-schema.org/draft-07/schema#'], idKey: '$id', isOld: true },
  ],
  [
    /2019-09/,
    {
      name: '2019-09',
      meta: Meta['https://json-schema.org/draft/2019-09/schema'],
      idKey: '$id',
      isOld: false,
    },
  ],
  [/2020-12|\.org\/schema\b/, LATEST],
];

/** The draft that an address of json-schema.org names, if it is one that is read. */
export function draftAt(address: string): Draft | undefined {
  return /^https?:\/\/json-schema\.org\//.test(address)
    ? DRAFTS.find(([pattern]) => pattern.test(address))?.[1]
    : undefined;
}

export function draftOf(schema: unknown): Draft {
  return draftAt(asText(member(schema, '$schema'))) ?? LATEST;
}
