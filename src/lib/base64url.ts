import type { Bytes } from './bytes.ts';

export { toBase64url } from '@exodus/bytes/base64.js';

/** Takes either alphabet, with or without padding and white space. Throws on anything else. */
export function fromBase64url(text: string): Bytes {
  const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  return new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
}
