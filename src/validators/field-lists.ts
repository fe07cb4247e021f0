import type { MemberInContext, SensitiveField } from '../model/sensitive.ts';

export const isFilled = ({ value }: MemberInContext): boolean =>
  typeof value !== 'object' || Object.keys(value ?? {}).length > 0;

/** Gives the function that makes one field of each key, or path, of a variant. Their keys stay, since rules count them. */
export const fieldsNamed =
  (field: Pick<SensitiveField, 'id' | 'label' | 'privacy' | 'needsNoMask'>) =>
  (variant: string, places: string, applies = isFilled): SensitiveField[] =>
    places.split(' ').map((place) => ({
      ...field,
      variant,
      applies,
      keepsKey: true,
      ...(place.startsWith('/') ? { path: place } : { keyAtAnyDepth: place }),
    }));
