import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { example, exampleText, expect, file, test } from './fixtures.ts';

const textIn = (link) => String(gunzipSync(Buffer.from(/#doc=([\w-]+)/.exec(link)[1], 'base64url')));

test('a link restores the bytes, the name and the view', async ({ app, receive }) => {
  const bytes = Buffer.from(`\ufeff${exampleText('compare')}`, 'utf16le');
  await app.open(file(bytes, 'week 47.json'));
  await app.button('Package', app.table('Keep')).click();
  await app.search('Keep', 'llvm');
  await app.button('3 same ebuild').click();
  await app.button('Details of llvm-core/lld').click();
  await app.button('Link to this row').click();
  await expect(app.dialog).toBeVisible();
  const link = await app.link();
  await expect(app.dialog).toContainText(`${link.length.toLocaleString('en')} characters`);
  await expect(app.dialog).toContainText(
    /Discord.*fits Slack.*fits a GitHub comment.*recipient must paste it/,
  );
  await app.expectAccessible();

  const recipient = await receive(link);
  await expect(recipient.names('Keep')).toHaveText([/clang/, /lld/, /llvm$/, /libcxx/]);
  await expect(recipient.names('Redundant')).toHaveCount(3);
  await expect(recipient.table('Keep').locator('[aria-current=true]')).toContainText('llvm-core/lld');
  await expect(recipient.row('Keep', 'llvm-core/lld')).toBeInViewport();
  expect(await recipient.save()).toEqual({ name: 'week 47.json', bytes });
});

test('a problem can be linked to', async ({ app, page, receive }) => {
  await app.open('faults', 'inconsistent');
  await app.button('Show all 5').click();
  await app
    .button('Link to this problem', page.getByRole('listitem').filter({ hasText: 'The tally says' }))
    .click();
  await expect(app.dialog).toBeVisible();
  const recipient = await receive(await app.link());
  await expect(recipient.page.locator('li[aria-current=true]')).toContainText('The tally says 3 proved');
});

test('a link is copied plain or as Markdown', { tag: '@chromium' }, async ({ app, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const clipboard = expect.poll(() => page.evaluate(() => navigator.clipboard.readText()));
  await app.open('manifest');
  const link = await app.link();
  await app.button('Copy link').click();
  await clipboard.toBe(link);
  await app.button('Copy as Markdown link').click();
  await clipboard.toBe(`[Manifest regeneration: 1 of 5 targets failed](${link})`);
});

test('a failed snapshot step is shared without the backup host, unless the sender opts in', async ({
  app,
  page,
  receive,
}) => {
  await app.open('snapshot');
  await expect(app.row('Steps', 'Connection timed out')).toContainText('vault.example.net');
  const link = await app.link();
  await expect(app.dialog).toContainText(/Left out.*ship and gfs.*verbatim.*No space left/s);
  expect(textIn(link)).not.toContain('vault');
  const download = await app.download(app.button('Download the source'));
  expect([download.name, String(download.bytes)]).toEqual(['snapshot.redacted.json', textIn(link)]);

  await page.getByRole('checkbox', { name: 'Include private fields' }).check();
  await expect.poll(async () => textIn(await app.link())).toBe(exampleText('snapshot'));
  await page.getByRole('checkbox', { name: 'Remove verbatim text' }).check();
  await expect.poll(async () => textIn(await app.link())).not.toContain('No space left');

  const recipient = await receive(link);
  await recipient.expectVerdict('consistent');
  await expect(recipient.page.getByText('The sender removed fields')).toBeVisible();
});

test('the dialog says what is left out and masked, while the page shows the message whole', async ({
  app,
  page,
  receive,
}) => {
  const xml = `<testsuite name="db" owner="ann"><testcase name="connects"><failure message="no postgres://app:hunter2@db"/></testcase></testsuite>`;
  await app.open(file(xml, 'db.xml'));
  await expect(app.header).toContainText('app:hunter2@db');
  const link = await app.link();
  await expect(app.button('Copy link')).toBeFocused();
  await expect(app.dialog).toContainText(/Left out.*Under owner.*Masked.*credentials.*app:\[removed\]@db/s);
  expect(textIn(link)).not.toMatch(/ann|hunter2/);
  await app.expectAccessible();
  await page.getByRole('checkbox', { name: 'Include private fields' }).check();
  await expect.poll(async () => textIn(await app.link())).toBe(xml);

  const recipient = await receive(link);
  await expect(recipient.header).toContainText('app:[removed]@db');
  await expect(recipient.page.getByText('The sender removed fields')).toContainText(
    /credentials.*does not show/,
  );
});

test('the HTML file is the first choice where the link is long', async ({ app }) => {
  await app.open(file({ noise: randomBytes(9000).toString('base64') }), 'unrecognised');
  expect((await app.link()).length).toBeGreaterThan(9000);
  await expect(app.button('Download HTML')).toBeFocused();
  await expect(app.dialog.locator('.is-primary')).toHaveText(['Download HTML']);
});

test('unreadable text is shared only after an opt-in, and a long document only as a file', async ({
  app,
  page,
}) => {
  await app.open(file('{"account": "x",'), 'unreadable');
  await app.button('Share').click();
  await expect(app.button('Download the source')).toBeDisabled();
  await expect(page.getByRole('textbox', { name: 'Permalink' })).toHaveCount(0);
  await page.getByRole('checkbox', { name: 'Include the text as it is' }).check();
  expect(textIn(await app.link())).toBe('{"account": "x",');
  await app.button('Close').click();

  const long = file({ noise: randomBytes(900_000).toString('base64') }, 'long.json');
  await app.open(long, 'unrecognised');
  await app.button('Share').click();
  await expect(app.dialog).toContainText('too long for a link');
  expect((await app.download(app.button('Download the source'))).bytes.equals(long.buffer)).toBe(true);
});

test('Back and Forward work, and the fragment goes when its document is replaced or edited', async ({
  app,
  receive,
}) => {
  await app.open('review');
  const link = await app.link();
  const { page, header, editor, ...recipient } = await receive(link);
  await recipient.expectVerdict('consistent');
  await recipient.open('manifest');
  await expect(page).toHaveURL('/');
  await page.evaluate(() => history.back());
  await expect(header).toHaveAttribute('data-kind', 'review');
  await expect(page).toHaveURL(link);
  await page.evaluate(() => history.forward());
  await expect(header).toHaveAttribute('data-kind', 'run');
  await page.evaluate(() => history.back());
  await expect(header).toHaveAttribute('data-kind', 'review');

  await recipient.button('Source').click();
  await editor.getByText('tidal-geocoder').click();
  await page.keyboard.type('x');
  await expect(page).toHaveURL('/');
  const stored = await page.evaluate(async () =>
    JSON.stringify([history.state, localStorage, sessionStorage, document.cookie, document.title]),
  );
  expect(stored).not.toMatch(/tidal|review|manifest/);
});

test('a link made on another address opens when pasted, and a bad one says what is wrong', async ({
  app,
  page,
}) => {
  await app.open('review');
  const link = (await app.link()).replace(/^[^#]*/, 'https://elsewhere.example/app/');
  await page.keyboard.press('Escape');
  await app.open('manifest');
  const faults = {
    'cut short': link.slice(0, 200),
    damaged: link.replace(/(doc=.{30}).{8}/, '$1AAAAAAAA'),
    'newer version': link.replace(/1$/, '2'),
  };
  for (const [fault, text] of Object.entries(faults)) {
    await app.paste(text);
    await expect(page.getByRole('alert')).toContainText(fault);
  }
  await app.paste(link);
  await expect(app.header).toHaveAttribute('data-kind', 'review');
});

// These links must open in every later release. Add to them, and never change one.
for (const { name, fragment, shows } of JSON.parse(
  readFileSync(new URL('../test/fixtures/links.json', import.meta.url), 'utf8'),
)) {
  test(`a stored link still opens: ${name}`, async ({ receive }) => {
    const { page } = await receive(`/#${fragment}`);
    for (const [selector, text] of Object.entries(shows))
      await expect(page.locator(selector)).toContainText(text);
  });
}

test('CSV follows the view, and Markdown leaves private fields out even when they are revealed', async ({
  app,
}) => {
  const observed = [
    { metric: '=1+1', value: -0.5 },
    { metric: 'other', value: 1 },
    { metric: '=2', value: -7 },
  ];
  await app.open(file({ ...example('review'), title: '<b>|</b>', observed }));
  await app.button('Reveal').click();
  await app.search('Observed metrics', '=');
  await app.button('Value', app.table('Observed metrics')).click();
  const csv = await app.download(app.button('Download Observed metrics as CSV'));
  expect([csv.name, String(csv.bytes)]).toEqual([
    'report-observed.csv',
    "\ufeffMetric,Value,Unit,Samples\r\n'=2,-7,,\r\n'=1+1,-0.5,,\r\n",
  ]);

  await app.button('Export').click();
  const markdown = String((await app.download(app.button('Download Markdown'))).bytes);
  expect(markdown).toMatch(/^## &lt;b&gt;\\\|&lt;\/b&gt;\n.*\| other \|/s);
  expect(markdown).not.toContain('invoice');
});

test(
  'a printout has no private value, and says where it leaves rows out',
  { tag: '@chromium' },
  async ({ app, page }) => {
    await app.open('snapshot');
    await app.button('2 failed').click();
    await page.emulateMedia({ media: 'print' });
    await expect(page.getByRole('article')).toContainText(/No space left.*5 rows are left out/s);
    expect(await page.locator('body').innerText()).not.toContain('vault');
  },
);

test('the dialog shows a long verbatim error to its end', async ({ app }) => {
  const run = example('manifest');
  run.payload.targets[3].error = `${'fetch failed, '.repeat(30)}at mirror.example.net`;
  await app.open(file(run));
  await app.link();
  await expect(app.dialog.getByText('at mirror.example.net')).toBeInViewport({ ratio: 1 });
});

test('a refused clipboard is reported inside the dialog', async ({ app, page }) => {
  await app.open('review');
  await app.link();
  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException('denied', 'NotAllowedError'));
  });
  await app.button('Copy link').click();
  await expect(app.dialog.getByRole('alert')).toContainText('clipboard');
});

test('a link that cannot be made says so', { tag: '@chromium' }, async ({ app, page }) => {
  await app.open('review');
  await page.workers()[0].evaluate(() => delete self.CompressionStream);
  await app.button('Share').click();
  await expect(page.getByRole('alert')).toBeInViewport();
  await expect(app.dialog).toBeHidden();
});

test('a pasted link survives a reload, and Back returns to its row', async ({ app, page }) => {
  await app.open('compare');
  await app.button('List all rows').click();
  await app.button('Details of llvm-core/lld').click();
  await app.button('Link to this row').click();
  await expect(app.dialog).toBeVisible();
  const link = await app.link();
  await page.reload();
  await expect(app.button(/^Tool review/)).toBeVisible();
  await app.paste(`See (\`${link.replaceAll('&', '&amp;')}\`), please.`);
  const row = app.row('Keep', 'llvm-core/lld');
  await expect(row).toBeInViewport();
  await page.reload();
  await expect(row).toBeInViewport();
  await app.open('review');
  await page.evaluate(() => history.back());
  await expect(row).toBeInViewport();
});
