import Type, { type Static } from 'typebox';
import { anyObject, closed, text } from '../schema-parts.ts';
import { progress } from './progress-schema.ts';

const envelope = closed({
  schema: Type.Integer({ description: 'the version of the envelope' }),
  kind: text('the command that wrote the export'),
  title: text('a heading for the run'),
  ...progress,
  payload: anyObject('what the command found'),
});

export default envelope;
export type Envelope = Static<typeof envelope>;
