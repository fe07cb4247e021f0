import Type, { type Static } from 'typebox';
import { anyObject, closed, dateTime, optional, text } from '../schema-parts.ts';

const score = (description: string) => Type.Number({ description, minimum: 0, maximum: 100 });
const reference = (to: string) =>
  optional(text(`the profile_id of the ${to} that was scored`, { minLength: 1, maxLength: 128 }));

const dimension = closed({
  dimension: text('the engine’s name for this aspect of the fit', { minLength: 1, maxLength: 100 }),
  score: score('the score for this aspect'),
  note: optional(text('why the engine gave that score', { maxLength: 2000 })),
});

const compatibility = closed({
  spec_version: text('the VeloPair version that the result follows', {
    pattern: '^\\d+\\.\\d+\\.\\d+(-[0-9A-Za-z.]+)?$',
    maxLength: 32,
    expected: 'a version such as 0.1.0 or 0.1.0-draft',
  }),
  engine: closed(
    {
      name: text('what the engine is called', { minLength: 1, maxLength: 200 }),
      version: optional(text('the engine’s own version', { maxLength: 64 })),
      url: optional(
        text('where the engine is described', { format: 'uri', maxLength: 500, expected: 'an absolute URI' }),
      ),
    },
    { description: 'the engine that gave the score, without which it means nothing' },
  ),
  computed_at: optional(dateTime('when the engine ran')),
  rider_ref: reference('rider'),
  ride_profile_ref: reference('ride profile'),
  bike_ref: reference('bike'),
  score: score('how well the bike fits overall'),
  confidence: optional(Type.Number({ description: 'how sure the engine is', minimum: 0, maximum: 1 })),
  breakdown: optional(Type.Array(dimension, { description: 'the score by aspect', maxItems: 50 })),
  extensions: optional(anyObject('data that only this engine defines')),
});

export default compatibility;
export type Compatibility = Static<typeof compatibility>;
export type Dimension = Static<typeof dimension>;
