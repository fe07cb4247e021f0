import { isObject, presentKeys } from '../lib/json.ts';
import { KINDS, type Kind } from '../kinds.ts';
import { listInWords } from '../lib/words.ts';

export function detect(value: unknown): Kind | undefined {
  if (!isObject(value)) return undefined;
  const matches = KINDS.map(({ validator }) => validator.detect(value));
  return KINDS[matches.indexOf(matches.includes('tag') ? 'tag' : 'shape')];
}

/** Says which kind an unrecognised value is nearest to and what it lacks, if it is near any. */
export function describeNearMiss(value: unknown): string | undefined {
  if (!isObject(value)) return undefined;
  let nearest: { share: number; description: string } | undefined;
  for (const { label, validator } of KINDS) {
    const explanation = validator.explainNearMiss?.(value);
    if (explanation) return explanation;
    const present = presentKeys(value, validator.typicalKeys);
    const missing = validator.typicalKeys.filter((key) => !present.includes(key));
    const share = present.length / validator.typicalKeys.length;
    if (!(share > (nearest?.share ?? 0))) continue;
    const gap = missing.length > 0 ? `lacks ${listInWords(missing)}` : `its ${present[0]} is not that kind’s`;
    nearest = {
      share,
      description: `The nearest kind is ${label}: this has ${listInWords(present)}, but ${gap}.`,
    };
  }
  return nearest?.description;
}
