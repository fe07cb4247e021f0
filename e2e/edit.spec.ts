import { mkdirSync, writeFileSync } from 'node:fs';
import { exampleText, expect, file, test } from './fixtures.ts';

const reviews = ['first', 'second', 'third'].map((tool) => ({ tool, rating: 3, outcome: 'success' }));
const tabs = (page) => page.getByRole('navigation', { name: 'Open documents' });

async function typeAtEndOf({ editor, page }, text, ...keys) {
  await editor.getByText(text).click();
  for (const key of ['End', ...keys]) await page.keyboard.press(key);
}

test('a syntax error in one report of an array loses nothing, and Repair mends it', async ({ app, page }) => {
  await app.choose(file(reviews));
  await app.button('Close report.json #1').click();
  await app.button('report.json #2', tabs(page)).click();
  await app.button('Source').click();
  await expect(app.editor.locator('.active-line-number')).toHaveText('7');
  await typeAtEndOf(app, '"second"', 'Backspace');
  await expect(page.getByText('A comma or “}” is missing')).toBeInViewport();
  await expect(app.editor.locator('.squiggly-error')).toBeVisible();
  await expect(tabs(page).getByRole('listitem')).toHaveText([/2/, /#2/, /#3/]);
  await app.button('Repair').click();
  await app.expectVerdict('consistent');
  await expect(app.header).toContainText('second rated 3');
});

test('Undo outlasts a visit to another document, and leads back to the saved text', async ({ app, page }) => {
  await app.open(file(reviews[0], 'a.json'));
  await app.open(file(reviews[1], 'b.json'));
  await app.button('Source').click();
  await typeAtEndOf(app, '"rating"', 'ArrowLeft', '0');
  await app.expectVerdict('invalid');
  await app.button('a.json', tabs(page)).click();
  await expect(app.editor).toContainText('"first"');
  await app.button('b.json', tabs(page)).click();
  await typeAtEndOf(app, '"second"', 'ControlOrMeta+z');
  await app.expectVerdict('consistent');
  await expect(app.button('Save')).toBeVisible();
});

test('Ctrl+Z undoes a Repair, in the editor and outside it', async ({ app, page }) => {
  await app.open(file('{"tool": "t", "rating": 4, "outcome": "success",}'), 'unreadable');
  for (const focused of [app.editor.getByText('"tool"'), page.getByRole('heading', { level: 1 })]) {
    await app.button('Repair').click();
    await app.expectVerdict('consistent');
    await focused.click();
    await page.keyboard.press('ControlOrMeta+z');
    await app.expectVerdict('unreadable');
    await expect(page.getByText('This text was repaired')).toBeHidden();
    await expect(app.editor).toContainText('"success",');
  }
});

test('a file that changes on disk is still saved as it is on screen', async ({ app, page }, {
  outputDir,
}) => {
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(`${outputDir}/r.json`, exampleText('review'));
  await page.locator('input[type=file]').setInputFiles(`${outputDir}/r.json`);
  await app.button('Reveal').click();
  await expect(app.button('Mask')).toBeVisible();
  writeFileSync(`${outputDir}/r.json`, '{}');
  expect(String((await app.save()).bytes)).toBe(exampleText('review'));
});

test(
  'Cancel leaves a report marked as stale, with a way to check it',
  { tag: '@chromium' },
  async ({ app, page }) => {
    await app.open(file(reviews[0]));
    await app.button('Source').click();
    await expect(app.editor).toContainText('"first"');
    // Stands in for a huge file, without a race against the clock.
    await page.workers()[0].evaluate(() => {
      Blob.prototype.arrayBuffer = () => new Promise(() => {});
    });
    await typeAtEndOf(app, '"rating"', 'ArrowLeft', '0');
    await app.button('Cancel').click();
    await expect(page.getByText('This report is stale')).toBeInViewport();
    await expect(app.header).not.toHaveAttribute('data-verdict');
    await app.button('Check it now').click();
    await app.expectVerdict('invalid');
  },
);

test('typing over all of a received text ends its notice', async ({ app, receive }) => {
  await app.open('review');
  const { page, editor, ...recipient } = await receive(await app.link());
  await recipient.button('Source').click();
  await typeAtEndOf({ editor, page }, 'tidal-geocoder', 'ControlOrMeta+a', '7');
  await recipient.expectVerdict('unrecognised');
  await expect(page.getByText('The sender removed fields')).toBeHidden();
});
