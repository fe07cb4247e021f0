import { accessSync, constants, createReadStream, openAsBlob, readFileSync, statSync } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import { basename, sep } from 'node:path';
import type { Readable } from 'node:stream';
import { type Inspector } from '../inspection/inspector.ts';
import { OUTPUT_FOLDER } from '../intake/attachments.ts';
import {
  describePassedOver,
  type GivenFile,
  findHiddenPath,
  hasReports,
  listInputs,
  isNamedAsJson,
  listFiles,
} from '../intake/file-list.ts';
import type { Bytes } from '../lib/bytes.ts';
import { LIMITS } from '../lib/limits.ts';
import { markAsUtf8 } from '../lib/xml-encoding.ts';
import type { AttachmentFile } from '../model/attachment-file.ts';
import { type NewInput } from '../model/input.ts';
import type { Input } from './api.js';
import { describeSystemError, UsageError } from './errors.ts';
import { compileIgnore } from './ignore.ts';
import { type Call, getInputName } from './options.ts';
import { withoutOutput } from './output-file.ts';

/** The folder of the built app, which is beside the command's own folder. */
export const SITE = new URL(/* @vite-ignore */ '../dist/', import.meta.url);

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
  accessSync(path, constants.R_OK);
  // Node reads a file's Blob in chunks and then joins them, which holds the bytes twice.
  return Object.assign(await openAsBlob(path), {
    arrayBuffer: async () => {
      const bytes = readFileSync(path);
      return bytes.byteLength === bytes.buffer.byteLength ? bytes.buffer : new Uint8Array(bytes).buffer;
    },
  });
}

/** The parts of a call that say which files to open. */
export interface FileOptions extends Pick<Call, 'inputs' | 'schema' | 'ignore' | 'output' | 'warn'> {
  /** True if a symbolic link that leads out of its folder is refused. */
  staysInside?: boolean;
  /** True if a folder or zip such as `test-results` may be given for its attachments alone. */
  usesAttachments?: boolean;
}

/** A path that could not be opened. */
export interface Unopened {
  path: string;
  message: string;
}

type OnFailure = (path: string, error: unknown) => void;

/**
 * Lists a folder's files, stopping just past the limit on files. It follows a symbolic link only to a folder that
 * is not read already.
 */
async function listFolder(
  root: string,
  { warn, staysInside, ignore }: FileOptions,
  onFailure: OnFailure,
): Promise<GivenFile[]> {
  const files: GivenFile[] = [];
  const findIgnored = compileIgnore(ignore);
  let skippedCount = 0;
  const realRoot = await realpath(`${root}/`);
  const entered = [realRoot];
  const follow = async (link: string): Promise<void> => {
    const target = await realpath(link);
    const overlaps = (folder: string): boolean =>
      (target + sep).startsWith(folder + sep) || (folder + sep).startsWith(target + sep);
    if (entered.some(overlaps))
      return warn(`Passed over ${link}: it links to a folder that is read already.`);
    entered.push(target);
    return visit(link, true, true);
  };
  const visit = async (path: string, isFolder: boolean, isLinked = false): Promise<void> => {
    if (files.length - skippedCount > LIMITS.files) return;
    const slashedPath = isFolder ? `${path}/` : path;
    try {
      const isSkipped = findHiddenPath(slashedPath, root) ?? findIgnored(path, root);
      const entries =
        isFolder && !isSkipped ? await readdir(slashedPath, { withFileTypes: true }) : undefined;
      if (isSkipped || entries?.length === 0) {
        files.push({ path: slashedPath, root, content: new Blob([]) });
        skippedCount++;
      } else if (entries) {
        for (const entry of entries)
          await visit(slashedPath + entry.name, entry.isDirectory(), isLinked || entry.isSymbolicLink());
      } else if (staysInside && !(await realpath(path)).startsWith(realRoot.replace(/[/\\]?$/, sep))) {
        const message = 'This links to something outside the folder, so it is not served.';
        // The link may stand for a run, so it stays in the list as a refused file.
        if (isNamedAsJson(path))
          files.push({ path, root, content: new Blob([]), refusal: { rule: 'json/syntax', message } });
        warn(`Passed over ${path}: it links to something outside the folder.`);
      } else {
        const stats = statSync(path);
        if (stats.isDirectory()) await follow(path);
        else if (stats.isFile()) files.push({ path, root, content: await openFile(path), isLinked });
      }
    } catch (error) {
      if (isFolder || isNamedAsJson(path)) onFailure(path, error);
      else warn(`Passed over ${path}: ${describeSystemError(error)}`);
    }
  };
  await visit(root, true);
  return files;
}

