import { randomUUID } from 'node:crypto';
import { type BigIntStats, constants, fstatSync, type Stats, writeFileSync } from 'node:fs';
import { access, chmod, readlink, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { GivenFile } from '../intake/file-list.ts';
import { isHtmlFile } from '../intake/html-file.ts';
import { systemReason, UsageError } from './errors.ts';

async function statOf(path: string): Promise<BigIntStats | undefined> {
  return path === '-' ? fstatSync(0, { bigint: true }) : stat(path, { bigint: true }).catch(() => undefined);
}

/**
 * Leaves out the HTML file that an earlier call wrote into a folder, which is no report of this call.
 * Throws if any other file is the output, by whatever name or link.
 */
export async function withoutOutput(files: GivenFile[], output: string | undefined): Promise<GivenFile[]> {
  const target = output === undefined ? undefined : await statOf(resolve(output));
  if (!target?.isFile()) return files;
  const others: GivenFile[] = [];
  for (const file of files) {
    const { path, root, content } = file;
    const stats = await statOf(path);
    if (stats?.dev !== target.dev || stats.ino !== target.ino) others.push(file);
    else if (root === undefined || !(/\.html?$/i.test(path) || (await isHtmlFile(content))))
      throw new UsageError(`${path} is an input, so it is not written over. Choose another --output.`);
  }
  return others;
}

/** A name for a file that the caller holds open. /dev/stdout links to one. */
const DESCRIPTOR = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/;
/** The folder takes no new file, or the older one is mounted or is someone else's. */
const CANNOT_REPLACE = new Set(['EACCES', 'EPERM', 'EROFS', 'EBUSY']);

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';

/** Unlike `realpath`, it also follows a link whose target is not there yet. */
async function followLinks(path: string): Promise<string> {
  const next = DESCRIPTOR.test(path) ? undefined : await readlink(path).catch(() => undefined);
  return next === undefined ? path : followLinks(resolve(await realpath(dirname(path)), next));
}

/** Writes beside the file and then renames, so a write that fails leaves the older file whole. */
async function replaceFile(path: string, text: string, older: Stats | undefined): Promise<void> {
  const draft = `${dirname(path)}/.tallyglass-${randomUUID()}.tmp`;
  try {
    await writeFile(draft, text, { flag: 'wx' });
    if (older) await chmod(draft, older.mode);
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Writes where a plain write would, and refuses what it would. */
async function write(path: string, text: string): Promise<void> {
  const older = await stat(path).catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw error;
    return undefined;
  });
  // Only a file can be replaced, and not a device, a pipe or a folder.
  if (older ? !older.isFile() : /[/\\]$/.test(path)) return writeFile(path, text);
  const target = await followLinks(path);
  const descriptor = DESCRIPTOR.exec(target)?.[1];
  if (descriptor) return writeFileSync(Number(descriptor), text);
  if (older) await access(target, constants.W_OK);
  return replaceFile(target, text, older).catch((error: unknown) => {
    if (!CANNOT_REPLACE.has(codeOf(error))) throw error;
    return writeFile(target, text);
  });
}

export async function writeOutput(path: string, text: string): Promise<void> {
  await write(path, text).catch((cause: unknown) => {
    throw new Error(`Cannot write ${path}: ${systemReason(cause)}`, { cause });
  });
}
