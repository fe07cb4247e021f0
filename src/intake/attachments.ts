import { fromBase64url } from '../lib/base64url.ts';
import type { Bytes } from '../lib/bytes.ts';
import { LIMITS } from '../lib/limits.ts';
import { baseName } from '../lib/paths.ts';
import type { AttachmentPath, StoredFile } from '../model/attachment-file.ts';
import type { Attachment } from '../model/failure.ts';
import { readBytes, readHead } from './bytes.ts';
import { InputError } from './input-error.ts';
import { readZipEntry } from './zip.ts';

// Says which files can be attachments, and reads them.

export type AttachmentType = 'image' | 'text' | 'trace' | 'other';

/** SVG and HTML are text, since only their source is ever shown. */
const TYPES: readonly { type: AttachmentType; file: RegExp; media: RegExp }[] = [
  { type: 'image', file: /\.(png|jpe?g|gif|webp)$/i, media: /^image\/(?!svg)/i },
  {
    type: 'text',
    file: /\.(txt|md|log|json|xml|ya?ml|csv|diff|html?|svg)$/i,
    media: /^text\/|json|xml$|yaml/i,
  },
  { type: 'trace', file: /trace[^/\\]*\.zip$/i, media: /^$/ },
  { type: 'other', file: /\.(zip|webm|mp4|pdf|har|dat)$/i, media: /./ },
];

export const findFileType = (path: string): AttachmentType | undefined =>
  TYPES.find(({ file }) => file.test(baseName(path)))?.type;

/** The type that the report states. A file is known by its own name, so a report cannot pass it off as another type. */
export function getAttachmentType({ path, contentType }: Attachment): AttachmentType {
  const type = path
    ? findFileType(path)
    : TYPES.find(({ media }) => media.test(contentType || 'text/'))?.type;
  return type ?? 'other';
}

/** False for a hidden file, a file in a hidden folder, and a file of a type that tests do not attach. */
export const mayBeAttachment = ({ path, root }: AttachmentPath): boolean =>
  findFileType(path) !== undefined &&
  !/(^|[/\\])\./.test(root === undefined ? baseName(path) : path.slice(root.length));

export const OUTPUT_FOLDER = /^(test[-_]?(results|output)|surefire-reports|attachments|.*shots_*)(\b|_)/i;
const OUTPUT_FILE =
  /^(error-context\.md|trace\.zip|video(-\d+)?\.webm)$|-(expected|actual|diff)\.\w+$|(fail|screenshot).*\.(png|jpe?g)$/i;

/**
 * True if the file's own path shows that a test run wrote it. A report can name any file of the given folder, so
 * nothing that the report says counts here.
 */
export function isTestOutput({ path, root = path }: AttachmentPath): boolean {
  const folders = path.slice(root.length - baseName(root).length).split(/[/\\]/);
  return OUTPUT_FILE.test(folders.pop() ?? '') || folders.some((folder) => OUTPUT_FOLDER.test(folder));
}

export function decodeBase64(text: string): Bytes {
  try {
    return fromBase64url(text);
  } catch {
    throw new InputError('json/syntax', 'Its data is damaged.');
  }
}

/** Throws an `InputError` if the file cannot be read, or has more bytes than the limit. */
export async function readStoredFile(
  { content, entries = [], isEncoded }: StoredFile,
  limit: number,
): Promise<Blob> {
  let file = isEncoded
    ? new Blob([decodeBase64(new TextDecoder().decode(await readBytes(content)))])
    : content;
  const check = (size: number, most: number): void => {
    if (size > most)
      throw new InputError('json/limit', `It is larger than the limit of ${most / 2 ** 20} MB.`);
  };
  for (const [index, entry] of entries.entries())
    file = await readZipEntry(file, entry, (size) =>
      check(size, index === entries.length - 1 ? limit : LIMITS.bytes),
    );
  check(file.size, limit);
  return file;
}

const IMAGE_STARTS = {
  'image/png': /^\x89PNG\r\n/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8[79]a/,
  'image/webp': /^RIFF.{4}WEBP/s,
};

/** The media type of an image that cannot hold a script, by its first bytes. */
export const detectImageType = (bytes: Bytes): string | undefined =>
  Object.entries(IMAGE_STARTS).find(([, start]) => start.test(readHead(bytes)))?.[0];

/** Undefined if the bytes are not text in UTF-8. Credentials could not be found in any other encoding. */
export function decodeText(bytes: Bytes): string | undefined {
  try {
    return bytes.includes(0) ? undefined : new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
