import { rmSync } from 'node:fs';
import { nights, repositories, reviews, validateRun, writeFolder, zipOf } from '../test/sets.ts';
import { expect, file, test } from './fixtures.ts';
import { illegibleTexts } from './legibility.ts';

const cellAt = (page, row, column) =>
  page.getByRole('grid').locator(`[aria-rowindex="${row + 1}"] > [aria-colindex="${column + 1}"]`);

test('the example set opens to its history in one click, and reads at both widths', async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await app.button(/^Fourteen nights/).click();
  await expect(app.header).toContainText('2 newly failing, 1 fixed, 2 still failing; 1 unstable');
  await app.untilDrawn();
  await expect(app.row('Changes', 'app-misc/yazi')).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole('img', { name: /^Over 14 runs: failed from 0 to 4/ })).toBeVisible();
  expect(await illegibleTexts(page)).toEqual([]);
  await app.expectAccessible();
  await page.setViewportSize({ width: 360, height: 740 });
  await app.untilDrawn();
  expect(await illegibleTexts(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
});

test('a cell of the grid opens its row, which shows its recent history, and a link opens the history', async ({
  app,
  page,
  receive,
}) => {
  await app.choose(file(zipOf({ ...nights(), 'notes.txt': 'hello' }), 'ci.zip'));
  await expect(app.header).toContainText('Passed over 1 text file without a report');
  const recipient = await receive(await app.link());
  await expect(recipient.row('Changes', 'app/oldest')).toContainText('night-3/validate.json');
  await recipient.page.close();
  await app.button('Close').click();

  await cellAt(page, 2, 5).click();
  const row = app.row('Ebuilds', 'app/oldest');
  await expect(row).toHaveAttribute('aria-current', 'true');
  await expect(row).toContainText('failed 3 runs in a row');
  await page.evaluate(() => history.back());
  await app.button('Reverse order').click();
  await expect(app.header).toContainText(
    'oldest run is night-12/validate.json, and the newest is night-1/validate.json',
  );
  await app.button('Close all').click();
  await expect(app.button('Choose files')).toBeVisible();
});

test('a large grid draws few cells, starts at the newest run, and reaches every corner', async ({
  app,
  page,
}) => {
  const stories = Object.fromEntries(
    Array.from({ length: 80 }, (_, index) => [`p${index}`, 'P'.repeat(150)]),
  );
  await app.choose(file(zipOf(nights(stories)), 'ci.zip'));
  const grid = page.getByRole('grid');
  await grid.scrollIntoViewIfNeeded();
  await expect(cellAt(page, 1, 150)).toBeInViewport();
  expect(await grid.getByRole('gridcell').count()).toBeLessThan(2500);
  await grid.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await expect(cellAt(page, 80, 1)).toBeInViewport();
  await expect(grid.getByRole('rowheader', { name: 'app/p79' })).toBeInViewport();

  await grid.focus();
  for (const key of ['Home', 'ArrowRight', 'ArrowDown']) await page.keyboard.press(key);
  await expect(cellAt(page, 2, 2)).toBeInViewport();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('navigation', { name: 'Open documents' })).toContainText('night-2/');
  await expect(app.table('Ebuilds').locator('[aria-current=true]')).toContainText('app/p1');
});

