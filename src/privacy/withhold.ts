import type { JsonText } from '../intake/content.ts';
import { Placeholder } from '../lib/json.ts';
import { applyPatches, type Patch } from '../lib/patch.ts';
import { REMOVED, type SensitiveValue } from '../model/sensitive.ts';
import { replaceValues } from './value-tree.ts';

const PLACEHOLDERS = {
  masked: new Placeholder('masked', '[private]'),
  removed: new Placeholder('removed', REMOVED),
};

/**
 * Builds the value that renderers and messages get. Placeholders replace the withheld fields, so no later step can
 * leak them. Long numbers keep their digits, and keys keep their order.
 */
export function withhold(
  { value, losses }: JsonText,
  withheld: readonly SensitiveValue[],
  as: keyof typeof PLACEHOLDERS,
): unknown {
  const patches = [
    ...losses.keyOrders.map(({ pointer, keys }): Patch => [`/value${pointer}`, { keyOrder: keys }]),
    ...losses.inexactNumbers.map(({ pointer, digits }): Patch => [
      `/value${pointer}`,
      { value: new Placeholder('number', digits) },
    ]),
  ];
  return replaceValues(applyPatches({ value }, patches).value, withheld, PLACEHOLDERS[as]);
}

/** True for the placeholder of a private value, whether it was withheld here or by the sender of a link. */
export function isWithheld(value: unknown): boolean {
  return value === REMOVED || (value instanceof Placeholder && value.role !== 'number');
}
