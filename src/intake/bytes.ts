import type { Bytes, FileData } from '../lib/bytes.ts';
import { LIMITS } from '../lib/limits.ts';
import type { Quota } from './quota.ts';
import { gunzip } from './gunzip.ts';
import { limitError, InputError } from './input-error.ts';

const IMAGE = 'This is an image. Open the JSON file itself, or paste its text.';

// oxlint-disable-next-line no-control-regex
const ZIP_START = /^PK(\x03\x04|\x05\x06)/;

/** Files that people drop in place of a report: the pattern of each type's first bytes, and the advice to give. */
const WRONG_FILES: readonly (readonly [RegExp, string])[] = [
  [ZIP_START, 'This is a zip archive. Give it a name that ends in .zip, or unpack it.'],
  [/^.{257}ustar(\0| {2}\0)/s, 'This is a tar archive. Unpack it, then open the JSON files inside.'],
  [/^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|\0.{3}ftyp(heic|avif))/s, IMAGE],
  [/^%PDF-/, 'This is a PDF. Open the JSON file itself, or paste its text.'],
];

const HEAD_LENGTH = 512;

export const readHead = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, HEAD_LENGTH));

/** The first bytes of a file, a character for each. It is empty if the file cannot be read. */
export const readFileHead = async (content: Blob): Promise<string> =>
  readHead(await readBytes(content.slice(0, HEAD_LENGTH)).catch(() => new Uint8Array()));

/** Classifies a file by its first bytes. Gzip and unreadable files count as text, so that reading them reports any error. */
export async function detectFileType(content: Blob): Promise<'zip' | 'text' | 'other'> {
  const head = await readFileHead(content);
  if (ZIP_START.test(head)) return 'zip';
  // oxlint-disable-next-line no-control-regex
  const isGzipOrUtf16 = /^(\x1f\x8b|\xff\xfe|\xfe\xff)/.test(head);
  return isGzipOrUtf16 || !(head.includes('\0') || WRONG_FILES.some(([start]) => start.test(head)))
    ? 'text'
    : 'other';
}

/** Reads a file's bytes as they are stored, without decompressing them. */
export async function readBytes(content: FileData): Promise<Bytes> {
  if (content instanceof Uint8Array) return content;
  if (content.size > LIMITS.bytes) throw limitError('bytes');
  const buffer = await content.arrayBuffer().catch(() => {
    throw new InputError(
      'json/syntax',
      'The file could not be read. Check that you may read it. If it was moved or changed, open it again.',
    );
  });
  return new Uint8Array(buffer);
}

/** Decompresses the bytes if they are gzip. Throws if the result is an archive, an image or a PDF. */
export async function decompress(stored: Bytes, quota?: Quota): Promise<Bytes> {
  const bytes = stored[0] === 0x1f && stored[1] === 0x8b ? await gunzip(stored, quota) : stored;
  const head = readHead(bytes);
  const advice = WRONG_FILES.find(([start]) => start.test(head))?.[1];
  if (advice) throw new InputError('json/syntax', advice);
  return bytes;
}
