const QUOTED_LENGTH = 100;
const LISTED_ITEMS = 5;

export function formatCount(count: number): string {
  return Number.isInteger(count) ? String(count).replace(/\B(?=(\d{3})+$)/g, ',') : String(count);
}

/** Such as 753 ms, 12.4 s or 3 min 5 s. */
export function formatDuration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ms`;
  if (seconds < 60) return `${(milliseconds / 1000).toFixed(1)} s`;
  return `${formatCount(Math.floor(seconds / 60))} min ${seconds % 60} s`;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}

export function quote(text: string): string {
  return `“${shorten(text, QUOTED_LENGTH)}”`;
}

/**
 * "a, b and c"; a long list ends in "and 7 more".
 * @param total how many there are, if `items` has only the first of them
 */
export function formatList(items: readonly string[], joiner = 'and', total = items.length): string {
  const shown =
    total > LISTED_ITEMS + 1
      ? [...items.slice(0, LISTED_ITEMS), `${formatCount(total - LISTED_ITEMS)} more`]
      : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${joiner} ${shown.at(-1)}`;
}

/** Formats the counts that are not zero, such as "2 errored" and "1 skipped". */
export function formatNonZeroCounts(counts: readonly (readonly [number, string])[]): string[] {
  return counts.filter(([count]) => count > 0).map(([count, label]) => `${formatCount(count)} ${label}`);
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Truncates a text, and says how many characters were left out. */
export function truncateWithCount(text: string, length: number): string {
  return text.length > length
    ? `${text.slice(0, length).toWellFormed()}… (${plural(text.length - length, 'more character')})`
    : text;
}

export function sharedPrefixLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
