import { baseName } from '../lib/paths.ts';
import type { Provenance } from './input.ts';

/** The id for removed fields that are unknown, because only the file's name says that some were removed. */
export const UNNAMED_FIELDS = 'unnamed';

const REDACTED_SUFFIX = /\.redacted(?![a-z\d])/i;

/** A redacted download is plain JSON, so only `.redacted` in its name says that fields were removed. */
export function readProvenanceFromName(path: string): Provenance {
  return REDACTED_SUFFIX.test(baseName(path)) ? { removed: [UNNAMED_FIELDS] } : {};
}

/** The name to download a text under, which says `.redacted` exactly when fields were removed. */
export function toDownloadName(path: string, { removed = [] }: Provenance): string {
  const name = baseName(path);
  if (removed.length === 0) return name.replace(REDACTED_SUFFIX, '');
  return REDACTED_SUFFIX.test(name) ? name : name.replace(/(\.[^.]*)?$/, '.redacted$1');
}

export function mayLackField({ removed = [] }: Provenance, fieldId: string): boolean {
  return removed.includes(fieldId) || removed.includes(UNNAMED_FIELDS);
}
