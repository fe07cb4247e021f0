import { sum } from './lists.ts';

export type Bytes = Uint8Array<ArrayBuffer>;

/** Bytes in a form that is cheap to pass between the page and the worker. */
export type FileData = Blob | Bytes;

/** A Blob passes without a copy, but costs the browser a call to another process. So small data is copied instead. */
const MIN_BLOB_SIZE = 4096;

export function toFileData(bytes: Bytes): FileData {
  // Copy the bytes, since posting a view would send its whole buffer.
  return bytes.length < MIN_BLOB_SIZE ? bytes.slice() : new Blob([bytes]);
}

export const getByteLength = (data: FileData): number =>
  data instanceof Uint8Array ? data.length : data.size;

export const toBlob = (data: FileData): Blob => (data instanceof Uint8Array ? new Blob([data]) : data);

const CHUNK_SIZE = 2 ** 18;

export async function gzip(parts: readonly Bytes[]): Promise<Bytes> {
  // Joining all the parts first would double the memory, and sending each by itself is slow for small ones.
  let next = 0;
  const stream = new ReadableStream<Bytes>({
    pull(controller) {
      const start = next;
      for (let size = 0; next < parts.length && size < CHUNK_SIZE; next++) size += parts[next]?.length ?? 0;
      return next > start ? controller.enqueue(joinBytes(parts.slice(start, next))) : controller.close();
    },
  });
  const packed = stream.pipeThrough(new CompressionStream('gzip'));
  return new Uint8Array(await new Response(packed).arrayBuffer());
}

/** Reads a stream to its end. Returns null as soon as it has yielded more than `limit` bytes. */
export async function readStreamUpTo(stream: ReadableStream<Bytes>, limit: number): Promise<Bytes | null> {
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
  return joinBytes(chunks);
}

export function joinBytes(chunks: readonly Uint8Array[]): Bytes {
  const bytes = new Uint8Array(sum(chunks.map(({ length }) => length)));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

export function areSameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

/** Browsers offer WebCrypto only on https, on localhost and to files. */
export const canHash = (): boolean => 'subtle' in crypto;

export async function sha256(bytes: Bytes): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
