import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { findOnPath, PACKAGES } from '../tools/programs.mjs';

/**
 * What a user's program prints for a file. `FILE` in the arguments stands for the file's path.
 * Throws if the program is missing or fails.
 */
export function readWith(program, args, name, bytes) {
  if (!findOnPath(program))
    throw new Error(`This test needs ${program}. On Debian or Ubuntu, install ${PACKAGES[program]}.`);
  const folder = mkdtempSync(`${tmpdir()}/tallyglass-`);
  try {
    writeFileSync(`${folder}/${name}`, bytes);
    const env = { ...process.env, LC_ALL: 'C.UTF-8' };
    return execFileSync(
      program,
      args.map((arg) => arg.replace('FILE', `${folder}/${name}`)),
      { encoding: 'utf8', env, stdio: 'pipe' },
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}
