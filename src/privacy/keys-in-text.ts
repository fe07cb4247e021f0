/** A key in any quotes, or a bare one after a brace or a comma, with its value if that is plain text. */
const KEY_AND_VALUE =
  /(?:["'“‘]([\p{L}\p{N}_ .-]{1,40})["'”’]\s{0,20}|[{,]\s{0,200}(\w{1,40})\s{0,20})(?::|=>)\s*(?:["'“‘]([^"'”’{[]*)(["'”’])?|(null|false|None)|(-?\d))?/gu;

/** A character that can come before a key, or start an escape of one. A name such as `tests/a.py::b` has none. */
const KEY_START = /["'“‘{,\\&]/;

/** A quick test that rules out most strings. */
export const mayHoldMembers = (text: string): boolean => KEY_START.test(text) && /[:>]/.test(text);

/**
 * Lists the keys and values that a string seems to hold, at any depth. The string is not parsed, since it may be
 * broken JSON, JSON that was escaped several times, or another language's printout.
 */
export function membersInText(text: string): [key: string, value: unknown][] {
  if (!mayHoldMembers(text)) return [];
  const unescaped = text.replace(
    /\\+(?:u([\da-f]{4})|([nrt]))?|&quot;/gi,
    (found, hex?: string, space?: string) => {
      if (hex) return String.fromCharCode(parseInt(hex, 16));
      return space ? ' ' : found.startsWith('&') ? '"' : '';
    },
  );
  return Array.from(
    unescaped.matchAll(KEY_AND_VALUE),
    ([, quoted, bare, value, closingQuote, nothing, digit]) => {
      // 1 stands for any number, and an empty object for any other value that is not a plain string.
      const known = closingQuote ? value : nothing ? null : digit ? 1 : {};
      return [quoted ?? bare ?? '', known];
    },
  );
}
