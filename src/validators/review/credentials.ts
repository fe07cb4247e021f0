/** An Ed25519 key and signature, in base64url. The names are those of a link's parameters. */
export type Credentials = { key?: string; sig?: string };

const KEY_LENGTH = 43;

/** Reads header lines as curl shows or takes them, or the two bare values, which their lengths tell apart. */
export function parseCredentials(text: string): Credentials {
  const header = (name: string): string | undefined =>
    new RegExp(`Anchor-${name}["']?:\\s*["']?([^\\s"',]+)`, 'i').exec(text)?.[1];
  const bare = (text.replace(/\S*Anchor-\w+\S*\s*\S+/gi, '').match(/[\w+/=-]{20,}/g) ?? []).toSorted(
    (a, b) => a.length - b.length,
  );
  const isLoneSignature = bare.length === 1 && (bare[0]?.length ?? 0) > KEY_LENGTH * 1.5;
  const key = header('Key') ?? (isLoneSignature ? undefined : bare.shift());
  const sig = header('Signature') ?? bare.pop();
  return { ...(key && { key }), ...(sig && { sig }) };
}

export function credentialsAsHeaders({ key, sig }: Credentials): string {
  return [key && `Anchor-Key: ${key}`, sig && `Anchor-Signature: ${sig}`].filter(Boolean).join('\n');
}
