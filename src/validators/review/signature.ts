import { fromBase64url } from '../../lib/base64url.ts';
import type { Bytes } from '../../lib/bytes.ts';
import { asText } from '../../lib/json.ts';
import type { Gathered, OpenDocument } from '../../model/evidence.ts';
import type { Credentials } from './credentials.ts';

export type SignatureResult =
  | { state: 'valid' | 'unavailable' | 'redacted' }
  | { state: 'malformed'; part: 'key' | 'signature' }
  | { state: 'invalid'; cause?: string };

export interface SignatureEvidence {
  /** The result is absent until there is both a key and a signature. */
  signature?: SignatureResult;
  credentials: Credentials;
  /** Whether the credentials came with the review, and not from the user. */
  isWrapped: boolean;
}

const toLf = (text: string): string => text.replaceAll('\r\n', '\n');
const toCrlf = (text: string): string => text.replace(/\r?\n/g, '\r\n');

/** Each entry has a function that undoes a change, and the words for that change. */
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

async function verify(review: OpenDocument, credentials: Credentials): Promise<SignatureResult> {
  const [rawKey, signature] = [decode(credentials.key ?? '', 32), decode(credentials.sig ?? '', 64)];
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
  if (await verifies(review.bytes())) return { state: 'valid' };
  if (!review.wrapper && review.provenance.removed?.length) return { state: 'redacted' };
  return { state: 'invalid', cause: await findCause(review.text(), verifies) };
}

/** Verifies a wrapper's own signature, or else the one that the user pasted. */
export async function gatherSignature(review: OpenDocument): Promise<Gathered<SignatureEvidence>> {
  const { wrapper, choices } = review;
  const { key, sig }: Credentials = wrapper
    ? { key: asText(wrapper['key']), sig: asText(wrapper['signature']) }
    : (choices.answers ?? {});
  const evidence = { credentials: { key, sig }, isWrapped: wrapper !== undefined };
  // A wrapper whose body is not JSON has been reported as an error already.
  if (wrapper ? !review.isUnwrapped : !key || !sig) return { evidence };
  return {
    evidence: { ...evidence, signature: await verify(review, { key, sig }) },
    answers: !wrapper && key && sig ? { key, sig } : undefined,
    isSealed: true,
  };
}
