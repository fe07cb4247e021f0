import { isUnwrapped, type Content } from '../intake/content.ts';
import { findSensitive } from './find-sensitive.ts';
import type { Scope, SensitiveValue } from './matcher.ts';

/**
 * Finds the sensitive values that a wrapper holds beside its document: other keys, or an earlier value of a repeated
 * key.
 */
export function sensitiveInWrapper(content: Content, { keyFields }: Scope): SensitiveValue[] {
  if (!isUnwrapped(content)) return [];
  const { document, wrapper } = content;
  return findSensitive(
    { ...document, text: document.source.json },
    { pathFields: keyFields.filter(({ isFromSchema }) => isFromSchema), keyFields, unvouched: [''] },
  ).filter(({ pointer }) => pointer !== wrapper?.pointer);
}
