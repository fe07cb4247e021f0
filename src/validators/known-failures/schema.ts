import Type, { type Static } from 'typebox';
import { KNOWN_FAILURES_TAG } from '../../model/known-failure.ts';
import { closed, oneOf, optional, text } from '../schema-parts.ts';

// Unknown keys are errors, since one could be a misspelt `until`, which would accept a failure for ever.

const entry = closed({
  name: text('the name of what fails', { minLength: 1 }),
  series: optional(
    text('the reports that it holds for', {
      pattern: '^(run|tests|findings|custom|verification|receipt|review|compatibility)(/.*)?$',
      expected: 'a kind and its variant, such as tests/junit',
    }),
  ),
  in: optional(text('text that the report’s path must contain', { minLength: 1 })),
  reason: optional(text('why it is accepted')),
  url: optional(text('where to read more')),
  until: optional(
    text('the last day on which it holds', { format: 'date', expected: 'a date such as 2027-01-31' }),
  ),
});

const schema = closed({
  tallyglass: oneOf('the format', [KNOWN_FAILURES_TAG]),
  failures: Type.Array(entry, { description: 'the accepted failures' }),
});

export type KnownFailuresFile = Static<typeof schema>;
export default schema;
