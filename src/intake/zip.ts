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

/** Lists a zip's files, and its empty folders with a slash at the end. The bytes of an entry count toward the quota while it is inflated. */
export async function readZip(content: Blob, quota: Quota): Promise<ZipEntry[]> {
  const zip = await import('@zip.js/zip.js/lib/zip-core-custom.js');
  const reader = new zip.ZipReader(new zip.Uint8ArrayReader(await readBytes(content)), {
    useWebWorkers: false,
    checkCrc32: true,
    // Nothing is written to disk, so no name is unsafe.
    filenameValidation: 'tolerant',
  });
  const entries = await reader.getEntries().catch(throwZipError);
  const parents = new Set(entries.map(({ filename }) => folderName(normalisePath(filename))));
  return entries.flatMap((entry) => {
    const path = normalisePath(entry.filename);
    if (entry.directory || entry.filename.endsWith('\\'))
      return path === '' || parents.has(`${path}/`)
        ? []
        : [{ path: `${path}/`, isLink: false, read: async () => new Blob([]) }];
    const read = async (): Promise<Blob> => {
      const chunks: Bytes[] = [];
      const write = (chunk: Bytes): void => {
        quota.spend('bytes', chunk.length);
        chunks.push(chunk);
      };
      await entry
        .getData(new WritableStream({ write }))
        .catch((error: unknown) => throwZipError(error, entry.compressionMethod));
      return new Blob(chunks);
    };
    return [{ path, isLink: entry.symlink, read }];
  });
}
