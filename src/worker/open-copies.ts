import { readBytes } from '../intake/bytes.ts';
import { areSameBytes, getByteLength } from '../lib/bytes.ts';
import { groupBy } from '../lib/lists.ts';
import { baseName, folderName } from '../lib/paths.ts';
import type { NewInput, VersionedInput } from '../model/input.ts';
import type { Snapshot } from './snapshot.ts';

/**
 * True if two paths may name one file. A file that is dropped by itself has no folder, so only its name can match.
 * That name must have a digit, since every night's run may have a report.json.
 */
function mayBeSameFile(dropped: string, open: string): boolean {
  const [folder, openFolder] = [dropped, open].map(folderName);
  return folder === openFolder || ((folder === '' || openFolder === '') && /\d/.test(baseName(dropped)));
}

const isUntouched = ({ revision, refusal, choices = {} }: VersionedInput): boolean =>
  revision === 0 && !refusal && !Object.values(choices).some(({ isClosed }) => isClosed);

/** For each dropped file, the id of the open input that is the same file with the same bytes, if there is one. */
export async function findOpenCopies({ inputs, inspector }: Snapshot, dropped: readonly NewInput[]) {
  const sizeAndName = ({ path, content }: NewInput): string => `${getByteLength(content)} ${baseName(path)}`;
  const candidates = groupBy([...inputs.values()].filter(isUntouched), sizeAndName);
  const find = async (file: NewInput): Promise<string | undefined> => {
    for (const { id, path, content } of candidates.get(sizeAndName(file)) ?? []) {
      const stored = mayBeSameFile(file.path, path) && (await inspector.read(content)).stored;
      const bytes = stored && (await readBytes(file.content).catch(() => undefined));
      if (stored && bytes && areSameBytes(stored, bytes)) return id;
    }
    return undefined;
  };
  const ids: (string | undefined)[] = [];
  for (const file of dropped) ids.push(await find(file));
  return ids;
}
