import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { createInspector } from '../inspection/inspector.ts';
import { KINDS } from '../kinds.ts';
import { toBlob } from '../lib/bytes.ts';
import { getOrMake } from '../lib/memo.ts';
import { numberRepeats } from '../lib/paths.ts';
import type { Input } from '../library/api.js';
import { filesAt, type Finder, openInputs, type Unopened } from '../library/files.ts';
import type { NewInput } from '../model/input.ts';
import type { ServedInput } from '../model/served.ts';

const STDIN_NAME = 'stdin.json';

function statOf(path: string) {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Tells one state of a file from another. An entry of a zip has the zip's. */
function versionOf(path: string): string {
  const stats = statOf(path);
  if (stats) return stats.isFile() ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : '';
  return dirname(path) === path ? '' : versionOf(dirname(path));
}

/** Standard input and pipes can be read only once, so their bytes are kept. */
async function lasting(input: Input, finder: Finder): Promise<Input> {
  const stats = typeof input === 'string' ? statOf(input) : undefined;
  if (input !== '-' && (!stats || stats.isFile() || stats.isDirectory())) return input;
  const [file] = await filesAt(input, finder, () => {});
  if (!file) return input;
  return {
    name: input === '-' ? STDIN_NAME : file.path,
    content: new Uint8Array(await file.content.arrayBuffer()),
  };
}

/** A path that is gone or cannot be read stays among the inputs, or the rest would look like the whole. */
const toRefused = ({ path, message }: Unopened): NewInput => ({
  path,
  content: new Blob([]),
  refusal: { rule: 'json/syntax', message },
});

export type ServedFiles = Awaited<ReturnType<typeof servedFiles>>;

/** The files of the command's paths, which are read again for each listing. */
export async function servedFiles(given: Finder) {
  const keep = (inputs: readonly Input[] = []) => Promise.all(inputs.map((input) => lasting(input, given)));
  const finder = { inputs: await keep(given.inputs), schema: await keep(given.schema), staysInside: true };
  const inspector = createInspector({ kinds: KINDS });
  const numbers = new Map<string, number>();
  let contents = new Map<number, Blob>();

  const open = (warn: Finder['warn']) => openInputs({ ...finder, warn }, inspector);

  function listOf(inputs: readonly NewInput[]): ServedInput[] {
    const keys = numberRepeats(
      inputs.map(({ path, refusal }) => `${path}\0${versionOf(path)} ${refusal?.message}`),
    );
    contents = new Map();
    return inputs.map(({ origin, content, ...input }, index) => {
      const number = getOrMake(numbers, keys[index] ?? '', () => numbers.size);
      contents.set(number, toBlob(content));
      // JSON would repeat the list that an argument's inputs share, and a history reads it from the last.
      const isLast = origin?.arrival !== inputs[index + 1]?.origin?.arrival;
      return { ...input, origin: { ...origin, passedOver: isLast ? origin?.passedOver : undefined }, number };
    });
  }

  const first = await open(given.warn);
  listOf(first.inputs);
  return {
    ...first,
    schema: finder.schema,
    contentOf: (number: number): Blob | undefined => contents.get(number),
    async list(): Promise<ServedInput[]> {
      const { inputs, unopened } = await open(() => {});
      return listOf([...unopened.map(toRefused), ...inputs]);
    },
  };
}
