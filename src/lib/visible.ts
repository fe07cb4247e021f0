/**
 * Characters that draw nothing or move other text: controls apart from tab and newline, direction
 * marks, zero-width spaces and tags. The two joiners are left alone, since emoji and many scripts need them.
 */
export const INVISIBLE =
  // oxlint-disable-next-line no-control-regex
  /([\0-\x08\x0b-\x1f\x7f-\x9f\u00ad\u061c\u180e\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\ufff9-\ufffb\u{e0000}-\u{e007f}])/gu;

export function formatCodePoint(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Writes each invisible character as its code point, such as `<U+200B>`. */
export function escapeInvisible(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(INVISIBLE, (character) => `<${formatCodePoint(character)}>`);
}

/** Also escapes line breaks and tabs, with which a document could otherwise forge a line of our output. */
export function escapeLine(text: string): string {
  return escapeInvisible(text).replaceAll('\n', '\\n').replaceAll('\t', '\\t');
}
