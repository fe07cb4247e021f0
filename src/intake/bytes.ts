import { LIMITS } from '../lib/limits.ts';
import { overLimit, Refusal } from './refusal.ts';

export type Bytes = Uint8Array<ArrayBuffer>;

const IMAGE = 'This is an image. Open the JSON file itself, or paste its text.';

/** What people drop in place of a report, by how the file starts. */
const WRONG_FILES: readonly (readonly [RegExp, string])[] = [
  // oxlint-disable-next-line no-control-regex
  [/^PK(\x03\x04|\x05\x06)/, 'This is a zip archive. Unpack it, then open the JSON files inside.'],
  [/^.{257}ustar(\0| {2}\0)/s, 'This is a tar archive. Unpack it, then open the JSON files inside.'],
  [/^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|\0.{3}ftyp(heic|avif))/s, IMAGE],
  [/^%PDF-/, 'This is a PDF. Open the JSON file itself, or paste its text.'],
];

/** Reads a stream to its end, or gives null as soon as it has yielded more than `limit` bytes. */
export async function collect(stream: ReadableStream<Bytes>, limit: number): Promise<Bytes | null> {
  const reader = stream.getReader();
  const chunks: Bytes[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > limit) {
      await reader.cancel();
      return null;
    }
    chunks.push(next.value);
  }
  const bytes = new Uint8Array(size);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

export async function gunzip(packed: Bytes): Promise<Bytes> {
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'));
  const bytes = await collect(stream, LIMITS.bytes).catch(() => {
    throw new Refusal('json/syntax', 'The gzip data is damaged or cut short. Download or copy it again.');
  });
  if (!bytes) throw overLimit('bytes');
  return bytes;
}

/** An input's bytes, gunzipped once if they are gzip. */
export async function readBytes(content: Blob): Promise<Bytes> {
  if (content.size > LIMITS.bytes) throw overLimit('bytes');
  const buffer = await content.arrayBuffer().catch(() => {
    throw new Refusal(
      'json/syntax',
      'The file could not be read. If it was moved or changed, open it again.',
    );
  });
  const stored = new Uint8Array(buffer);
  const bytes = stored[0] === 0x1f && stored[1] === 0x8b ? await gunzip(stored) : stored;
  const head = String.fromCharCode(...bytes.subarray(0, 270));
  const advice = WRONG_FILES.find(([start]) => start.test(head))?.[1];
  if (advice) throw new Refusal('json/syntax', advice);
  return bytes;
}