for (const way of ['chosen', 'dropped']) {
  test(
    `a ${way} folder keeps its paths, and one search opens a row inside it`,
    { tag: '@chromium' },
    async ({ app, page }) => {
      const folder = writeFolder({ ...repositories(), 'repositories/.git/index.json': '{' });
      if (way === 'chosen') {
        const [chooser] = await Promise.all([
          page.waitForEvent('filechooser'),
          app.button('Choose a folder').click(),
        ]);
        await chooser.setFiles(`${folder}/repositories`);
      } else {
        const devtools = await page.context().newCDPSession(page);
        const data = { items: [], files: [`${folder}/repositories`], dragOperationsMask: 1 };
        for (const type of ['dragEnter', 'dragOver', 'drop'])
          await devtools.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
      }
      await expect(app.names('Verifications')).toHaveText([/^billing\//, /^search\//, /^shop\//]);
      rmSync(folder, { recursive: true });
      await expect(app.header).toContainText('Passed over 1 hidden folder');
      await expect(cellAt(page, 1, 1)).toHaveText('✗ fail');

      await app.search('all documents', 'regressed');
      await app
        .button(/^Eval outcomes/, page.locator('[data-section=search]'))
        .last()
        .click();
      await expect(app.table('Eval outcomes').locator('[aria-current=true]')).toContainText(
        'prompts regressed',
      );
    },
  );
}

test('a table groups by a column, and a rule opens its documents', async ({ app, page }) => {
  await app.choose(file(reviews()['reviews.jsonl'], 'reviews.jsonl'));
  await app.groupBy('Reviews', 'Tool');
  await expect(app.names('Reviews')).toHaveText(['maps 3 rows', 'mail 2 rows']);
  await expect(app.row('Reviews', 'maps')).toContainText('4.33');
  await app.button('Members of mail').click();
  await expect(app.names('Reviews')).toHaveText([/^maps/, /^mail/, /#2/, /#4/]);
  await app.button('Members of schema').click();
  await app.untilDrawn();
  expect(await illegibleTexts(page)).toEqual([]);
  await app.expectAccessible();
  await app.button('reviews.jsonl #3', app.table('Problems by rule')).click();
  await expect(page.locator('li[aria-current=true]')).toContainText('summary is not a key');
});

test('a doubt is amber and in sight, also on a phone, and Runs overrules the grouping', async ({
  app,
  page,
}) => {
  const [first, second] = [validateRun({ a: 'P' }), validateRun({ b: 'P' })];
  const files = { '1/shard-1.json': first, '1/shard-2.json': second, '2/shard-1.json': first };
  await page.setViewportSize({ width: 360, height: 740 });
  await app.choose(file(zipOf(files), 'ci.zip'));
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('History of 2 runs');
  const doubt = app.header.locator('[data-doubt=missing-part] [data-tone=warn]').first();
  await expect(doubt).toContainText('shard-2.json');
  await expect(doubt).toBeInViewport({ ratio: 1 });
  await app.untilDrawn();
  expect(await illegibleTexts(page)).toEqual([]);
  await app.expectAccessible();

  await app.button('Runs').click();
  await page.getByRole('radio', { name: 'Each file' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('History of 3 runs');
  await expect(page.getByRole('radio', { name: 'Each file' })).toBeChecked();
});

test('paths that read in two ways offer both patterns, and a pattern can be typed', async ({
  app,
  page,
  receive,
}) => {
  const [passing, failing] = [validateRun({ a: 'P' }), validateRun({ a: 'F' })];
  const files = {
    '411/20.json': passing,
    '411/22.json': passing,
    '412/20.json': failing,
    '412/22.json': passing,
  };
  await app.choose(file(zipOf(files), 'ci.zip'));
  await expect(app.header.locator('[data-doubt=layout]')).toBeInViewport({ ratio: 1 });
  const offers = page.getByRole('group', { name: 'Layouts that could apply' }).getByRole('button');
  await expect(offers).toHaveText(['Use {run}/{job}.json', 'Use {job}/{run}.json']);
  await app.untilDrawn();
  expect(await illegibleTexts(page)).toEqual([]);
  await offers.first().click();
  await expect(app.header).toContainText('1 newly failing');
  await expect(app.header.locator('[data-doubt]')).toHaveCount(0);
  const recipient = await receive(await app.link());
  await expect(recipient.header).toContainText('1 newly failing');

  await page.bringToFront();
  await page.keyboard.press('Escape');
  await app.button('Runs').first().click();
  const pattern = page.getByRole('textbox', { name: /pattern/ });
  await pattern.press('ControlOrMeta+a');
  await pattern.pressSequentially('{job}.json');
  await pattern.press('Enter');
  await expect(page.getByText('a pattern that has {run} once')).toBeVisible();
  await app.expectAccessible();
  await pattern.press('ControlOrMeta+a');
  await pattern.pressSequentially('build-{run}/');
  await pattern.press('Enter');
  await expect(app.header.locator('[data-doubt=layout]')).toContainText('does not fit');
});
