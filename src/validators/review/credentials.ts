/** An Ed25519 key and signature, in base64url. */
export interface Credentials {
  key: string;
  signature: string;
}

const KEY_LENGTH = 43;

/** Reads `Anchor-Key:` and `Anchor-Signature:` header lines, as curl shows or takes them. */
export function credentialsFromHeaders(text: string): Partial<Credentials> {
  const header = (name: string): string | undefined =>
    new RegExp(`Anchor-${name}["']?:\\s*["']?([^\\s"',]+)`, 'i').exec(text)?.[1];
  return { key: header('Key'), signature: header('Signature') };
}

/** Header lines, or the two bare values in either order, told apart by their lengths. */
export function parseCredentials(text: string): Partial<Credentials> {
  const named = credentialsFromHeaders(text);
  const bare = (text.replace(/\S*Anchor-\w+\S*\s*\S+/gi, '').match(/[\w+/=-]{20,}/g) ?? []).toSorted(
    (a, b) => a.length - b.length,
  );
  const isLoneSignature = bare.length === 1 && (bare[0]?.length ?? 0) > KEY_LENGTH * 1.5;
  const key = named.key ?? (isLoneSignature ? undefined : bare.shift());
  return { key, signature: named.signature ?? bare.pop() };
}
