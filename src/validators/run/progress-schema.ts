import type { Static } from 'typebox';
import { closed, count, flag, optional } from '../schema-parts.ts';

/** How far a run got: part of the envelope, and at the root of a check export from before the envelope. */
export const progress = {
  complete: flag('whether the run got through its plan'),
  not_evaluated: count('how many planned units it never reached'),
  interrupted: optional(flag('whether it was stopped from outside')),
};

const schema = closed(progress);

export default schema;
export type Progress = Static<typeof schema>;
