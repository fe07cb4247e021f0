import type { Bytes } from './bytes.ts';

/** Packs files into a zip. `files` has the bytes of each file by its path in the zip. */
export async function writeZip(files: ReadonlyMap<string, Bytes>, mediaType?: string): Promise<Blob> {
  const zip = await import('@zip.js/zip.js/lib/zip-core-custom.js');
  // A workbook is a zip too, and some spreadsheet programs read only the plainest form of zip.
  const options = { useWebWorkers: false, dataDescriptor: false, extendedTimestamp: false };
  const writer = new zip.ZipWriter(new zip.Uint8ArrayWriter(), options);
  for (const [path, bytes] of files) await writer.add(path, new zip.Uint8ArrayReader(bytes));
  return new Blob([await writer.close()], { type: mediaType });
}
