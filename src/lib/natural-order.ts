// Sort keys that put run-2 before run-10. Comparing them with `<` is far cheaper than using a collator.

/** A key under which whole numbers sort by value: the number of digits, then the digits. */
export function integerKey(digits: string): string {
  const significant = digits.startsWith('0') ? digits.replace(/^0+/, '') : digits;
  return `0${String.fromCharCode(0x30 + significant.length)}${significant}`;
}

export function naturalKey(text: string): string {
  return text.toLowerCase().replace(/\d+/g, integerKey);
}

export const compareKeys = (a: string, b: string): number => Number(a > b) - Number(a < b);
