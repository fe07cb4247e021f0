import type { Span } from './span.ts';
import { sharedPrefixLength } from './words.ts';

/** Offsets between the halves of a surrogate pair move to its start. */
const atCharacter = (text: string, offset: number): number =>
  offset - Number(/[\udc00-\udfff]/.test(text.charAt(offset)));

/**
 * The spans to leave out of a name so that about `length` characters remain: its start, its end, and the part
 * where it first differs from the most similar neighbour.
 */
export function elisions(name: string, neighbours: readonly string[], length: number): Span[] {
  if (name.length <= length) return [];
  const parting = Math.max(
    0,
    ...neighbours.filter((other) => other !== name).map((other) => sharedPrefixLength(name, other)),
  );
  const quarter = Math.floor(length / 4);
  const tail = name.length - quarter;
  const gaps =
    parting < 2 * quarter
      ? [{ start: 3 * quarter, end: tail }]
      : [
          { start: quarter, end: Math.min(parting - quarter, tail - 2 * quarter) },
          { start: parting + quarter, end: tail },
        ];
  return gaps
    .filter(({ start, end }) => end - start > 1)
    .map(({ start, end }) => ({ start: atCharacter(name, start), end: atCharacter(name, end) }));
}

export function withElisions(text: string, gaps: readonly Span[]): string {
  return gaps.reduceRight((short, { start, end }) => `${short.slice(0, start)}…${short.slice(end)}`, text);
}
