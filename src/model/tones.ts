import type { Verdict } from './problem.ts';
import type { Severity } from './rule.ts';
import type { Tone } from './section.ts';

export const SEVERITY_TONES: Record<Severity, Tone> = { error: 'bad', warning: 'warn', note: 'info' };

export const VERDICT_TONES: Record<Verdict, Tone> = {
  consistent: 'good',
  inconsistent: 'warn',
  invalid: 'bad',
  unrecognised: 'neutral',
  unreadable: 'bad',
};
