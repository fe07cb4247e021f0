import { patched, type Patch } from '../json/patch.ts';
import { StandIn } from '../json/value.ts';
import { REMOVED, type Sensitive } from '../sharing/sensitive.ts';
import type { Subject } from './subject.ts';

const STAND_INS = { masked: new StandIn('masked', '[private]'), removed: new StandIn('removed', REMOVED) };

/**
 * The value that renderers and messages get: numbers keep their source digits, and withheld fields
 * are already gone, so that nothing downstream can leak one.
 */
export function shownValue(
  { value, oddities }: Subject,
  withheld: readonly Sensitive[],
  as: keyof typeof STAND_INS,
): unknown {
  const patches = [
    ...oddities.inexactNumbers.map(({ pointer, digits }): Patch => [
      `/value${pointer}`,
      { value: new StandIn('number', digits) },
    ]),
    ...withheld.map(({ pointer }): Patch => [`/value${pointer}`, { value: STAND_INS[as] }]),
  ];
  return patched({ value }, patches).value;
}
