import { validateRun, zipOf } from '../test/sets.ts';
import { expect, file, test } from './fixtures.ts';

const nameOf = (day) => `validate-2026-10-${String(day).padStart(2, '0')}T03-00-00Z.json`;
const runOf = (day) => validateRun({ a: 'P', b: 'F' }, `1.${day}`);
const month = () =>
  zipOf(Object.fromEntries(Array.from({ length: 28 }, (_, day) => [nameOf(day + 1), runOf(day + 1)])));

test.use({ viewport: { width: 390, height: 800 } });

test('a run that is added comes into sight, under its date', async ({ app, page }) => {
  await app.choose(file(month(), 'ci.zip'));
  const grid = page.getByRole('grid');
  const head = (day) => grid.getByRole('columnheader', { name: nameOf(day) });
  await grid.scrollIntoViewIfNeeded();
  await grid.focus();
  await page.keyboard.press('Home');
  await expect(head(1)).toBeInViewport();

  await app.choose(file(zipOf({ [nameOf(29)]: runOf(29) }), 'later.zip'));
  await expect(grid).toHaveAttribute('aria-colcount', '30');
  await grid.scrollIntoViewIfNeeded();
  await expect(head(29)).toBeInViewport({ ratio: 0.9 });
  await expect(head(29)).toHaveText('2026-10-29');
});

test('on a phone, a run that is opened from the grid says which night it is', async ({ app, page }) => {
  await app.choose(file(month(), 'ci.zip'));
  await page
    .getByRole('grid')
    .getByTitle(`FAILED in ${nameOf(27)}`)
    .click();
  await expect(app.header).toContainText(nameOf(27));
  const tabs = page.getByRole('navigation', { name: 'Open documents' });
  await expect(tabs.getByText('2026-10-27', { exact: true })).toBeInViewport({ ratio: 1 });
});
