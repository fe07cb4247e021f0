import type { Examples } from '../../model/kind.ts';

/** Each producer's folder lists its own examples. */
export const EXAMPLES = Object.values(
  import.meta.glob<Examples>('../../renderers/*/examples.ts', { eager: true, import: 'default' }),
).toSorted((a, b) => a.order - b.order);
