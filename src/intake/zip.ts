import type { Bytes } from '../lib/bytes.ts';
import { reasonOf } from '../lib/words.ts';
import type { Allowance } from './allowance.ts';
import { readStored } from './bytes.ts';
import { Refusal } from './refusal.ts';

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
function pathInZip(filename: string): string {
  return filename
    .split(/[/\\]/)
    .filter((step) => !/^\.{0,2}$/.test(step))
    .join('/');
}

function refuse(error: unknown, method = METHODS.stored): never {
  if (error instanceof Refusal) throw error;
  if (/encrypt|password/i.test(reasonOf(error))) throw new Refusal('json/syntax', ENCRYPTED);
  throw new Refusal('json/syntax', Object.values(METHODS).includes(method) ? DAMAGED : UNSUPPORTED);
}

/** Lists a zip's files. Reading one spends the allowance while it inflates. */
export async function readZip(content: Blob, allowance: Allowance): Promise<ZipEntry[]> {
  const zip = await import('@zip.js/zip.js/lib/zip-core-custom.js');
  const reader = new zip.ZipReader(new zip.Uint8ArrayReader(await readStored(content)), {
    useWebWorkers: false,
    checkCrc32: true,
    // Nothing is written to disk, so no name is unsafe.
    filenameValidation: 'tolerant',
  });
  const entries = await reader.getEntries().catch(refuse);
  return entries.flatMap((entry) => {
    if (entry.directory || entry.filename.endsWith('\\')) return [];
    const read = async (): Promise<Blob> => {
      const chunks: Bytes[] = [];
      const write = (chunk: Bytes): void => {
        allowance.spend('bytes', chunk.length);
        chunks.push(chunk);
      };
      await entry
        .getData(new WritableStream({ write }))
        .catch((error: unknown) => refuse(error, entry.compressionMethod));
      return new Blob(chunks);
    };
    return [{ path: pathInZip(entry.filename), isLink: entry.symlink, read }];
  });
}
