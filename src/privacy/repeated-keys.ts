import type { JsonText } from '../intake/content.ts';
import { readChildren, type Child } from '../intake/walk.ts';
import { toPath, toPointer } from '../lib/pointer.ts';

// `JSON.parse` keeps only the last value of a repeated key, but the text that is shared holds them all.
// So the earlier ones are searched too, each under its key with a suffix added.

const REPEAT_SUFFIX = '\0repeat ';

export function withoutRepeatSuffix(key: string): string {
  const at = key.indexOf(REPEAT_SUFFIX);
  return at === -1 ? key : key.slice(0, at);
}

export function withoutRepeatSuffixes(pointer: string): string {
  return toPointer(toPath(pointer).map(withoutRepeatSuffix));
}

/** Gives each child a unique key, by adding a suffix to all but the last of a repeated key. */
export function distinctKeys(children: readonly Child[]): (string | number)[] {
  const keys = children.map(({ key }) => key);
  if (typeof keys[0] === 'number' || new Set(keys).size === keys.length) return keys;
  const lastIndexes = new Map(keys.map((key, index) => [key, index]));
  return keys.map((key, index) => (lastIndexes.get(key) === index ? key : `${key}${REPEAT_SUFFIX}${index}`));
}

/** Returns a document's value with the earlier values of its repeated keys added, under suffixed keys. */
export function valueWithRepeats({ text, span, value, losses }: JsonText): unknown {
  if (losses.repeatedKeys.length === 0) return value;
  const parse = (start: number): { value: unknown; end: number } => {
    const values: unknown[] = [];
    const { children, end } = readChildren(text, start, (_, at) => {
      const child = parse(at);
      values.push(child.value);
      return child.end;
    });
    if (text[start] === '[') return { value: values, end };
    if (text[start] !== '{') return { value: JSON.parse(text.slice(start, end)), end };
    return {
      value: Object.fromEntries(distinctKeys(children).map((key, index) => [key, values[index]])),
      end,
    };
  };
  return parse(span.start).value;
}
