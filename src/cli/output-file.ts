import { randomUUID } from 'node:crypto';
import { type BigIntStats, fstatSync } from 'node:fs';
import { chmod, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { GivenFile } from '../intake/file-list.ts';
import { isHtmlFile } from '../intake/html-file.ts';
import { systemReason } from './terminal.ts';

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
      throw new Error(`${path} is an input, so it is not written over. Choose another --output.`);
  }
  return others;
}

/** Writes beside the file and then renames, so a write that fails leaves the older file whole. */
async function replaceFile(path: string, text: string): Promise<void> {
  const older = await statOf(path);
  // A device or a pipe, such as /dev/stdout, cannot be replaced.
  if (older && !older.isFile()) return writeFile(path, text);
  const target = older ? await realpath(path) : path;
  const draft = `${target}.${randomUUID().slice(0, 8)}.tmp`;
  try {
    await writeFile(draft, text, { flag: 'wx' });
    if (older) await chmod(draft, Number(older.mode));
    await rename(draft, target);
  } finally {
    await rm(draft, { force: true });
  }
}

export async function writeOutput(path: string, text: string): Promise<void> {
  await replaceFile(resolve(path), text).catch((cause: unknown) => {
    throw new Error(`Cannot write ${path}: ${systemReason(cause)}`, { cause });
  });
}
