import { asText } from '../../json/value.ts';
import type { SensitiveField } from '../../sharing/sensitive.ts';

/** For a body that cannot be read as a review: broken, repeated, or in a wrapper that we do not know. */
function namesPrivateKey(body: unknown): boolean {
  const text = asText(body).replace(/\\u([\da-f]{4})/gi, (_, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  return /\b(account|proof|signedResponses)\\*["'”]?\s*:/.test(text) && text.includes('{');
}

export const reviewFields: SensitiveField[] = [
  { id: 'account', label: 'the account', privacy: 'private', path: '/account' },
  { id: 'proof', label: 'the proof of use', privacy: 'private', path: '/proof' },
  { id: 'signed-responses', label: 'signed responses', privacy: 'private', path: '/signedResponses' },
  {
    id: 'body',
    label: 'a body that holds private fields',
    privacy: 'private',
    path: '/body',
    applies: namesPrivateKey,
    keepsKey: true,
  },
];
