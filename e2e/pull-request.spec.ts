import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { startServer } from '../test/command.ts';
import { validateRun, writeFolder } from '../test/sets.ts';
import { expect, test } from './fixtures.ts';

test('the example of a pull request leads with what it broke, and folds what was failing', async ({
  app,
  page,
}) => {
  await page.getByRole('button', { name: /^Pull request/ }).click();
  await expect(app.header).toContainText('2 newly failing, 1 fixed, 2 still failing; 2 tests added');
  await expect(app.table('New failures').getByText('src/cart.js:5')).toBeInViewport();
  await expect(app.table('New failures').getByText('expected 5490 to be 5000')).toBeInViewport();
  await app.expectAccessible();
  await expect(page.getByText('reads a decimal comma')).toBeHidden();
  await app.button('List all rows').click();
  await expect(app.table('Failing already').getByText('reads a decimal comma')).toBeVisible();
  await app.button('Fold away').click();
  await app.button(/^Failing already/, page.getByRole('navigation', { name: 'Sections' })).click();
  await expect(app.table('Failing already').getByText('reads a decimal comma')).toBeInViewport();
  await app.table('New failures').getByText('ships free from 50 euros').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Vitest run');
});

test('a served folder names a new night by its date, and says when it is gone or its server has stopped', async ({
  page,
}) => {
  const night = JSON.stringify(validateRun({ a: 'P' }));
  const cwd = writeFolder({ 'served/2026-12-01/check.json': night, 'served/2026-12-02/check.json': night });
  const { url, stop } = await startServer([`${cwd}/served`]);
  const lookAtPage = () => page.evaluate(() => dispatchEvent(new Event('focus')));
  try {
    await page.goto(url.href);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('History of 2 runs');
    mkdirSync(`${cwd}/served/2026-12-03`);
    writeFileSync(`${cwd}/served/2026-12-03/check.json`, night);
    await lookAtPage();
    await expect(page.getByText('New on disk: 2026-12-03/check.json.')).toBeVisible();
    rmSync(`${cwd}/served`, { recursive: true });
    await lookAtPage();
    await expect(
      page.getByText(/^Gone on disk: 2026-12-01\/check.json and 2026-12-02\/check.json.$/),
    ).toBeVisible();
  } finally {
    stop();
  }
  await expect(async () => {
    await lookAtPage();
    await expect(page.getByText('The tallyglass command has stopped')).toBeVisible({ timeout: 500 });
  }).toPass();
});
