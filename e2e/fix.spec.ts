import { compareRun } from '../bench/documents.mjs';
import { exampleText, expect, file, test } from './fixtures.ts';

test('a problem leads to its cell and its source line, and every check is a click away', async ({
  app,
  page,
}) => {
  const scripts = [];
  page.on('request', (request) => scripts.push(request.url()));
  await app.open('faults', 'inconsistent');
  await expect(app.button(/^3 proved/)).toContainText('the rows show 2');
  await app.button('Show all checks').click();
  await expect(page.getByRole('region', { name: 'All checks' }).getByRole('listitem')).toHaveCount(20);

  // The filter hides this row, so going to it must clear the filter.
  await app.search('Results', 'niri');
  await app.button('Show all 5').click();
  await app.button(/was validated at/).click();
  await expect(
    app.row('Results', 'lazygit').locator('[data-problem="check/result-planned"]'),
  ).toBeInViewport();
  expect(scripts.join()).not.toContain('Editor');

  await app.button('Line 220').click();
  await expect(app.editor.locator('.active-line-number')).toHaveText('220');
  await expect(app.editor.getByText('"0.56.0"')).toBeInViewport({ ratio: 1 });
  await expect(app.editor.locator('.squiggly-warning').first()).toBeVisible();
  await app.button('Show in source').click();
  await expect(app.editor.locator('.active-line-number')).toHaveText('218');
  await app.expectAccessible();
});

test('a rejected review is fixed in the editor and saved whole', async ({ app, page }) => {
  await app.open(file(exampleText('review').replace('"rating": 4', '"rating": 9')), 'invalid');
  await expect(app.table('Findings')).toBeVisible();
  await app.button('Line 4').click();
  await expect(app.editor.locator('.active-line-number')).toHaveText('4');
  await page.keyboard.press('Delete');
  await expect(page.getByText('This report is stale')).toBeInViewport();
  await expect(app.header).not.toHaveAttribute('data-verdict');
  await expect(app.table('Findings')).toBeVisible();
  await app.expectAccessible();
  await page.keyboard.type('4');
  await app.expectVerdict('consistent');

  const asksBeforeLeaving = () =>
    page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  expect(await asksBeforeLeaving()).toBe(true);
  expect(String((await app.download(app.button('Save edits'))).bytes)).toBe(exampleText('review'));
  expect(await asksBeforeLeaving()).toBe(false);
});

test('looking at the source changes no byte', async ({ app }) => {
  const bytes = Buffer.from(`\ufeff${exampleText('review').replace('\n', '\r\n')}`, 'utf16le');
  await app.open(file(bytes));
  await app.button('Source').click();
  await app.editor.getByText('tidal-geocoder').click();
  expect((await app.save()).bytes).toEqual(bytes);
});

test('unreadable text names its fault, and Repair is offered, marked and undone', async ({ app, page }) => {
  await app.open(file('{\n  "tool": "t", "rating": 4, "outcome": "success",\n}'), 'unreadable');
  await expect(page.getByRole('region', { name: 'Problems' })).toContainText(
    /trailing comma.*Line 2, column 49/,
  );
  await expect(app.editor).toContainText('"success",');
  await app.expectAccessible();
  await app.button('Repair').click();
  await app.expectVerdict('consistent');
  await expect(page.getByText('This text was repaired')).toBeVisible();
  await expect(app.editor).toContainText(/"success"\s*}/);
  await app.button('Undo repair').click();
  await app.expectVerdict('unreadable');
  await expect(app.editor).toContainText('"success",');
});

test('above 5 MB, a problem deep in a minified file leads to its row and the text around it', async ({
  app,
  page,
}) => {
  const run = compareRun(30_000);
  const row = run.payload.keep.at(-500);
  row.diff = 'odd';
  await app.open(file(JSON.stringify(run)), 'inconsistent');
  await app.button(/has the diff “odd”/).click();
  await expect(app.row('Keep', row.package).locator('[data-problem]')).toBeInViewport();
  await app.button('Line 1').click();
  await expect(page.getByRole('region', { name: 'Lines around line 1' })).toContainText('"diff":"odd"');
  await expect(app.editor).toHaveCount(0);
});
