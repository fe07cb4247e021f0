import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { createInspector } from '../inspection/inspector.ts';
import { mayBeAttachment, readStoredFile } from '../intake/attachments.ts';
import { KINDS } from '../kinds.ts';
import { toBlob } from '../lib/bytes.ts';
import { LIMITS } from '../lib/limits.ts';
import { getOrCreate } from '../lib/memo.ts';
import { numberRepeats } from '../lib/paths.ts';
import type { Input } from '../library/api.js';
import { findFiles, type FileOptions, openInputs, type Unopened } from '../library/files.ts';
import type { AttachmentFile, RemoteFile } from '../model/attachment-file.ts';
import type { NewInput } from '../model/input.ts';
import type { ServedInput } from '../model/served.ts';

const STDIN_NAME = 'stdin.json';

function tryStat(path: string) {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** A text that changes when the file does. A file inside a zip has the version of the zip. */
function getFileVersion(path: string): string {
  const stats = tryStat(path);
  if (stats) return stats.isFile() ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : '';
  return dirname(path) === path ? '' : getFileVersion(dirname(path));
}

/** Standard input and pipes can be read only once, so their bytes are kept. */
async function bufferIfStream(input: Input, options: FileOptions): Promise<Input> {
  const stats = typeof input === 'string' ? tryStat(input) : undefined;
  if (input !== '-' && (!stats || stats.isFile() || stats.isDirectory())) return input;
  const [file] = await findFiles(input, options, () => {});
  if (!file) return input;
  return {
    name: input === '-' ? STDIN_NAME : file.path,
    content: new Uint8Array(await file.content.arrayBuffer()),
  };
}

/** A path that is gone or cannot be read stays among the inputs, so that the page can report it. */
const toRefused = ({ path, message }: Unopened): NewInput => ({
  path,
  content: new Blob([]),
  refusal: { rule: 'json/syntax', message },
});

export type ServedFiles = Awaited<ReturnType<typeof openServedFiles>>;

/** The files of the command's paths, which are read again for each listing. */
export async function openServedFiles(given: FileOptions) {
  const keep = (inputs: readonly Input[] = []) =>
    Promise.all(inputs.map((input) => bufferIfStream(input, given)));
  const options = {
    inputs: await keep(given.inputs),
    schema: await keep(given.schema),
    ignore: given.ignore,
    staysInside: true,
    usesAttachments: true,
  };
  const inspector = createInspector({ kinds: KINDS });
  const numbers = new Map<string, number>();
  let contents = new Map<number, Blob>();

  let attachments = new Map<number, AttachmentFile>();

  async function open(warn: FileOptions['warn']) {
    const opened = await openInputs({ ...options, warn }, inspector);
    const servable = opened.attachments.filter(
      (file) => file.carriedAs !== undefined || (file.root !== undefined && mayBeAttachment(file)),
    );
    // A changed file gets a new number, so a page that still shows the old report never gets the new run's image.
    const getNumber = ({ path, arrival, carriedAs }: AttachmentFile): number =>
      getOrCreate(
        numbers,
        JSON.stringify([path, arrival, carriedAs, getFileVersion(path)]),
        () => numbers.size,
      );
    attachments = new Map(servable.map((file) => [getNumber(file), file]));
    return opened;
  }

  function numberInputs(inputs: readonly NewInput[]): ServedInput[] {
    const keys = numberRepeats(
      inputs.map(({ path, refusal }) => `${path}\0${getFileVersion(path)} ${refusal?.message}`),
    );
    contents = new Map();
    return inputs.map(({ origin, content, ...input }, index) => {
      const number = getOrCreate(numbers, keys[index] ?? '', () => numbers.size);
      contents.set(number, toBlob(content));
      // The inputs of one argument share a list of passed-over paths. Only the last sends it, or JSON would repeat it.
      const isLast = origin?.arrival !== inputs[index + 1]?.origin?.arrival;
      return { ...input, origin: { ...origin, passedOver: isLast ? origin?.passedOver : undefined }, number };
    });
  }

  const first = await open(given.warn);
  numberInputs(first.inputs);
  return {
    ...first,
    schema: options.schema,
    async contentOf(number: number): Promise<Blob | undefined> {
      const attachment = attachments.get(number);
      return attachment ? readStoredFile(attachment, LIMITS.bytes) : contents.get(number);
    },
    /** The files that a report may name as attachments, as of the last listing. */
    listAttachments: (): RemoteFile[] =>
      Array.from(attachments, ([number, { path, root, arrival, carriedAs }]) => ({
        path,
        root,
        arrival,
        carriedAs,
        url: String(number),
      })),
    async list(): Promise<ServedInput[]> {
      const { inputs, unopened } = await open(() => {});
      return numberInputs([...unopened.map(toRefused), ...inputs]);
    },
  };
}
