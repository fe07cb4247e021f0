import type { Verdict } from '../inspection/model.ts';
import type { Tone } from '../renderers/section.ts';

export const VERDICT_TONES: Record<Verdict, Tone> = {
  consistent: 'good',
  inconsistent: 'warn',
  invalid: 'bad',
  unrecognised: 'neutral',
  unreadable: 'bad',
};
