import type { JsonText } from '../intake/content.ts';
import { Placeholder } from '../lib/json.ts';
import { applyPatches, type Patch } from '../lib/patch.ts';
import { REMOVED } from '../model/sensitive.ts';
import type { SensitiveValue } from './matcher.ts';
import { isHiddenByRepeat } from './repeated-keys.ts';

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
    ...withheld
      .filter(({ pointer }) => !isHiddenByRepeat(pointer))
      .map(({ pointer }): Patch => [`/value${pointer}`, { value: PLACEHOLDERS[as] }]),
  ];
  return applyPatches({ value }, patches).value;
}

/** The value with `[removed]` at these pointers, as the recipient of a link would parse it. */
export function overwritten({ value }: JsonText, withheld: readonly SensitiveValue[]): unknown {
  const visible = withheld.filter(({ pointer }) => !isHiddenByRepeat(pointer));
  return applyPatches(
    { value },
    visible.map(({ pointer }): Patch => [`/value${pointer}`, { value: REMOVED }]),
  ).value;
}

/** True for the placeholder of a private value, whether it was withheld here or by the sender of a link. */
export function isWithheld(value: unknown): boolean {
  return value === REMOVED || (value instanceof Placeholder && value.role !== 'number');
}
