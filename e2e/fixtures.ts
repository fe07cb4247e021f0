import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';

export { expect };

export const exampleText = (name) =>
  readFileSync(new URL(`../public/examples/${name}.json`, import.meta.url), 'utf8');
export const example = (name) => JSON.parse(exampleText(name));

/** A file for the file input: text and bytes as they are, anything else as indented JSON. */
export function file(content, name = 'report.json') {
  const isRaw = typeof content === 'string' || content instanceof Uint8Array;
  return {
    name,
    mimeType: 'application/octet-stream',
    buffer: Buffer.from(isRaw ? content : JSON.stringify(content, null, 2)),
  };
}
export const exampleFile = (name) => file(exampleText(name), `${name}.json`);

/** A page loads this once, which is quicker than the builder's larger source for each check. */
const AXE_SOURCE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

const DOWNLOADS = fileURLToPath(new URL(`../test-results/downloads-${process.pid}`, import.meta.url));

/** Firefox saves a Blob without telling the driver, so its folder is watched. */
async function downloadToFolder(control) {
  rmSync(DOWNLOADS, { recursive: true, force: true });
  mkdirSync(DOWNLOADS, { recursive: true });
  await control.click();
  const isWhole = (name) =>
    !name.endsWith('.part') && statSync(`${DOWNLOADS}/${name}`, { throwIfNoEntry: false })?.size > 0;
  await expect.poll(() => readdirSync(DOWNLOADS).map(isWhole)).toEqual([true]);
  const [name] = readdirSync(DOWNLOADS);
  return { name, bytes: readFileSync(`${DOWNLOADS}/${name}`) };
}

/** The app as a user sees it. */
export function appOn(page) {
  const table = (name) => page.getByRole('table', { name, exact: true });
  const button = (name, within = page) =>
    within.getByRole('button', { name, exact: typeof name === 'string' });
  const isFirefox = page.context().browser().browserType().name() === 'firefox';
  const app = {
    page,
    table,
    button,
    header: page.locator('main header'),
    dialog: page.getByRole('dialog'),
    editor: page.locator('.monaco-editor'),
    row: (name, text) => table(name).getByRole('row').filter({ hasText: text }),
    names: (name) => table(name).locator('.table-cell.is-first'),
    // Key by key, since React does not notice how the Firefox driver fills a box.
    search: (name, text) =>
      page.getByRole('searchbox', { name: `Search ${name}`, exact: true }).pressSequentially(text),
    choose: (...files) => page.locator('input[type=file]').setInputFiles(files),
    expectVerdict: (verdict) => expect(app.header).toHaveAttribute('data-verdict', verdict),

    async untilDrawn() {
      await expect(app.header).toBeVisible();
      await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
    },

    async open(chosen, verdict = 'consistent') {
      const given = typeof chosen === 'string' ? exampleFile(chosen) : chosen;
      await app.choose(given);
      await expect(
        page.getByRole('navigation', { name: 'Open documents' }).locator('[aria-current=page]'),
      ).toContainText(given.name);
      await app.expectVerdict(verdict);
    },

    /** Firefox empties the data of a ClipboardEvent made by a script, so the event is given its data by hand. */
    paste: (text, target = page.locator('body')) =>
      target.evaluate((element, pasted) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', pasted);
        element.dispatchEvent(
          Object.assign(new Event('paste', { bubbles: true, cancelable: true }), { clipboardData }),
        );
      }, text),

    async link() {
      if (!(await app.dialog.isVisible())) await button('Share').click();
      const box = page.getByRole('textbox', { name: 'Permalink' });
      await expect(box).toHaveValue(/#doc=/);
      return box.inputValue();
    },

    async download(control) {
      if (isFirefox) return downloadToFolder(control);
      const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
      return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
    },

    async groupBy(name, column) {
      await button(`View of ${name}`).click();
      await page.getByLabel('Group by').selectOption({ label: column });
      await page.keyboard.press('Escape');
    },

    async save() {
      if (!(await button('Save').isVisible())) await button('Source').click();
      return app.download(button('Save'));
    },

    /** Checks accessibility, in Chromium alone: the markup is the same, and axe takes many times as long through Firefox's driver. */
    async expectAccessible() {
      if (isFirefox) return;
      // A button that happens to be half under the top bar would count as too small.
      const top = await page.evaluate(() => [scrollY, scrollTo(0, 0)][0]);
      const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : AXE_SOURCE;
      const { violations } = await new AxeBuilder({ page, axeSource })
        // The app has no frames, and the details of checks that passed take most of the time.
        .setLegacyMode()
        .options({ resultTypes: ['violations'], rules: { 'target-size': { enabled: true } } })
        .analyze();
      await page.evaluate((y) => scrollTo(0, y), top);
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join('\n')}`)).toEqual(
        [],
      );
    },
  };
  return app;
}

/** Every test fails on a console error, an uncaught error, or a request to another origin. */
export const test = base.extend({
  launchOptions: [
    ({ launchOptions }, use) => use({ ...launchOptions, downloadsPath: DOWNLOADS }),
    { scope: 'worker' },
  ],

  async context({ context }, use) {
    const faults = [];
    // A connection that is refused or cut off is that of a server which the test has stopped.
    const isFault = (message) =>
      message.type() === 'error' && !/net::ERR_(CONNECTION_|SOCKET_|EMPTY_RESPONSE)/.test(message.text());
    context.on('console', (message) => isFault(message) && faults.push(message.text()));
    context.on('weberror', (error) => faults.push(error.error().stack));
    context.on(
      'request',
      (request) =>
        /^(blob:)?http:\/\/127\.0\.0\.1:|^(data|blob|file):/.test(request.url()) ||
        faults.push(request.url()),
    );
    await use(context);
    expect(faults).toEqual([]);
  },

  async app({ page }, use) {
    await page.goto('/');
    await use(appOn(page));
  },

  /** Opens a link in a page of its own, as its recipient would. */
  async receive({ context }, use) {
    await use(async (link) => {
      const page = await context.newPage();
      await page.goto(link);
      return appOn(page);
    });
  },
});
