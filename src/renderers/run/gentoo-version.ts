import { integerKey, naturalKey } from '../../lib/natural-order.ts';

const GENTOO_VERSION = /^(\d+)((?:\.\d+)*)([a-z]?)((?:_(?:alpha|beta|pre|rc|p)\d*)*)(?:-r(\d+))?(?: |$)/;
/** The empty string means no further suffix, which sorts after a release candidate and before a patch level. */
const SUFFIX_ORDER = ['alpha', 'beta', 'pre', 'rc', '', 'p'];

/** A sort key for Gentoo's version order: `1.0_rc1 < 1.0 < 1.0-r1 < 1.0_p1`. Any other text sorts last. */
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

/** Spread this into a column of ebuild versions. */
export const EBUILD_VERSION = { type: 'version', sortKey: versionKey } as const;
