import Type, { type Static } from 'typebox';
import { closed, count, flag, listOrNull, text } from '../../schema-parts.ts';

const step = closed({
  subvolume: text('the subvolume, or empty for a step over all of them'),
  step: text('what was done'),
  target: text('the name of the destination, or empty'),
  success: flag('whether the step worked'),
  error: text('why it failed, or empty'),
});

const snapshot = closed({
  subvolume: listOrNull('the planned subvolumes', Type.String()),
  steps: listOrNull('the steps that ran, in order', step),
  ok: count('the steps that worked'),
  failed: count('the steps that failed'),
});

export default snapshot;
export type SnapshotRun = Static<typeof snapshot>;
export type Step = Static<typeof step>;
