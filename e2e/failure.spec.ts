import { playwright } from '../test/everyday-reports.ts';
import { expect, file, test } from './fixtures.ts';
import { illegibleTexts } from './legibility.ts';

const EVERY_COLOUR = [2, 7, 30, 31, 32, 33, 34, 35, 36, 37, 41, 42, 90, 93, 97, '38;5;231']
  .map((code) => `\x1b[${code}mcolour\x1b[0m`)
  .join(' ');
const MESSAGE = `Error: wrong total

- Expected
+ Received

-   "total": 119,
+   "total": 120,

  4 |   const cart = await fillCart(page, { items: ['tea', 'milk', 'sugar'], country: 'DE' });
> 5 |   expect(cart).toEqual(expected);
    |                ^
    at /ci/shop/cart.spec.js:5:16
    at runTest (/ci/shop/node_modules/runner/test.js:1:2)
    at runSuite (/ci/shop/node_modules/runner/suite.js:3:4)`;

const report = playwright();
report.stats = { flaky: 1 };
Object.assign(report.suites[0].specs[0].tests[0], {
  status: 'flaky',
  results: [
    {
      status: 'failed',
      duration: 40,
      errors: [{ message: MESSAGE }],
      stdout: [{ text: `got 503 with API_KEY=ZZ12345678\n${EVERY_COLOUR}` }],
      steps: [
        { title: 'fill the cart', duration: 9 },
        { title: 'compare the totals', error: {} },
      ],
    },
    { status: 'passed', duration: 30, stdout: [{ text: 'got 200' }] },
  ],
});

async function openFailure(app) {
  await app.open(file(report));
  await app.button(/^Details of/, app.table('Flaky tests')).click();
  await expect(app.button('Copy as text')).toBeVisible();
  return app.row('Flaky tests', 'pays');
}

test('each attempt has its own error and output, and the frames of libraries are folded', async ({ app }) => {
  const row = await openFailure(app);
  await expect(row.locator('.is-marked')).toContainText(['119', '120', 'toEqual']);
  await expect(row).toContainText('got 503');
  await expect(row).not.toContainText(/got 200|runSuite/);
  await app.button('2 lines from libraries').click();
  // A click in the text must not close the row.
  await row.getByText('runSuite').click();

  await app.button(/^Attempt 2 passed/).click();
  await expect(row).toContainText('got 200');
  await expect(row).not.toContainText(/got 503|wrong total/);
});

test('a search shows the attempt and the folded frame that it found', async ({ app }) => {
  await app.open(file(report));
  await app.button(/^Details of/, app.table('All tests')).click();
  await app.button('View of All tests').click();
  await app.search('All tests', 'runSuite');
  await expect(app.table('All tests').locator('.terminal mark')).toHaveText(['runSuite']);
  await app.page.getByRole('searchbox', { name: 'Search All tests' }).clear();
  await app.search('All tests', '200');
  await expect(app.table('All tests').locator('.terminal mark')).toHaveText(['200']);
});

for (const colorScheme of ['light', 'dark'] as const)
  test(`an open failure is legible in the ${colorScheme} theme, at 1280 and 360 px`, async ({
    app,
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await openFailure(app);
    await app.expectAccessible();
    expect(await illegibleTexts(page)).toEqual([]);
    await page.setViewportSize({ width: 360, height: 740 });
    expect(await illegibleTexts(page)).toEqual([]);
  });

test(
  'the copy of a failure has every attempt and no credential',
  { tag: '@chromium' },
  async ({ app, page, context }) => {
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    await openFailure(app);
    await app.button('Copy as text').click();
    await expect
      .poll(() => page.evaluate(() => navigator.clipboard.readText()))
      .toMatch(
        /^cart\.spec\.js › pays\nat cart\.spec\.js:5\n[^]*runSuite[^]*API_KEY=\[removed\][^]*got 200$/,
      );
  },
);

test('a command’s output keeps its colours', async ({ app }) => {
  await app.open('manifest');
  await app.button('Details of gui-wm/niri').click();
  await expect(app.row('Targets', 'gui-wm/niri').locator('[data-colour=red]')).toHaveText('!!!');
});
