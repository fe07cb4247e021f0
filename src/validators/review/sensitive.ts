import { asText } from '../../lib/json.ts';
import type { SensitiveField } from '../../privacy/matcher.ts';

const PRIVATE_KEY =
  /\b(account|proof|signedResponses)\\*["'”]\s*:|[{,]\s*(account|proof|signedResponses)\s*:/;

/** For a review inside a string that we do not unwrap: a broken or repeated body, or a logged request. */
function namesPrivateKey(body: unknown): boolean {
  const text = asText(body).replace(/\\u([\da-f]{4})/gi, (_, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  return PRIVATE_KEY.test(text);
}

export const reviewFields: SensitiveField[] = [
  { id: 'account', label: 'the account', privacy: 'private', path: '/account' },
  { id: 'proof', label: 'the proof of use', privacy: 'private', path: '/proof' },
  { id: 'signed-responses', label: 'signed responses', privacy: 'private', path: '/signedResponses' },
  {
    id: 'body',
    label: 'text that holds a review’s private fields',
    privacy: 'private',
    path: '/body',
    straysAsText: true,
    applies: namesPrivateKey,
    keepsKey: true,
  },
];
