import Type, { type Static } from 'typebox';
import { anyObject, closed, count, flag, optional, text } from '../schema-parts.ts';

/** How far a run got. These keys are in the envelope, or at the root of an export from before the envelope. */
export const progress = closed({
  complete: flag('whether the run got through its plan'),
  not_evaluated: count('how many planned units it never reached'),
  interrupted: optional(flag('whether it was stopped from outside')),
});

const envelope = closed({
  schema: Type.Integer({ description: 'the version of the envelope' }),
  kind: text('the command that wrote the export'),
  title: text('a heading for the run'),
  ...progress.properties,
  payload: anyObject('what the command found'),
});

export default envelope;
export type Envelope = Static<typeof envelope>;
export type Progress = Static<typeof progress>;
