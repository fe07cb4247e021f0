import { joinBytes, type Bytes } from '../lib/bytes.ts';
import { Allowance } from './allowance.ts';
import { Refusal } from './refusal.ts';

export const DAMAGED_GZIP = 'The gzip data is damaged or cut short. Download or copy it again.';

/** Uses pako, because browsers refuse gzip with several members or with padding, which Node accepts. */
export async function gunzip(packed: Bytes, allowance = new Allowance()): Promise<Bytes> {
  const { Inflate } = await import('pako/browser/inflate');
  const inflater = new Inflate({ windowBits: 16 + 15 });
  const chunks: Uint8Array[] = [];
  inflater.onData = (chunk) => {
    allowance.spend('bytes', chunk.length);
    chunks.push(chunk);
  };
  if (inflater.push(packed, true)) return joinBytes(chunks);
  throw new Refusal('json/syntax', DAMAGED_GZIP);
}
