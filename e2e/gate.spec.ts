import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { startServer, tallyglass } from '../test/command.ts';
import { junit, vitest } from '../test/everyday-reports.ts';
import { writeFolder } from '../test/sets.ts';
import { expect, file, test } from './fixtures.ts';

const cart = (adds, pays) => junit('Cart', { adds, pays });

test('a failure is accepted on the page, and the saved file lets the command pass', async ({ app, page }) => {
  const cwd = writeFolder({ 'cart.xml': cart('F', 'P') });
  const gate = (...files) =>
    tallyglass(['check', 'cart.xml', ...files, '--fail-on-outcome=failure'], { cwd });
  expect((await gate()).status).toBe(1);
  await app.open(file(cart('F', 'P'), 'cart.xml'));
  await app.button(/Details of/, page.getByRole('table', { name: 'Failed tests' })).click();
  await app.button('Accept as known').click();
  await expect(page.getByLabel('Reason')).toBeFocused();
  await page.keyboard.type('The till is down.');
  await app.expectAccessible();
  await page.keyboard.press('Enter');
  await expect(
    page.getByRole('region', { name: 'What failed' }).getByText('The till is down.'),
  ).toBeInViewport();
  await expect(page.locator('.header-answer').first()).toHaveAttribute('data-tone', 'warn');

  writeFileSync(`${cwd}/known.json`, (await app.download(app.button('Save known failures'))).bytes);
  expect(await gate('known.json')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('The till is down.'),
  });

  // A later run, in which that test passes and another entry has run out.
  const known = JSON.parse(readFileSync(`${cwd}/known.json`, 'utf8'));
  known.failures.push({ name: 'Cart › pays', until: '2020-01-01' });
  writeFileSync(`${cwd}/known.json`, JSON.stringify(known));
  writeFileSync(`${cwd}/cart.xml`, cart('P', 'F'));
  const later = await gate('known.json');
  expect(later.status).toBe(1);
  await page.reload();
  await page
    .locator('input[type=file]')
    .first()
    .setInputFiles([`${cwd}/cart.xml`, `${cwd}/known.json`]);
  for (const words of ['no longer needed', 'ran out on 2020-01-01']) {
    expect(later.stdout).toContain(words);
    await expect(page.getByText(words)).toBeInViewport();
  }
});

test('a served folder is read again on a reload, and offers its news without losing an edit', async ({
  app,
  page,
}) => {
  const cwd = writeFolder({
    'ci/night-1.xml': cart('P', 'P'),
    'ci/night-2.xml': cart('P', 'P'),
    'secret.json': { rows: [{ name: 'S3CRET' }] },
  });
  const { url, stop } = await startServer([`${cwd}/ci`]);
  const heading = page.getByRole('heading', { level: 1 });
  const lookAtPage = () => page.evaluate(() => dispatchEvent(new Event('focus')));
  try {
    await page.goto(url.href);
    await expect(heading).toHaveText('History of 2 runs');
    writeFileSync(`${cwd}/ci/night-3.xml`, cart('P', 'P'));
    await page.reload();
    await expect(heading).toHaveText('History of 3 runs');

    await app.button('night-2.xml').first().click();
    await app.button('Source').click();
    await app.editor.getByText('testsuite').last().click();
    await page.keyboard.press('End');
    await page.keyboard.type('<!-- mine -->');
    writeFileSync(`${cwd}/ci/night-2.xml`, cart('P', 'F'));
    writeFileSync(`${cwd}/ci/night-3.xml`, cart('P', 'F'));
    writeFileSync(`${cwd}/ci/night-4.xml`, cart('F', 'F'));
    rmSync(`${cwd}/ci/night-1.xml`);
    await lookAtPage();
    await expect(
      page.getByText('New on disk: night-4.xml. Changed on disk: night-3.xml. Gone on disk: night-1.xml.'),
    ).toBeInViewport();
    await app.button('Update').click();
    await expect(app.button('Update')).toHaveCount(0);
    await expect(page.getByText('kept as you edited it: night-2.xml')).toBeVisible();
    await expect(app.editor).toContainText('mine');
    await app.button(/History/).click();
    await expect(page.getByText('1 newly failing, 1 still failing')).toBeVisible();

    mkdirSync(`${cwd}/ci/more`);
    symlinkSync(`${cwd}/secret.json`, `${cwd}/ci/more/linked.json`);
    symlinkSync(cwd, `${cwd}/ci/more/up`);
    const served = `${url.origin}/files/${url.hash.replace('#open=', '')}/`;
    const listed = await (await fetch(`${served}inputs`)).json();
    const texts = await Promise.all(listed.map(async ({ number }) => (await fetch(served + number)).text()));
    expect([texts.length, texts.join().includes('S3CRET')]).toEqual([4, false]);
  } finally {
    stop();
  }
});

