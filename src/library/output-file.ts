import { randomUUID } from 'node:crypto';
import { type BigIntStats, constants, fstatSync, type Stats, writeFileSync } from 'node:fs';
import { access, chmod, readlink, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { GivenFile } from '../intake/file-list.ts';
import { isHtmlFile } from '../intake/html-file.ts';
import { describeSystemError, UsageError } from './errors.ts';

async function tryStat(path: string): Promise<BigIntStats | undefined> {
  return path === '-' ? fstatSync(0, { bigint: true }) : stat(path, { bigint: true }).catch(() => undefined);
}

/**
 * Leaves out the HTML file that an earlier call wrote into a folder, since that file is not meant as an input.
 * Throws if any other file is the output, by whatever name or link.
 */
export async function withoutOutput(files: GivenFile[], output: string | undefined): Promise<GivenFile[]> {
  const target = output === undefined ? undefined : await tryStat(resolve(output));
  if (!target?.isFile()) return files;
  const others: GivenFile[] = [];
  for (const file of files) {
    const { path, root, content } = file;
    const stats = await tryStat(path);
    if (stats?.dev !== target.dev || stats.ino !== target.ino) others.push(file);
    else if (root === undefined || !(/\.html?$/i.test(path) || (await isHtmlFile(content))))
      throw new UsageError(`${path} is an input, so it is not written over. Choose another --output.`);
  }
  return others;
}

/** A name for a file that the caller holds open. /dev/stdout links to one. */
const DESCRIPTOR = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/;
/** The errors that mean that the folder takes no new file, or that the existing file is mounted or is someone else's. */
const CANNOT_REPLACE = new Set(['EACCES', 'EPERM', 'EROFS', 'EBUSY']);

const getErrorCode = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';

/** Unlike `realpath`, it also follows a link whose target is not there yet. */
async function followLinks(path: string): Promise<string> {
  const next = DESCRIPTOR.test(path) ? undefined : await readlink(path).catch(() => undefined);
  return next === undefined ? path : followLinks(resolve(await realpath(dirname(path)), next));
}

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Aborts `work` on a signal that would end the process, such as Ctrl+C's, and ends it once `work` has cleaned up. */
async function delayingSignals(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const controller = new AbortController();
  const abort = (name: string): void => controller.abort(name);
  const unhandled = ENDING_SIGNALS.filter((name) => process.listenerCount(name) === 0);
  for (const name of unhandled) process.on(name, abort);
  try {
    await work(controller.signal);
  } finally {
    for (const name of unhandled) process.off(name, abort);
    if (controller.signal.aborted) process.kill(process.pid, controller.signal.reason as string);
  }
}

/** Writes beside the file and then renames, so a write that fails leaves the existing file whole. */
async function replaceFile(
  path: string,
  text: string,
  existing: Stats | undefined,
  signal: AbortSignal,
): Promise<void> {
  const temporary = `${dirname(path)}/.tallyglass-${randomUUID()}.tmp`;
  try {
    await writeFile(temporary, text, { flag: 'wx', signal });
    if (existing) await chmod(temporary, existing.mode);
    await rename(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
}

/** Follows links and obeys permissions as a plain write does, but replaces a file in one step where it can. */
async function write(path: string, text: string): Promise<void> {
  const existing = await stat(path).catch((error: unknown) => {
    if (getErrorCode(error) !== 'ENOENT') throw error;
    return undefined;
  });
  // Only a file can be replaced, and not a device, a pipe or a folder.
  if (existing ? !existing.isFile() : /[/\\]$/.test(path)) return writeFile(path, text);
  const target = await followLinks(path);
  const descriptor = DESCRIPTOR.exec(target)?.[1];
  if (descriptor) return writeFileSync(Number(descriptor), text);
  if (existing) await access(target, constants.W_OK);
  return delayingSignals((signal) => replaceFile(target, text, existing, signal)).catch((error: unknown) => {
    if (!CANNOT_REPLACE.has(getErrorCode(error))) throw error;
    return writeFile(target, text);
  });
}

export async function writeOutput(path: string, text: string): Promise<void> {
  await write(path, text).catch((cause: unknown) => {
    throw new Error(`Cannot write ${path}: ${describeSystemError(cause)}`, { cause });
  });
}
