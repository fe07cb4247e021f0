import { createHash, generateKeyPairSync, sign } from 'node:crypto';

const { publicKey, privateKey } = generateKeyPairSync('ed25519');

/** The arguments of `submit_review` for a review's text. */
export function signed(body) {
  return {
    body,
    key: publicKey.export({ format: 'jwk' }).x,
    signature: sign(null, Buffer.from(body), privateKey).toString('base64url'),
  };
}

export const sha256 = (text) => createHash('sha256').update(text).digest('hex');
