import { appOn, exampleText, expect, file, test } from './fixtures.ts';

test('the idle start page draws an example out of sight, and keeps nothing of it', async ({ page }) => {
  await page.addInitScript(() =>
    new MutationObserver((records) => {
      const removed = records.flatMap(({ removedNodes }) => [...removedNodes]);
      window.hasDrawnSample ||= removed.some((node) => node.querySelector?.('[data-verdict]'));
    }).observe(document, { subtree: true, childList: true }),
  );
  await page.goto('/');
  await expect.poll(() => page.evaluate(() => window.hasDrawnSample)).toBe(true);
  await expect(page.locator('[data-verdict]')).toHaveCount(0);
  await expect(page).toHaveTitle('Tallyglass');

  const app = appOn(page);
  await app.open(file(exampleText('manifest')));
  await expect(app.header).toContainText('1 of 5 targets failed');
  await expect(page.getByRole('button', { name: /^Close / })).toHaveCount(1);
});