export async function findFiles(
  input: Input,
  options: FileOptions,
  onFailure: OnFailure,
): Promise<GivenFile[]> {
  if (typeof input !== 'string')
    return [
      {
        path: input.name,
        content: new Blob([
          typeof input.content === 'string' ? markAsUtf8(input.content) : (input.content as Bytes),
        ]),
      },
    ];
  const path = input;
  if (path === '-') return [{ path, content: await readStream(process.stdin) }];
  const stats = statSync(path);
  if (stats.isDirectory()) return listFolder(path.replace(/[/\\]+$/, ''), options, onFailure);
  // A pipe, as from <(command), has no size and can be read only once.
  return [{ path, content: await (stats.isFile() ? openFile(path) : readStream(createReadStream(path))) }];
}

/** Opens files, folders and zips in the order given. It goes on past what it cannot open. */
export async function openInputs(
  options: FileOptions,
  inspector: Inspector,
): Promise<{ inputs: NewInput[]; unopened: Unopened[]; attachments: AttachmentFile[] }> {
  const { output, warn } = options;
  const inputs: NewInput[] = [];
  const unopened: Unopened[] = [];
  const attachments: AttachmentFile[] = [];
  const onFailure: OnFailure = (path, error) =>
    unopened.push({ path, message: `Cannot open ${path}: ${describeSystemError(error)}` });
  const findIgnored = compileIgnore(options.ignore);
  for (const [arrival, input] of options.inputs.entries()) {
    const given = getInputName(input);
    if (findIgnored(given.replace(/[/\\]+$/, ''))) {
      warn(`Passed over ${given}: --ignore matches it.`);
      continue;
    }
    try {
      const found = await withoutOutput(await findFiles(input, options, onFailure), output);
      const list = await listFiles(found, inspector.lookInto, findIgnored);
      const { files, passedOver } = list;
      const isForOthers =
        options.usesAttachments &&
        options.inputs.length > 1 &&
        !hasReports(files) &&
        OUTPUT_FOLDER.test(basename(given));
      for (const file of list.attachments)
        attachments.push({ ...file, arrival: isForOthers ? undefined : arrival });
      if (isForOthers) {
        warn(`${given} holds no report, so it is read only for the attachments of the others.`);
        continue;
      }
      if (passedOver.length > 0) warn(`${given}: ${describePassedOver(passedOver)}`);
      if (files.length === 0) throw new Error('no report was found in it.');
      for (const opened of listInputs({ files, passedOver }).flat())
        inputs.push({ ...opened, origin: { ...opened.origin, arrival, keepsOrder: true } });
    } catch (error) {
      if (error instanceof UsageError) throw error;
      onFailure(given, error);
    }
  }
  if (options.inputs.length > 0 && inputs.length + unopened.length === 0)
    throw new Error(attachments.length > 0 ? 'No report was found.' : '--ignore leaves out every path.');
  // Schemas come last, so that giving one does not shift the documents' ids.
  for (const schema of options.schema ?? []) {
    const path = getInputName(schema);
    const found = await findFiles(schema, options, onFailure).catch((cause: unknown) => {
      throw new Error(`Cannot open ${path}: ${describeSystemError(cause)}`, { cause });
    });
    const [file, ...others] = await withoutOutput(found, output);
    if (!file || file.root !== undefined || others.length > 0)
      throw new Error(`--schema takes a file, and ${path} is a folder.`);
    inputs.push({ ...file, choices: { isSchema: true, isDefaultSchema: true } });
  }
  return { inputs, unopened, attachments };
}
