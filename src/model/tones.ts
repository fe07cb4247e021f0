import type { Outcome } from './outcome.ts';
import type { Verdict } from './problem.ts';
import type { Severity } from './rule.ts';
import type { Tone } from './section.ts';

export const SEVERITY_TONES: Record<Severity, Tone> = { error: 'bad', warning: 'warn', note: 'info' };

/** A consistent document may still report a failure, so no verdict is green by itself. */
export const VERDICT_TONES: Record<Verdict, Tone> = {
  consistent: 'neutral',
  inconsistent: 'warn',
  invalid: 'bad',
  unrecognised: 'neutral',
  unreadable: 'bad',
};

export const OUTCOME_TONES: Record<Outcome, Tone> = {
  failure: 'bad',
  incomplete: 'warn',
  success: 'good',
  information: 'neutral',
};

const WORST_FIRST: readonly Tone[] = ['bad', 'warn', 'neutral', 'info', 'good'];

export const worstTone = (tones: readonly (Tone | undefined)[]): Tone =>
  WORST_FIRST.find((tone) => tones.includes(tone)) ?? 'neutral';

/** The worse of a verdict and an outcome. Green means that the work succeeded and the document is consistent. */
export function getOverallTone(verdict: Verdict, outcome: Outcome | null, bestMark?: Tone): Tone {
  return worstTone([
    verdict === 'consistent' ? 'good' : VERDICT_TONES[verdict],
    OUTCOME_TONES[outcome ?? 'information'],
    bestMark,
  ]);
}
