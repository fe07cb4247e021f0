import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { launchOptions } from '../tools/browser.mjs';

const MODULES = fileURLToPath(new URL('../node_modules', import.meta.url));

/** Each failure leaves its page at a width of its own, by which a test can tell whose screenshot it sees. */
const SPEC = `import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from '@playwright/test';

const shop = (total, colour, more = '') => \`
  <body style="font: 20px sans-serif; margin: 24px"><h1>Checkout</h1><p>Total: <b>\${total}</b></p>
  <button style="font: inherit; padding: 8px 24px; border: 0; color: white; background: \${colour}" \${more}>Pay</button>\`;

test('checkout looks right', async ({ page }, info) => {
  await page.setContent(shop('€42.00', 'green'));
  const baseline = info.snapshotPath('checkout.png');
  mkdirSync(dirname(baseline), { recursive: true });
  writeFileSync(baseline, await page.screenshot());
  await page.setContent(shop('€24.00', 'crimson'));
  await info.attach('cart', { body: 'items=2 API_KEY=hunter2hunter2', contentType: 'text/plain' });
  await info.attach('logo', { body: '<svg xmlns="http://www.w3.org/2000/svg" onload="console.error(1)"/>', contentType: 'image/svg+xml' });
  expect(await page.screenshot()).toMatchSnapshot('checkout.png');
});

test('can pay', async ({ page }) => {
  await page.setViewportSize({ width: 500, height: 240 });
  await page.setContent(shop('€42.00', 'grey', 'disabled'));
  await page.getByRole('button', { name: 'Pay' }).click({ timeout: 500 });
});

test.describe(() => {
  test.describe.configure({ retries: 1 });
  test('shows the total', async ({ page }, { retry }) => {
    await page.setViewportSize({ width: 520, height: 240 });
    await page.setContent(shop(retry ? '€42.00' : 'Loading…', 'green'));
    expect(await page.locator('b').textContent()).toBe('€42.00');
  });
});
`;

/** Runs Playwright in a new folder, on a visual failure, a timeout and a flaky test. The report is `e2e.json`. */
export function runShopProject(folder, reporters = []) {
  const config = {
    workers: 1,
    reporter: [['json', { outputFile: 'e2e.json' }], ...reporters],
    use: {
      launchOptions: launchOptions('chromium'),
      viewport: { width: 480, height: 240 },
      screenshot: 'only-on-failure',
      trace: 'retain-on-failure',
    },
  };
  mkdirSync(folder, { recursive: true });
  symlinkSync(MODULES, `${folder}/node_modules`, 'junction');
  writeFileSync(`${folder}/playwright.config.mjs`, `export default ${JSON.stringify(config)};`);
  writeFileSync(`${folder}/shop.spec.mjs`, SPEC);
  // The settings of the Playwright that runs this one must not reach it.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(PW_|TEST_)/.test(name)));
  return spawnSync(process.execPath, [`${MODULES}/@playwright/test/cli.js`, 'test'], {
    cwd: folder,
    env,
    encoding: 'utf8',
  });
}
