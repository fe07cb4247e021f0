import { createReadStream, openAsBlob } from 'node:fs';
import { access, constants, readFile, stat } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import type { Bytes } from '../lib/bytes.ts';
import { LIMITS } from '../lib/limits.ts';
import type { Input } from '../model/input.ts';
import { provenanceOfFile } from '../model/provenance.ts';
import { systemReason, warn } from './terminal.ts';

/** Stops just past the size limit, which is enough for the pipeline to refuse the input. */
async function readStream(stream: Readable): Promise<Blob> {
  const chunks: Bytes[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Bytes>) {
    chunks.push(chunk);
    if ((size += chunk.length) > LIMITS.bytes) break;
  }
  return new Blob(chunks);
}

async function openFile(path: string): Promise<Blob> {
  if (path === '-') return readStream(process.stdin);
  const stats = await stat(path);
  if (stats.isDirectory()) throw new Error('it is a folder. Name the files inside it.');
  await access(path, constants.R_OK);
  // A pipe, as from <(command), has no size and can be read only once.
  if (!stats.isFile()) return readStream(createReadStream(path));
  // Node reads a file's Blob in chunks and then joins them, which holds the bytes twice.
  return Object.assign(await openAsBlob(path), {
    arrayBuffer: async () => {
      const bytes = await readFile(path);
      return bytes.byteLength === bytes.buffer.byteLength ? bytes.buffer : new Uint8Array(bytes).buffer;
    },
  });
}

/** Says on standard error which files cannot be opened, and goes on with the others. */
export async function openInputs(
  paths: readonly string[],
): Promise<{ inputs: Input[]; isComplete: boolean }> {
  const inputs: Input[] = [];
  for (const [index, path] of paths.entries()) {
    try {
      inputs.push({
        id: String(index),
        path,
        content: await openFile(path),
        provenance: provenanceOfFile(path),
      });
    } catch (error) {
      warn(`Cannot open ${path}: ${systemReason(error)}`);
    }
  }
  return { inputs, isComplete: inputs.length === paths.length };
}
