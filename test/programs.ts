import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';

export const isInstalled = (program) => spawnSync(program, ['--help']).error === undefined;

/** What a user's program prints for a file. `FILE` in the arguments stands for its path. */
export function readWith(program, args, name, bytes) {
  const folder = mkdtempSync(`${tmpdir()}/tallyglass-`);
  try {
    writeFileSync(`${folder}/${name}`, bytes);
    const env = { ...process.env, LC_ALL: 'C.UTF-8' };
    return spawnSync(
      program,
      args.map((arg) => arg.replace('FILE', `${folder}/${name}`)),
      { encoding: 'utf8', env },
    ).stdout;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
