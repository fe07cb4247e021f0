import { INVISIBLE } from '../../lib/visible.ts';

/** An Ed25519 key and signature, in base64url. The names are those of a link's parameters. */
export type Credentials = { key?: string; sig?: string };

const KEY_LENGTH = 43;
const SIGNATURE_LENGTH = 86;

/** What Markdown, mail and shells put around or inside a value: fences, quote marks, emphasis and backslashes. */
const MARKUP = /```[a-z]{0,10}$|^[> ]+|[`*\\<>]/gm;

const DIGIT = '[\\w+/-]';
/** Base64 of this length, with white space anywhere in it. */
const wrapped = (length: number): string => `(?:${DIGIT}\\s*){${length - 1}}${DIGIT}(?!${DIGIT})(?:\\s*=)*`;
const header = (name: string): string => `Anchor-${name}["']?:\\s*["']?`;
/** A bare value starts with a longer stretch than a word of prose. */
const BARE_START = `(?<!${DIGIT})(?=${DIGIT}{16})`;
const KEY_THEN_SIGNATURE = `${DIGIT}{${KEY_LENGTH}}\\s+${wrapped(SIGNATURE_LENGTH)}`;

const WRAPPED_VALUES = [
  header('Key') + wrapped(KEY_LENGTH),
  header('Signature') + wrapped(SIGNATURE_LENGTH),
  `${BARE_START}(?!${KEY_THEN_SIGNATURE})${wrapped(SIGNATURE_LENGTH)}`,
  BARE_START + wrapped(KEY_LENGTH),
].map((pattern) => new RegExp(pattern, 'gi'));

/** Undoes what a chat, a mail or a terminal did to the values. Pieces are joined only if they add up to one. */
function unwrap(pasted: string): string {
  return WRAPPED_VALUES.reduce(
    (text, pattern) => text.replace(pattern, (value) => value.replace(/\s+/g, '')),
    pasted.replace(INVISIBLE, '').replace(MARKUP, ''),
  );
}

/** Reads header lines as curl shows or takes them, or the two bare values, which their lengths tell apart. */
export function parseCredentials(pasted: string): Credentials {
  const text = unwrap(pasted);
  const valueOf = (name: string): string | undefined =>
    new RegExp(`${header(name)}([\\w+/=-]+|[^\\s"',]+)`, 'i').exec(text)?.[1];
  const bare = (text.replace(/Anchor-\w+["']?:?\s*\S+/gi, '').match(/[\w+/=-]{20,}/g) ?? []).toSorted(
    (a, b) => a.length - b.length,
  );
  const isLoneSignature = bare.length === 1 && (bare[0]?.length ?? 0) > KEY_LENGTH * 1.5;
  const key = valueOf('Key') ?? (isLoneSignature ? undefined : bare.shift());
  const sig = valueOf('Signature') ?? bare.pop();
  return { ...(key && { key }), ...(sig && { sig }) };
}

export function credentialsAsHeaders({ key, sig }: Credentials): string {
  return [key && `Anchor-Key: ${key}`, sig && `Anchor-Signature: ${sig}`].filter(Boolean).join('\n');
}
