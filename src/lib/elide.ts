import type { Span } from './span.ts';
import { sharedPrefixLength } from './words.ts';

/** Moves an offset from the middle of a surrogate pair to its start. */
const toCharacterStart = (text: string, offset: number): number =>
  offset - Number(/[\udc00-\udfff]/.test(text.charAt(offset)));

/**
 * Chooses the spans to leave out of a name so that about `length` characters remain. It keeps the start, the end, and
 * the part where the name first differs from its most similar neighbour.
 */
export function findElisions(name: string, neighbours: readonly string[], length: number): Span[] {
  if (name.length <= length) return [];
  const firstDifference = Math.max(
    0,
    ...neighbours.filter((other) => other !== name).map((other) => sharedPrefixLength(name, other)),
  );
  const quarter = Math.floor(length / 4);
  const tail = name.length - quarter;
  const gaps =
    firstDifference < 2 * quarter
      ? [{ start: 3 * quarter, end: tail }]
      : [
          { start: quarter, end: Math.min(firstDifference - quarter, tail - 2 * quarter) },
          { start: firstDifference + quarter, end: tail },
        ];
  return gaps
    .filter(({ start, end }) => end - start > 1)
    .map(({ start, end }) => ({ start: toCharacterStart(name, start), end: toCharacterStart(name, end) }));
}

export function applyElisions(text: string, gaps: readonly Span[]): string {
  return gaps.reduceRight((short, { start, end }) => `${short.slice(0, start)}…${short.slice(end)}`, text);
}
