// Installs the dependencies if they are missing or older than the lock file. So this file imports none.
import { execSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';

const INSTALLED = 'node_modules/.package-lock.json';

if (!existsSync(INSTALLED) || statSync(INSTALLED).mtimeMs + 2000 < statSync('package-lock.json').mtimeMs) {
  // No dependency needs its install script, and our own would only build twice.
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' });
}
