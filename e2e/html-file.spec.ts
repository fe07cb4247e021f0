import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';
import { COMMAND } from '../test/command.ts';
import { nights, repositories, writeFolder } from '../test/sets.ts';
import { appOn, example, exampleText, expect, file, test } from './fixtures.ts';

const cwd = writeFolder({ ...nights(), ...repositories(), 'faults.json': exampleText('faults') });

function written(path) {
  const output = `${cwd}/${path.replace(/\W/g, '-')}.html`;
  execFileSync(process.execPath, [COMMAND, 'html', path, '--output', output], {
    cwd,
    env: {},
    stdio: 'ignore',
  });
  return pathToFileURL(output).href;
}

/** Opens a file with the network off. Anything that it then asks for, other than itself, fails the test. */
async function fromDisk(page, address) {
  await page.context().setOffline(true);
  const requests = [];
  page.on(
    'request',
    (request) => /^(blob|data):|\.html(#|$)/.test(request.url()) || requests.push(request.url()),
  );
  await page.goto(address);
  const app = appOn(page);
  await app.untilDrawn();
  expect(requests).toEqual([]);
  return app;
}

async function expectLicences(page) {
  await page.getByText('Licences', { exact: true }).click();
  await expect(page.getByText('Permission is hereby granted')).toBeVisible();
}

test('the site links to its licences', async ({ app, context }) => {
  await app.open('check');
  const opened = context.waitForEvent('page');
  await app.page.getByRole('link', { name: 'Licences' }).click();
  await expect((await opened).locator('body')).toContainText('SIL OPEN FONT LICENSE');
  // A text file cannot name its icon, so the browser asks for this one.
  await expect(await context.request.get('/favicon.ico')).toBeOK();
});

test('one report opens from disk, with its problems, source, search and exports', async ({ page }) => {
  const app = await fromDisk(page, written('faults.json'));
  await app.expectVerdict('inconsistent');
  await expect(app.header.getByText('gui-wm/niri').first()).toBeInViewport();
  await expect(page.locator('input[type=file]')).toHaveCount(0);
  await app.expectAccessible();
  await page
    .getByRole('button', { name: /^Line \d+/ })
    .first()
    .click();
  await expect(page.locator('.source-line')).toBeInViewport();
  await app.search('Results', 'niri');
  await expect(app.names('Results')).toHaveText([/niri/]);
  expect(String((await app.download(app.button('Download Results as CSV'))).bytes)).toContain('gui-wm/niri');
});

test('a reload keeps the reader’s search, and a link that is cut in its view says so', async ({ page }) => {
  const app = await fromDisk(page, written('faults.json'));
  await app.search('Results', 'niri');
  await page.reload();
  await expect(app.names('Results')).toHaveText([/niri/]);
  await page.goto(page.url().slice(0, -20));
  await expect(page.getByRole('alert')).toContainText('cut short');
});

test('a report and its receipt are hashed and checked in the file', async ({ page }) => {
  const app = await fromDisk(page, written('repositories/billing'));
  await expect(app.header).toHaveAttribute('data-outcome', 'failure');
  await expect(app.header).toContainText('19 checks passed');
});

test('a set has its history, overview and comparison, and Back and reload keep the place', async ({
  page,
}) => {
  const app = await fromDisk(page, written('nights'));
  await expect(app.header).toContainText('1 newly failing');
  await app.button('app/broke', app.table('Changes')).click();
  await app.button('Compare').click();
  await app.button('night-11/validate.json', page.locator(':popover-open')).click();
  await expect(app.row('New failures', 'app/broke')).toContainText('does not apply');
  await page.reload();
  await expect(app.header).toContainText('night-11/validate.json → night-12/validate.json');
  await app.button(/^Overview/).click();
  await expect(app.header).toContainText('12 documents');
  await page.evaluate(() => history.back());
  await expect(app.table('New failures')).toBeVisible();
  await page.evaluate(() => history.go(-2));
  await expect(app.header).toContainText('History of 12 runs');
});

test('a row has a short link, which opens on that row', async ({ page, receive }) => {
  const app = await fromDisk(page, written('nights'));
  await app.button('app/oldest', app.table('Changes')).click();
  await app.button('Link to this row').click();
  const link = await page.getByRole('textbox', { name: 'Permalink' }).inputValue();
  expect(link).toMatch(/nights\.html#document=12&view=[\w-]{1,160}&v=1$/);
  const recipient = await receive(link);
  await expect(recipient.page.locator('.table-body-row[aria-current=true]')).toContainText('app/oldest');
  await expect(recipient.page.locator('.table-body-row[aria-current=true]')).toBeInViewport();
});

test('the app exports the view on screen, a file exports itself, and the app opens that again', async ({
  app,
  context,
}) => {
  await app.open(
    file({
      ...example('review'),
      observed: ['calls', 'errors', 'retries'].map((metric) => ({ metric, value: 1 })),
    }),
  );
  await app.search('Observed metrics', 'calls');
  const exported = async (from, name) => {
    await from.button('Export').click();
    await from.button('HTML').click();
    return writeFileSync(`${cwd}/${name}`, (await from.download(from.button('Download HTML'))).bytes);
  };
  await exported(app, 'first.html');
  await expect(app.dialog).toContainText(/Left out.*The account/);
  const first = appOn(await context.newPage());
  await first.page.goto(pathToFileURL(`${cwd}/first.html`).href);
  await expect(first.page.getByRole('searchbox', { name: 'Search Observed metrics' })).toHaveValue('calls');
  await expect(first.page.getByText('The sender removed fields')).toBeVisible();

  await first.button('Export').click();
  const { bytes } = await first.download(first.button('HTML'));
  writeFileSync(`${cwd}/second.html`, bytes);
  await first.page.goto(pathToFileURL(`${cwd}/second.html`).href);
  await first.expectVerdict('consistent');
  await expectLicences(first.page);

  await app.button('Close', app.dialog).click();
  await app.choose(file(bytes, 'second.html'));
  await expect(app.page.getByText('The sender removed fields')).toBeVisible();
});

test('on localhost the Share dialog offers the file', async ({ app }) => {
  await app.open('check');
  await app.link();
  expect((await app.download(app.button('Download HTML'))).name).toBe('check.html');
});

test('with scripts off it shows what failed and the problems', { tag: '@chromium' }, async ({ browser }) => {
  const page = await browser.newPage({ javaScriptEnabled: false, offline: true });
  await page.goto(written('faults.json'));
  await expect(page.getByRole('listitem').filter({ hasText: 'no longer applies' })).toBeInViewport();
  await expect(page.getByRole('listitem').filter({ hasText: 'check/tally' })).toBeInViewport();
  await expectLicences(page);
  await page.close();
});

test('a host may block its scripts and styles, or let them run', async ({ browser }) => {
  const html = readFileSync(new URL(written('nights')));
  const server = createServer(({ url }, response) => {
    if (url === '/blocked')
      response.setHeader('Content-Security-Policy', "default-src 'none'; style-src 'self'");
    response.setHeader('Content-Type', 'text/html').end(html);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/blocked`);
  await expect(page.getByRole('listitem').filter({ hasText: 'newly failing' })).toBeInViewport();
  await page.goto(`http://127.0.0.1:${server.address().port}/allowed`);
  await expect(appOn(page).row('Changes', 'app/broke')).toBeVisible();
  await page.close();
  server.close();
});
