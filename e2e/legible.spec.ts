import { compareRun } from '../bench/documents.mjs';
import { example, expect, file, test } from './fixtures.ts';
import { illegibleTexts } from './legibility.ts';

test('the check itself notices a clipped name', async ({ app, page }) => {
  await app.open('manifest');
  await app
    .names('Targets')
    .first()
    .evaluate((cell) => Object.assign(cell.style, { height: '9px', overflow: 'hidden' }));
  expect(await illegibleTexts(page)).toEqual([expect.stringMatching(/^clipped: /)]);
});

test('the first screen names what failed and why, and leads to its row', async ({ app, page }) => {
  await app.open('manifest');
  await expect(app.header).toHaveAttribute('data-outcome', 'failure');
  const failure = app.button(/^gui-wm\/niri/, page.getByRole('region', { name: 'What failed' }));
  await expect(failure).toContainText(example('manifest').payload.targets[3].error);
  await expect(failure).toBeInViewport({ ratio: 1 });
  await failure.click();
  await expect(app.row('Targets', 'gui-wm/niri')).toHaveAttribute('aria-current', 'true');
});

test('long names that differ at the end read apart, in cells and in tabs, and show whole on focus', async ({
  app,
  page,
}) => {
  const stem = 'dev-libs/a-name-that-goes-on'.repeat(5);
  const run = example('manifest');
  for (const [index, target] of run.payload.targets.entries()) target.package = `${stem}-${index}x`;
  const night = (day) => file(run, `nightly-manifest-regeneration-of-the-whole-overlay-${day}.json`);
  await app.choose(night('monday'));
  await app.choose(night('friday'));
  const seen = (names) =>
    names.evaluateAll((all) =>
      all.map((name) =>
        [...name.querySelectorAll('.text-elided')].reduce(
          (text, gap) => text.replace(gap.textContent, '…'),
          name.textContent,
        ),
      ),
    );
  const tabs = page.getByRole('navigation', { name: 'Open documents' }).getByTitle(/^nightly-/);
  await expect(tabs).toHaveCount(2);
  expect((await seen(tabs)).join()).toMatch(/….*mon.*,.*….*fri/);
  await app.untilDrawn();
  expect((await seen(app.names('Targets'))).join()).toMatch(/….*0x,.*….*1x,.*….*2x/);

  const gapWidth = async () =>
    (await app.names('Targets').locator('.text-elided > span').first().boundingBox())?.width ?? 0;
  expect(await gapWidth()).toBeLessThan(2);
  await app.table('Targets').focus();
  await page.keyboard.press('Home');
  await expect.poll(gapWidth).toBeGreaterThan(100);
});

test('a long table draws few rows, and its last is reached by scrolling and by keyboard', async ({
  app,
  page,
}) => {
  // Most of the time goes to the check of accessibility, on a page of several long tables.
  test.slow();
  const run = compareRun(20_000);
  const names = run.payload.keep.map((row) => row.package);
  await app.open(file(run));
  await app.button('List all rows').click();
  const table = app.table('Keep');
  await expect(table).toHaveAttribute('aria-rowcount', String(names.length + 1));
  expect(await table.getByRole('row').count()).toBeLessThan(60);

  await table.evaluate((element) => {
    element.scrollIntoView({ block: 'end' });
    element.scrollTop = element.scrollHeight;
  });
  await expect(app.row('Keep', names.at(-1))).toBeInViewport();
  await table.focus();
  for (const [key, name] of [
    ['Home', names[0]],
    ['PageDown', names[10]],
    ['End', names.at(-1)],
    ['ArrowUp', names.at(-2)],
  ]) {
    await page.keyboard.press(key);
    await expect(app.button(`Details of ${name}`)).toBeFocused();
    await expect(app.button(`Details of ${name}`)).toBeInViewport();
  }
  await app.expectAccessible();
});

test('the last of 1,200,000 rows is reached by scrolling', async ({ app }) => {
  test.slow();
  await app.open(
    file(JSON.stringify({ list: Array.from({ length: 1_200_000 }, (_, row) => row) })),
    'unrecognised',
  );
  await app.table('list').evaluate((table) => {
    table.scrollIntoView({ block: 'end' });
    table.scrollTop = table.scrollHeight;
  });
  await expect(app.row('list', '1199999')).toBeInViewport();
});

test('a group that is opened at the end of a long table stays in sight, with the focus', async ({ app }) => {
  const run = compareRun(900);
  await app.open(file(run));
  const table = app.table('KeepGroups');
  await app
    .button(/^Members of/, table)
    .first()
    .click();
  await app.untilDrawn();
  await table.evaluate((element) => (element.scrollTop = element.scrollHeight));
  const last = app.button(`Members of ${run.payload.keep_groups.at(-1).label}`, table).last();
  await expect(table.locator(`[aria-rowindex="${await table.getAttribute('aria-rowcount')}"]`)).toBeVisible();
  await last.click();
  await app.untilDrawn();
  const focused = table.locator('button:focus');
  await expect(focused).toHaveAttribute('aria-expanded', 'true');
  await expect(focused).toBeInViewport();
});
