import Type, { type Static } from 'typebox';
import { closed, dateTime, flag, oneOf, optional, text } from '../schema-parts.ts';
import { EVAL, REFRESH, RELEASE } from './claims.ts';

const comparedValue = (description: string) =>
  Type.Unsafe<string | boolean | null>({ description, type: ['string', 'boolean', 'null'] });

const claim = closed({
  claim: text('the name of what the receipt asserts', { minLength: 1 }),
  status: oneOf('what checking the claim found', ['verified', 'mismatch', 'not-checked', 'not-applicable']),
  expected: optional(comparedValue('the value in the receipt')),
  actual: optional(comparedValue('the value that the input gave')),
  input: optional(text('the flags that checked the claim, or would', { minLength: 1 })),
});

// `if`/`then` on the tag does what a nested oneOf would, but gives one error for one mistake.
const where = (tags: Record<string, object>, consequence: object) => ({
  if: { required: Object.keys(tags), properties: tags },
  // oxlint-disable-next-line no-thenable
  then: consequence,
});
const needs = (keys: string[], because: string) => ({ required: keys, because });
const forbids = (keys: string[], because: string) => ({
  properties: Object.fromEntries(keys.map((key) => [key, { not: {}, because }])),
});
const refresh = { schema: { const: REFRESH } };

const receipt = closed(
  {
    path: text('where the receipt was read from', { minLength: 1 }),
    schema: oneOf('the kind of receipt', [EVAL, REFRESH, RELEASE]),
    sha256: text('the hash of the receipt’s bytes', {
      pattern: '^[0-9a-f]{64}$',
      expected: '64 lower-case hex digits',
    }),
    state: optional(oneOf('whether a feed refresh left a pull request open', ['clean', 'pending'])),
    checked_at: optional(dateTime('when the feeds were refreshed')),
    pending_pr: optional(
      text('the pull request that a pending refresh waits for', {
        format: 'uri',
        pattern: '^https://[^/?#@]+([/?#]|$)',
        expected: 'an https address without a user name',
      }),
    ),
    released: optional(flag('whether the release run published a version')),
  },
  {
    description: 'the receipt that was verified',
    allOf: [
      where(refresh, needs(['state', 'checked_at'], 'A feed-refresh receipt always has its state and time.')),
      where(
        { ...refresh, state: { const: 'pending' } },
        needs(['pending_pr'], 'A pending receipt names its pull request.'),
      ),
      where(
        { ...refresh, state: { const: 'clean' } },
        forbids(['pending_pr'], 'A clean receipt has no pull request.'),
      ),
      where(
        { schema: { const: RELEASE } },
        needs(['released'], 'A release receipt says whether it released.'),
      ),
      where(
        { schema: { enum: [EVAL, RELEASE] } },
        forbids(['state', 'checked_at', 'pending_pr'], 'Only a feed-refresh receipt has it.'),
      ),
      where({ schema: { enum: [EVAL, REFRESH] } }, forbids(['released'], 'Only a release receipt has it.')),
    ],
  },
);

const verification = closed({
  schema: Type.Literal('model-eol/verification@0.1', {
    description: 'the format and its version',
    because: 'Version 0.1 is the only one that Tallyglass knows.',
  }),
  receipt,
  structural: Type.Literal('valid', { description: 'that the receipt itself was well formed' }),
  claims: Type.Array(claim, { description: 'one entry for each thing that the receipt asserts' }),
  result: oneOf('the verdict over all claims', ['verified', 'partial', 'mismatch']),
});

export default verification;
export type Verification = Static<typeof verification>;
export type Claim = Static<typeof claim>;
