import type { Examples } from '../../model/kind.ts';

/** Each producer's folder lists its own examples. Those with the most come first. */
export const EXAMPLES = Object.values(
  import.meta.glob<Examples>('../../renderers/*/examples.ts', { eager: true, import: 'default' }),
).toSorted((a, b) => b.examples.length - a.examples.length || a.producer.localeCompare(b.producer, 'en'));
