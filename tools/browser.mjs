// Finds a browser for the tests and the benchmark. Run as a command, it installs one if there is none.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { chromium, firefox } from 'playwright-core';
import { findOnPath, installWithApt } from './programs.mjs';

const BROWSERS = {
  chromium: {
    setting: 'TALLYGLASS_CHROMIUM',
    // The headless shell opens a page in far less time than the whole browser.
    commands: [
      'chromium-headless-shell',
      'chromium',
      'chromium-browser',
      'google-chrome',
      'google-chrome-stable',
    ],
    playwright: chromium,
    debian: 'chromium-headless-shell',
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
function findBrowser(name) {
  const { setting, commands } = BROWSERS[name];
  return process.env[setting] || commands.map(findOnPath).find(Boolean);
}

/**
 * The options that launch the browser from the setting or from PATH, or else Playwright's own browser.
 * @param {'chromium' | 'firefox'} name
 * @param {string[]} chromiumFlags
 */
export function launchOptions(name, chromiumFlags = []) {
  const executablePath = findBrowser(name);
  if (name === 'chromium') return { executablePath, args: [...QUIET_CHROMIUM, ...chromiumFlags] };
  return executablePath ? { executablePath, channel: 'moz-firefox' } : {};
}

/** @param {'chromium' | 'firefox'} name */
function installBrowser(name) {
  const { setting, playwright, debian } = BROWSERS[name];
  const isInstalled = () => findBrowser(name) || existsSync(playwright.executablePath());
  if (isInstalled() || installWithApt([debian])) return;
  spawnSync(`npx playwright install ${name}`, { shell: true, stdio: 'inherit' });
  if (isInstalled()) return;
  console.error(
    `Install ${name} (on Debian: apt-get install ${debian}), and put it on PATH or in ${setting}.`,
  );
  process.exitCode = 1;
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  installBrowser(process.argv[2] === 'firefox' ? 'firefox' : 'chromium');
