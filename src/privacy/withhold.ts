import { patched, type Patch } from '../lib/patch.ts';
import { Placeholder } from '../lib/json.ts';
import { REMOVED, type Sensitive } from './matcher.ts';
import type { Subject } from '../intake/content.ts';

const PLACEHOLDERS = {
  masked: new Placeholder('masked', '[private]'),
  removed: new Placeholder('removed', REMOVED),
};

/**
 * The value that renderers and messages get: numbers keep their source digits, and withheld fields
 * are already gone, so that nothing downstream can leak one.
 */
export function shownValue(
  { value, losses }: Subject,
  withheld: readonly Sensitive[],
  as: keyof typeof PLACEHOLDERS,
): unknown {
  const patches = [
    ...losses.inexactNumbers.map(({ pointer, digits }): Patch => [
      `/value${pointer}`,
      { value: new Placeholder('number', digits) },
    ]),
    ...withheld.map(({ pointer }): Patch => [`/value${pointer}`, { value: PLACEHOLDERS[as] }]),
  ];
  return patched({ value }, patches).value;
}
