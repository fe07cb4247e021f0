import type { Bytes } from '../../intake/bytes.ts';
import { textOf } from '../../intake/source.ts';
import { asText, member } from '../../lib/json.ts';
import { fromBase64url } from '../../lib/base64url.ts';
import type { SignatureOutcome } from '../../model/kind.ts';
import type { Credentials } from './credentials.ts';
import { ownBytes } from '../../intake/documents.ts';
import { isUnwrapped, type Subject } from '../../intake/content.ts';

const toLf = (text: string): string => text.replaceAll('\r\n', '\n');
const toCrlf = (text: string): string => text.replace(/\r?\n/g, '\r\n');

const LINE_ENDS: [(text: string) => string, string][] = [
  [(text) => text, ''],
  [toLf, 'its line ends were changed from LF to CRLF'],
  [toCrlf, 'its line ends were changed from CRLF to LF'],
];
const FINAL_NEWLINES: [(text: string) => string, string][] = [
  [(text) => text, ''],
  [(text) => text.replace(/\r?\n$/, ''), 'a final newline was added'],
  [(text) => `${text}\n`, 'its final newline was lost'],
];

function decode(text: string, length: number): Bytes | undefined {
  try {
    const bytes = fromBase64url(text);
    return bytes.length === length ? bytes : undefined;
  } catch {
    return undefined;
  }
}

/** Tries the ways in which editors and clipboards change a text without changing its JSON. */
async function findCause(
  text: string,
  verifies: (bytes: Bytes) => Promise<boolean>,
): Promise<string | undefined> {
  for (const [undoLineEnds, lineEnds] of LINE_ENDS) {
    for (const [undoNewline, newline] of FINAL_NEWLINES) {
      if (!(await verifies(new TextEncoder().encode(undoLineEnds(undoNewline(text)))))) continue;
      const causes =
        [lineEnds, newline].filter(Boolean).join(' and ') ||
        'it was saved with a byte order mark or as UTF-16';
      return `It does match if one undoes the likely cause: ${causes} after signing.`;
    }
  }
  return undefined;
}

/** Verifies a wrapper's own signature, or else a pasted one. Gives nothing when there is neither. */
export async function checkSignature(
  subject: Subject,
  pasted: Credentials | undefined,
): Promise<SignatureOutcome | undefined> {
  const { document } = subject;
  const isWrapped = isUnwrapped(subject);
  const credentials = isWrapped
    ? { key: asText(member(document.value, 'key')), signature: asText(member(document.value, 'signature')) }
    : pasted;
  if (!credentials) return undefined;

  const [rawKey, signature] = [decode(credentials.key, 32), decode(credentials.signature, 64)];
  if (!rawKey || !signature) return { state: 'malformed', part: rawKey ? 'signature' : 'key' };
  if (!('subtle' in crypto)) return { state: 'unavailable' };
  let key: CryptoKey;
  try {
    key = await crypto.subtle.importKey('raw', rawKey, 'Ed25519', false, ['verify']);
  } catch (error) {
    return error instanceof Error && error.name === 'DataError'
      ? { state: 'invalid' }
      : { state: 'unavailable' };
  }

  const verifies = (bytes: Bytes): Promise<boolean> =>
    crypto.subtle.verify('Ed25519', key, signature, bytes).catch(() => false);
  if (await verifies(isWrapped ? new TextEncoder().encode(subject.text) : ownBytes(document)))
    return { state: 'valid' };
  const ownText = document.isWholeInput ? document.source.text : textOf(document.source, document.span);
  return { state: 'invalid', cause: await findCause(isWrapped ? subject.text : ownText, verifies) };
}
