import { isUnwrapped, type Content } from '../intake/content.ts';
import { findSensitive } from './find-sensitive.ts';
import type { Scope, SensitiveValue } from './matcher.ts';

/** A wrapper can hold more than its document: other keys, or an earlier document under a repeated key. */
export function sensitiveInWrapper(content: Content, { keyFields }: Scope): SensitiveValue[] {
  if (!isUnwrapped(content)) return [];
  const { document, wrapper } = content;
  return findSensitive(
    { ...document, text: document.source.json },
    { pathFields: keyFields.filter(({ isFromSchema }) => isFromSchema), keyFields, unvouched: [''] },
  ).filter(({ pointer }) => pointer !== wrapper?.pointer);
}
