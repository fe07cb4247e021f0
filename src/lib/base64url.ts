import type { Bytes } from './bytes.ts';

/** `String.fromCharCode` takes only so many arguments. A multiple of three bytes encodes without padding. */
const CHUNK_SIZE = 3 * 0x2000;

export function toBase64url(bytes: Bytes): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += CHUNK_SIZE)
    text += btoa(
      Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + CHUNK_SIZE)) as string,
    );
  return text.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Accepts base64 or base64url, with or without padding and white space. Throws on anything else. */
export function fromBase64url(text: string): Bytes {
  const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  return new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
}
