// The programs with which the tests read exports back. Run as a command, this installs them or says what to install.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The Debian package of each program. */
export const PACKAGES = { pdftotext: 'poppler-utils', ssconvert: 'gnumeric', 'cmark-gfm': 'cmark-gfm' };

/** @param {string} program */
export const findOnPath = (program) =>
  (process.env['PATH'] ?? '')
    .split(delimiter)
    .flatMap((folder) => [join(folder, program), join(folder, `${program}.exe`)])
    .find((path) => existsSync(path));

/**
 * Returns true if the packages were installed. It tries only as root, and never asks for more rights.
 * @param {string[]} packages
 */
export function installWithApt(packages) {
  if (process.getuid?.() !== 0) return false;
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  spawnSync('apt-get', ['update'], { stdio: 'inherit', env });
  const args = ['install', '--yes', '--no-install-recommends', ...packages];
  return spawnSync('apt-get', args, { stdio: 'inherit', env }).status === 0;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const missing = Object.entries(PACKAGES).filter(([program]) => !findOnPath(program));
  const packages = missing.map(([, name]) => name);
  if (missing.length > 0 && !installWithApt(packages)) {
    const programs = missing.map(([program]) => program).join(', ');
    console.error(
      `The tests that need ${programs} will fail. On Debian or Ubuntu, run as root: apt-get install ${packages.join(' ')}`,
    );
  }
}
