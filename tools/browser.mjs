// Finds a browser for the tests and the benchmark. Run as a command, it installs one if there is none.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium, firefox } from 'playwright-core';

const BROWSERS = {
  chromium: {
    setting: 'TALLYGLASS_CHROMIUM',
    commands: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'],
    playwright: chromium,
    debian: 'chromium',
  },
  firefox: {
    setting: 'TALLYGLASS_FIREFOX',
    commands: ['firefox-esr', 'firefox'],
    playwright: firefox,
    debian: 'firefox-esr',
  },
};

const QUIET_CHROMIUM = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];

/** @param {'chromium' | 'firefox'} name */
function installedPath(name) {
  const { setting, commands } = BROWSERS[name];
  const folders = (process.env['PATH'] ?? '').split(delimiter);
  return (
    process.env[setting] ||
    commands.flatMap((command) => folders.map((folder) => join(folder, command))).find(existsSync)
  );
}

/**
 * Playwright's launch options: for the browser from the setting or PATH, else for its own.
 * @param {'chromium' | 'firefox'} name
 */
export function launchOptions(name) {
  const executablePath = installedPath(name);
  if (name === 'chromium') return { executablePath, args: QUIET_CHROMIUM };
  return executablePath ? { executablePath, channel: 'moz-firefox' } : {};
}

/** @param {string} command */
const succeeds = (command) => spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;

/** @param {'chromium' | 'firefox'} name */
function ensure(name) {
  const { setting, playwright, debian } = BROWSERS[name];
  if (installedPath(name) || existsSync(playwright.executablePath())) return;
  if (succeeds(`npx playwright install ${name}`)) return;
  const apt = `${process.getuid?.() === 0 ? '' : 'sudo '}env DEBIAN_FRONTEND=noninteractive apt-get`;
  if (succeeds(`${apt} update && ${apt} install -y --no-install-recommends ${debian}`)) return;
  throw new Error(`No ${name} could be installed. Install one, and put it on PATH or in ${setting}.`);
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  ensure(process.argv[2] === 'firefox' ? 'firefox' : 'chromium');
