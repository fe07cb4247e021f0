import type { Entry, FileEntry } from '@zip.js/zip.js';
import type { Bytes } from '../lib/bytes.ts';
import { folderName } from '../lib/paths.ts';
import { getErrorMessage } from '../lib/words.ts';
import type { Quota } from './quota.ts';
import { readBytes } from './bytes.ts';
import { InputError } from './input-error.ts';

const ENCRYPTED = 'This zip is encrypted. Unpack it with its password, then open the folder.';
const DAMAGED = 'This zip is damaged or cut short. Download or copy it again.';
const UNSUPPORTED =
  'This zip is compressed in a way that browsers cannot read. Unpack it, then open the folder.';

const METHODS = { stored: 0, deflate: 8 };

export interface ZipEntry {
  path: string;
  isLink: boolean;
  /** Inflates the entry, and checks it against its checksum. */
  read(): Promise<Blob>;
}

/** Drops `..` and a leading slash, as unzip does. Windows PowerShell writes backslashes. */
function normalisePath(filename: string): string {
  return filename
    .split(/[/\\]/)
    .filter((step) => !/^\.{0,2}$/.test(step))
    .join('/');
}

function throwZipError(error: unknown, method = METHODS.stored): never {
  if (error instanceof InputError) throw error;
  if (/encrypt|password/i.test(getErrorMessage(error))) throw new InputError('json/syntax', ENCRYPTED);
  throw new InputError('json/syntax', Object.values(METHODS).includes(method) ? DAMAGED : UNSUPPORTED);
}

async function listEntries(content: Blob, readsWhole: boolean): Promise<Entry[]> {
  const zip = await import('@zip.js/zip.js/lib/zip-core-custom.js');
  const source = readsWhole
    ? new zip.Uint8ArrayReader(await readBytes(content))
    : new zip.BlobReader(content);
  const reader = new zip.ZipReader(source, {
    useWebWorkers: false,
    checkCrc32: true,
    // Nothing is written to disk, so no name is unsafe.
    filenameValidation: 'tolerant',
  });
  return reader.getEntries().catch(throwZipError);
}

/** @param onChunk gets the size of each inflated chunk, and throws to stop the work */
async function inflate(entry: FileEntry, onChunk: (size: number) => void): Promise<Blob> {
  const chunks: Bytes[] = [];
  const write = (chunk: Bytes): void => {
    onChunk(chunk.length);
    chunks.push(chunk);
  };
  await entry
    .getData(new WritableStream({ write }))
    .catch((error: unknown) => throwZipError(error, entry.compressionMethod));
  return new Blob(chunks);
}

/** Reads one file of a zip, without the rest. `checkSize` gets the size so far, and throws if that is too much. */
export async function readZipEntry(
  content: Blob,
  path: string,
  checkSize: (size: number) => void,
): Promise<Blob> {
  const entries = await listEntries(content, false);
  const entry = entries.find(({ filename }) => normalisePath(filename) === path);
  if (!entry || entry.directory) throw new InputError('json/syntax', DAMAGED);
  let size = 0;
  return inflate(entry, (added) => checkSize((size += added)));
}

/** Lists a zip's files, and its empty folders with a slash at the end. The bytes of an entry count toward the quota while it is inflated. */
export async function readZip(content: Blob, quota: Quota): Promise<ZipEntry[]> {
  const entries = await listEntries(content, true);
  const parents = new Set(entries.map(({ filename }) => folderName(normalisePath(filename))));
  return entries.flatMap((entry) => {
    const path = normalisePath(entry.filename);
    if (entry.directory || entry.filename.endsWith('\\'))
      return path === '' || parents.has(`${path}/`)
        ? []
        : [{ path: `${path}/`, isLink: false, read: async () => new Blob([]) }];
    const read = () => inflate(entry, (size) => quota.spend('bytes', size));
    return [{ path, isLink: entry.symlink, read }];
  });
}
