/** A key in any quotes, or a bare one after a brace or a comma, with its value if that is plain text. */
const KEY_AND_VALUE =
  /(?:["'“‘]([\p{L}\p{N}_ .-]{1,40})["'”’]\s{0,20}|[{,]\s{0,200}(\w{1,40})\s{0,20})(?::|=>)\s*(?:["'“‘]([^"'”’{[]*)(["'”’])?|(null|false|None))?/gu;

/** What a key begins with, or an escape that may stand for it. A name such as `tests/a.py::b` has none. */
const KEY_START = /["'“‘{,\\&]/;

/** A quick test that most texts fail. */
export const mayHoldMembers = (text: string): boolean => KEY_START.test(text) && /[:>]/.test(text);

/**
 * The members that a string seems to hold, however it nests them. It may be JSON that is broken, escaped
 * several times over or printed by another language, so it is not parsed.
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
  return Array.from(unescaped.matchAll(KEY_AND_VALUE), ([, quoted, bare, value, closingQuote, nothing]) => {
    // A value that is not plain text is unknown, and stands as an object.
    const known = closingQuote ? value : nothing ? null : {};
    return [quoted ?? bare ?? '', known];
  });
}
