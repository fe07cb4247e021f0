import { defineConfig } from '@playwright/test';
import { launchOptions } from './tools/browser.mjs';

const PORT = Number(process.env['TALLYGLASS_TEST_PORT'] ?? 4748);

/** A test's page lives for about a second, too short to repay eager compiling. The benchmark runs without these flags. */
const SHORT_LIVED_PAGES =
  '--js-flags=--max-lazy --no-turbofan --no-enable-lazy-source-positions --min-semi-space-size=16';

export default defineConfig({
  testDir: 'e2e',
  fullyParallel: true,
  forbidOnly: Boolean(process.env['CI']),
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  reporter: 'dot',
  use: { baseURL: `http://127.0.0.1:${PORT}`, viewport: { width: 1366, height: 900 } },
  webServer: { command: `node dist-cli/tallyglass.js --port ${PORT} --no-open`, port: PORT },
  projects: [
    // Only the tests of offline use let the service worker fetch the whole app.
    {
      name: 'chromium',
      use: {
        browserName: 'chromium',
        launchOptions: launchOptions('chromium', [SHORT_LIVED_PAGES]),
        serviceWorkers: 'block',
      },
    },
    {
      name: 'firefox',
      grepInvert: /@chromium/,
      use: { browserName: 'firefox', launchOptions: launchOptions('firefox') },
    },
  ],
});
