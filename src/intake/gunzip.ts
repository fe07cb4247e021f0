import { joinBytes, type Bytes } from '../lib/bytes.ts';
import { Quota } from './quota.ts';
import { InputError } from './input-error.ts';

export const DAMAGED_GZIP = 'The gzip data is damaged or cut short. Download or copy it again.';

/** Uses pako, because a browser's `DecompressionStream` rejects concatenated or padded gzip. */
export async function gunzip(packed: Bytes, quota = new Quota()): Promise<Bytes> {
  const { Inflate } = await import('pako');
  const inflater = new Inflate({ windowBits: 16 + 15 });
  const chunks: Uint8Array[] = [];
  inflater.onData = (chunk) => {
    quota.spend('bytes', chunk.length);
    chunks.push(chunk);
  };
  if (inflater.push(packed, true)) return joinBytes(chunks);
  throw new InputError('json/syntax', DAMAGED_GZIP);
}
