const DECLARATION = /^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]+)/;

/** The encoding that the XML declaration at the start of a text names, unless that is a form of Unicode. */
export function findLegacyEncoding(text: string): string | undefined {
  const label = DECLARATION.exec(text.slice(0, 200))?.[1];
  return label && !/^(utf|ucs|unicode|iso-10646)/i.test(label) ? label : undefined;
}

/** Prepares a text for storing as UTF-8. If it declares another encoding, a byte order mark overrules that. */
export const markAsUtf8 = (text: string): string => (findLegacyEncoding(text) ? `\ufeff${text}` : text);