test(
  'a title heads the HTML file and the printout, which list the hashes',
  { tag: '@chromium' },
  async ({ app, page }) => {
    const folder = writeFolder({});
    await app.open('check');
    await app.button('Export').click();
    await page.getByLabel('Title').pressSequentially('Release 4');
    await page.emulateMedia({ media: 'print' });
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Release 4');
    await expect(page.getByText(/^[\da-f]{64}$/)).toBeVisible();
    await page.emulateMedia({ media: 'screen' });
    await page.keyboard.press('Escape');

    await app.button('Share').click();
    writeFileSync(`${folder}/filed.html`, (await app.download(app.button('Download HTML'))).bytes);
    await page.goto(`file://${folder}/filed.html`);
    await app.expectVerdict('consistent');
    await page.reload();
    await app.expectVerdict('consistent');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Release 4');
    await expect(page.getByText(/^[\da-f]{64}$/)).toBeVisible();
  },
);

test('a file of known failures that is saved into the served folder takes the place of the page’s', async ({
  app,
  page,
}) => {
  const cwd = writeFolder({ 'cart.xml': cart('F', 'P') });
  const { url, stop } = await startServer([cwd]);
  try {
    await page.goto(url.href);
    await page.getByRole('checkbox', { name: 'Select all rows' }).first().click();
    await app.button('Accept as known').click();
    await page.getByLabel('Reason').fill('The till is down.');
    await app.button('Accept 1 failure').click();
    const { name, bytes } = await app.download(app.button('Save known failures'));
    writeFileSync(`${cwd}/${name}`, bytes);
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    await app.button('Update').click();
    await expect(app.button('Update')).toHaveCount(0);
    await expect(app.button(/^Overview/)).toContainText('(2)');
  } finally {
    stop();
  }
});

test('a failure is accepted in its own job only, and a job in which nothing ran is a doubt', async ({
  app,
  page,
}) => {
  const cwd = writeFolder({
    'ci/run-1/linux.xml': cart('P', 'P'),
    'ci/run-1/windows.xml': cart('P', 'P'),
    'ci/run-2/linux.xml': cart('P', 'P'),
    'ci/run-2/windows.xml': cart('F', 'F'),
  });
  const { url, stop } = await startServer([`${cwd}/ci`]);
  try {
    await page.goto(url.href);
    await page.getByRole('table', { name: 'History' }).getByText('junit · windows').click();
    await page.getByRole('table', { name: 'Changes' }).getByRole('checkbox').nth(1).click();
    await app.button('Accept as known').click();
    await expect(page.getByText('Cart › adds (in windows.xml)')).toBeVisible();
    await page.getByLabel('Reason').fill('The till is down.');
    await app.button('Accept 1 failure').click();
    await expect(page.locator('.header-answer').first()).toContainText('1 newly failing, 1 failing as known');
    await expect(page.locator('.header-answer').first()).not.toContainText(/2\s*newly failing/);
    const { bytes } = await app.download(app.button('Save known failures'));
    expect(JSON.parse(bytes).failures).toMatchObject([{ name: 'Cart › adds', in: 'windows.xml' }]);

    await page
      .locator('input[type=file]')
      .first()
      .setInputFiles(file({ tallyglass: 'known-failures@1', failures: [] }, 'newer.json'));
    await expect(app.button('Close known-failures.json')).toHaveCount(0);
    await page
      .locator('input[type=file]')
      .first()
      .setInputFiles(file(vitest({}), 'unit.json'));
    await expect(page.locator('[data-doubt=no-subjects]')).toContainText('No test ran in unit.json');
  } finally {
    stop();
  }
});
