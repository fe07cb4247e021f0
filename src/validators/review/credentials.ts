import { INVISIBLE } from '../../lib/visible.ts';

/** An Ed25519 key and signature, in base64url. The names are those of a link's parameters. */
export type Credentials = { key?: string; sig?: string };

const KEY_LENGTH = 43;
const SIGNATURE_LENGTH = 86;

/** What Markdown, mail and shells put around or inside a value: fences, quote marks, emphasis and backslashes. */
const MARKUP = /```[a-z]{0,10}$|^[> ]+|[`*\\<>]/gm;

const BASE64_DIGIT = '[\\w+/-]';
/** Base64 of this length, with white space anywhere in it. */
const wrappedBase64 = (length: number): string =>
  `(?:${BASE64_DIGIT}\\s*){${length - 1}}${BASE64_DIGIT}(?!${BASE64_DIGIT})(?:\\s*=)*`;
const header = (name: string): string => `Anchor-${name}["']?:\\s*["']?`;

const WRAPPED_HEADER = new RegExp(
  `${header('Key')}${wrappedBase64(KEY_LENGTH)}|${header('Signature')}${wrappedBase64(SIGNATURE_LENGTH)}`,
  'gi',
);
/** Wherever the lines of a value were broken, some piece of the value is longer than a word of prose. */
const LONG_PIECE = new RegExp(`${BASE64_DIGIT}{16}`);
const WORD = /^[A-Z]?[a-z]+$/;

const removeSpaces = (value: string): string => value.replace(/\s+/g, '');

/** Joins the pieces of a value without a header. Nearby words may add up to its length too, so the least wordy stretch wins. */
function joinBare(text: string, length: number): string {
  let best = { stretch: '', wordiness: Infinity };
  for (const [, stretch = ''] of text.matchAll(
    new RegExp(`(?<!${BASE64_DIGIT})(?=(${wrappedBase64(length)}))`, 'g'),
  )) {
    const areWords = stretch.split(/\s+/).map((piece) => WORD.test(piece));
    // Only the first and the last piece are short enough to look like a word by chance.
    if (!LONG_PIECE.test(stretch) || areWords.slice(1, -1).includes(true)) continue;
    const wordiness = areWords.filter(Boolean).length + (stretch.match(/\S +\S/g)?.length ?? 0);
    // The later wins a tie, since a key mostly stands before its signature.
    if (wordiness <= best.wordiness) best = { stretch, wordiness };
  }
  return text.replace(best.stretch, removeSpaces);
}

/** Undoes what a chat, a mail or a terminal did to the values. Pieces are joined only if they add up to a whole value. */
function unwrap(pasted: string): string {
  const text = pasted.replace(INVISIBLE, '').replace(MARKUP, '').replace(WRAPPED_HEADER, removeSpaces);
  return joinBare(joinBare(text, SIGNATURE_LENGTH), KEY_LENGTH);
}

/** Reads header lines as curl shows or takes them, or the key and the signature alone, told apart by their lengths. */
export function parseCredentials(pasted: string): Credentials {
  const text = unwrap(pasted);
  const readHeader = (name: string): string | undefined =>
    new RegExp(`${header(name)}([\\w+/=-]+|[^\\s"',]+)`, 'i').exec(text)?.[1];
  const bare = (text.replace(/Anchor-\w+["']?:?\s*\S+/gi, '').match(/[\w+/=-]{20,}/g) ?? []).toSorted(
    (a, b) => a.length - b.length,
  );
  const isLoneSignature = bare.length === 1 && (bare[0]?.length ?? 0) > KEY_LENGTH * 1.5;
  const key = readHeader('Key') ?? (isLoneSignature ? undefined : bare.shift());
  const sig = readHeader('Signature') ?? bare.pop();
  return { ...(key && { key }), ...(sig && { sig }) };
}

export function formatCredentials({ key, sig }: Credentials): string {
  return [key && `Anchor-Key: ${key}`, sig && `Anchor-Signature: ${sig}`].filter(Boolean).join('\n');
}
