import { asNumber } from '../lib/json.ts';
import type { ValueType } from '../model/section.ts';
import { cellText } from './cell-text.ts';

// A key is computed once per row and compared with `<`, which is far cheaper than a collator per comparison.

/** Digits that sort as the number they spell: their count comes first. */
function integerKey(digits: string): string {
  const significant = digits.startsWith('0') ? digits.replace(/^0+/, '') : digits;
  return `0${String.fromCharCode(0x30 + significant.length)}${significant}`;
}

function naturalKey(text: string): string {
  return text.toLowerCase().replace(/\d+/g, integerKey);
}

const GENTOO_VERSION = /^(\d+)((?:\.\d+)*)([a-z]?)((?:_(?:alpha|beta|pre|rc|p)\d*)*)(?:-r(\d+))?(?: |$)/;
/** The empty word stands for the end of the suffixes: after a release candidate, before a patch level. */
const SUFFIX_ORDER = ['alpha', 'beta', 'pre', 'rc', '', 'p'];

/** Gentoo's order: `1.0_rc1 < 1.0 < 1.0-r1 < 1.0_p1`. Text that is no such version comes after. */
export function versionKey(version: string): string {
  const match = GENTOO_VERSION.exec(version);
  if (!match) return `~${naturalKey(version)}`;
  const [, major = '', minors = '', letter = '', suffixes = '', revision = ''] = match;
  let key = integerKey(major);
  for (const part of minors.split('.').slice(1)) {
    // With a leading zero a part is a decimal fraction, so 1.01 < 1.1 and 1.010 = 1.01.
    key += part.startsWith('0') ? `.!${part.replace(/0+$/, '')} ` : `.${integerKey(part)}`;
  }
  key += ` ${letter || ' '}`;
  for (const [, word = '', number = ''] of suffixes.matchAll(/_([a-z]+)(\d*)/g))
    key += SUFFIX_ORDER.indexOf(word) + integerKey(number);
  return key + SUFFIX_ORDER.indexOf('') + integerKey(revision);
}

/** Numbers sort before text, and an empty value has no key. */
export function sortKey(value: unknown, type: ValueType): number | string | undefined {
  const text = value === null ? '' : cellText(value, type);
  if (text === '') return undefined;
  if (type === 'version') return versionKey(text);
  if (type === 'hash') return text;
  if (type === 'time' && typeof value === 'string' && !Number.isNaN(Date.parse(value)))
    return Date.parse(value) / 1000;
  return asNumber(value) ?? naturalKey(text);
}
