import { isUnwrapped, type Content } from '../intake/content.ts';
import type { SensitiveValue } from '../model/sensitive.ts';
import { findCredentials } from './find-in-texts.ts';
import { dropCovered, findSensitive, type PrivacyScope } from './find-sensitive.ts';

/** Finds sensitive values beside a wrapper's document: under other keys, or in a repeated key's earlier value. */
export function findSensitiveInWrapper(content: Content, scope: PrivacyScope): SensitiveValue[] {
  if (!isUnwrapped(content)) return [];
  const { document, wrapper } = content;
  const { keyFields, maskPrivateTexts } = scope;
  const json = { ...document, text: document.source.json };
  const pathFields = keyFields.filter(({ isFromSchema }) => isFromSchema);
  return dropCovered([
    ...findSensitive(json, { pathFields, keyFields, maskPrivateTexts, unvouched: [''] }),
    ...findCredentials(json),
  ]).filter(({ pointer }) => pointer !== wrapper?.pointer);
}
