import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync, zipSync } from 'fflate';
import { startServer } from '../test/command.ts';
import { expect, file, test } from './fixtures.ts';
import { runShopProject } from './shop-project.ts';

// The tests share one run of the real Playwright, which needs Chromium.
test.describe.configure({ mode: 'default' });
let folder;

test.beforeAll(() => {
  test.setTimeout(180_000);
  folder = mkdtempSync(join(tmpdir(), 'tallyglass-'));
  const { status, stderr } = runShopProject(`${folder}/shop`);
  expect(status, stderr).toBe(1);
  // Only what CI would upload is kept, so the stated paths lead nowhere.
  for (const name of ['e2e.json', 'test-results'])
    cpSync(`${folder}/shop/${name}`, `${folder}/run/${name}`, { recursive: true });
  rmSync(`${folder}/shop`, { recursive: true });
});
test.afterAll(() => rmSync(folder, { recursive: true }));

function zipRun() {
  const paths = readdirSync(`${folder}/run`, { recursive: true }).filter((path) =>
    statSync(`${folder}/run/${path}`).isFile(),
  );
  return zipSync(Object.fromEntries(paths.map((path) => [path, readFileSync(`${folder}/run/${path}`)])));
}

/** Opens a test's row, unless it is open, and gives the row. Another row's quoted source may have the title too. */
async function openTest({ page }, title) {
  const name = new RegExp(`^Details of .*${title}$`);
  const row = page
    .getByRole('row')
    .filter({ has: page.getByRole('button', { name }) })
    .first();
  const toggle = row.getByRole('button', { name });
  if ((await toggle.getAttribute('aria-expanded')) === 'false') await toggle.click();
  return row;
}

const expectImage = (row, name, width) =>
  expect(row.getByRole('img', { name, exact: true })).toHaveJSProperty('naturalWidth', width);

async function expectFailures(app) {
  const flaky = await openTest(app, 'shows the total');
  await expect(flaky).toContainText('Received: "Loading…"');
  await expectImage(flaky, 'screenshot', 520);

  const timeout = await openTest(app, 'can pay');
  await expect(timeout).toContainText('element is not enabled');
  await expectImage(timeout, 'screenshot', 500);
  await timeout.getByText('error-context').click();
  await expect(timeout).toContainText('button "Pay" [disabled]');

  const visual = await openTest(app, 'checkout looks right');
  await expect(visual).toContainText(/\d+ pixels .* are different/);
  const sources = new Set();
  for (const name of ['checkout-expected.png', 'checkout-actual.png', 'checkout-diff.png']) {
    await expectImage(visual, name, 480);
    sources.add(await visual.getByRole('img', { name }).getAttribute('src'));
  }
  expect(sources.size).toBe(3);
  await expect(visual).toContainText(/Expected.*Actual.*Diff.*pixels/);
  await visual.getByRole('slider').press('End');
  await visual.getByRole('slider').press('ArrowLeft');
  await expect(visual.getByRole('slider')).toHaveValue('99');
  for (const name of ['cart', 'logo']) await visual.locator('summary', { hasText: name }).click();
  await expect(visual.locator('pre', { hasText: '<svg xmlns' })).toBeVisible();
  return visual;
}

test('a dropped zip shows each failure’s images and cause, and so does its HTML file @chromium', async ({
  app,
  receive,
}) => {
  await app.choose(file(zipRun(), 'results.zip'));
  await expect(app.header).toContainText(
    "waiting for getByRole('button', { name: 'Pay' }) · element is not enabled",
  );
  const visual = await expectFailures(app);
  await app.expectAccessible();
  const trace = await app.download(app.button('Save trace', visual));
  expect(Object.keys(unzipSync(trace.bytes))).toContain('test.trace');
  await expect(visual).toContainText(`npx playwright show-trace ${trace.name}`);

  const link = await app.link();
  await expect(app.dialog).toContainText('Includes 6 images and 5 text attachments');
  const { bytes } = await app.download(app.button('Download HTML'));
  writeFileSync(`${folder}/report.html`, bytes);
  const inFile = await expectFailures(await receive(pathToFileURL(`${folder}/report.html`).href));
  await expect(inFile).toContainText('items=2 API_KEY=[removed]');
  await expect(inFile).toContainText('The sender left out trace.');

  const recipient = await receive(link);
  await expect(await openTest(recipient, 'can pay')).toContainText('The sender left out screenshot');
  await recipient.page.goto('/');
  await recipient.choose(file(bytes, 'report.html'));
  await expectImage(await openTest(recipient, 'can pay'), 'screenshot', 500);
});

test('a report alone names the folder to add, and adding it shows the images @chromium', async ({ app }) => {
  await app.choose(file(readFileSync(`${folder}/run/e2e.json`), 'e2e.json'));
  const row = await openTest(app, 'can pay');
  await expect(row).toContainText('Add the folder “test-results” to see screenshot');
  const [chooser] = await Promise.all([
    app.page.waitForEvent('filechooser'),
    app.button('Add folder', row).click(),
  ]);
  await chooser.setFiles(`${folder}/run/test-results`);
  await expectImage(row, 'screenshot', 500);
});

test('a served folder shows its images, and exports them @chromium', async ({ receive }) => {
  const { url, stop } = await startServer([`${folder}/run`]);
  try {
    const app = await receive(url.href);
    await expectImage(await openTest(app, 'can pay'), 'screenshot', 500);
    await app.link();
    const { bytes } = await app.download(app.button('Download HTML'));
    expect(bytes.toString()).toContain('type="text/plain">iVBORw0KGgo');
  } finally {
    stop();
  }
});
