import type { Bytes } from '../lib/bytes.ts';
import { LIMITS } from '../lib/limits.ts';
import { reasonOf } from '../lib/words.ts';
import { readStored } from './bytes.ts';
import { overLimit, Refusal } from './refusal.ts';

const ENCRYPTED = 'This zip is encrypted. Unpack it with its password, then open the folder.';
const DAMAGED = 'This zip is damaged or cut short. Download or copy it again.';
const UNSUPPORTED =
  'This zip is compressed in a way that browsers cannot read. Unpack it, then open the folder.';

export interface ZipEntry {
  path: string;
  /** Inflates the entry, and checks it against its checksum. */
  read(): Promise<Blob>;
}

/** Lists a zip's files. Reading them throws a `Refusal` as soon as together they pass the size limit. */
export async function readZip(content: Blob): Promise<ZipEntry[]> {
  const zip = await import('@zip.js/zip.js/lib/zip-core-custom.js');
  const refuse = (error: unknown): never => {
    if (error instanceof Refusal) throw error;
    const reason = reasonOf(error);
    if (/encrypt|password/i.test(reason)) throw new Refusal('json/syntax', ENCRYPTED);
    throw new Refusal('json/syntax', reason === zip.ERR_UNSUPPORTED_COMPRESSION ? UNSUPPORTED : DAMAGED);
  };
  const reader = new zip.ZipReader(new zip.Uint8ArrayReader(await readStored(content)), {
    useWebWorkers: false,
    checkCrc32: true,
  });
  let size = 0;
  const entries = await reader.getEntries().catch(refuse);
  return entries.flatMap((entry) => {
    if (entry.directory) return [];
    const read = async (): Promise<Blob> => {
      const chunks: Bytes[] = [];
      const write = (chunk: Bytes): void => {
        if ((size += chunk.length) > LIMITS.bytes) throw overLimit('bytes');
        chunks.push(chunk);
      };
      await entry.getData(new WritableStream({ write })).catch(refuse);
      return new Blob(chunks);
    };
    // Windows PowerShell writes backslashes.
    return [{ path: entry.filename.replaceAll('\\', '/').replace(/^(\.?\/)+/, ''), read }];
  });
}
