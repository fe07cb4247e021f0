import { isUnwrapped, type Content } from '../intake/content.ts';
import { findSensitive } from './find-sensitive.ts';
import type { PrivacyScope, SensitiveValue } from './matcher.ts';

/** Finds sensitive values beside a wrapper's document: under other keys, or in a repeated key's earlier value. */
export function findSensitiveInWrapper(content: Content, { keyFields }: PrivacyScope): SensitiveValue[] {
  if (!isUnwrapped(content)) return [];
  const { document, wrapper } = content;
  return findSensitive(
    { ...document, text: document.source.json },
    { pathFields: keyFields.filter(({ isFromSchema }) => isFromSchema), keyFields, unvouched: [''] },
  ).filter(({ pointer }) => pointer !== wrapper?.pointer);
}
