import { expect, test } from './fixtures.ts';

const PHONE = { width: 360, height: 700 };

async function press(control) {
  await control.focus();
  await control.press('Enter');
}

test('on a phone, the source pane takes the focus and gives it back, and no message is squeezed', async ({
  app,
  page,
}) => {
  await page.setViewportSize(PHONE);
  await press(app.button(/^Your own kind/));
  const message = page.locator('.problems-statement').first();
  expect((await message.boundingBox()).width).toBeGreaterThan(250);

  await press(app.button('Edit the schema'));
  await expect(page.getByRole('heading', { name: 'Source', exact: true })).toBeFocused();
  await expect(app.button('Close the editor pane')).toBeInViewport({ ratio: 1 });
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await page.keyboard.press('Escape');
  await expect(app.button('Edit the schema')).toBeFocused();
  await expect(app.button('Edit the schema')).toBeInViewport();

  await press(app.button('Open'));
  await press(app.button(/^Paste, type/));
  await expect(page.getByRole('textbox', { name: /paste or type/ })).toBeFocused();
});

test('a menu opens where there is room and closes behind the focus, and an accepted failure asks to be saved', async ({
  app,
  page,
}) => {
  await page.setViewportSize(PHONE);
  await app.open('test-run');
  const menu = page.locator(':popover-open');
  await app
    .button('View of All tests')
    .evaluate((button) => scrollBy(0, button.getBoundingClientRect().top - 560));
  await press(app.button('View of All tests'));
  await expect.poll(async () => (await menu.boundingBox()).height).toBeGreaterThan(300);
  await expect(menu).toBeInViewport({ ratio: 1 });
  await page.keyboard.press('Shift+Tab');
  await expect(menu).toHaveCount(0);

  await press(app.button(/^Details of .*half a cent/).first());
  await press(app.button('Accept as known'));
  await page.getByLabel('Reason').pressSequentially('Rounding');
  await page.getByText('Link (optional)').click();
  await page.keyboard.press('Enter');
  await expect(page.getByText('Accepted. To keep that')).toBeInViewport();
  await press(app.button('Save known failures'));
  await expect(page.getByText('not saved yet')).toHaveCount(0);
  // Firefox's list of downloads takes the window's focus, so this asks the page alone.
  await expect.poll(() => page.evaluate(() => document.activeElement.tagName)).toBe('H1');
});

test('the page follows the keys in a grid, which counts the runs that are out of sight', async ({
  app,
  page,
}) => {
  await page.setViewportSize(PHONE);
  await press(app.button(/^Fourteen nights/));
  const grid = page.getByRole('grid');
  await grid.evaluate((element) => element.focus({ preventScroll: true }));
  await page.keyboard.press('PageDown');
  await expect(grid.locator('[role=gridcell][id]')).toBeInViewport({ ratio: 0.9 });
  await expect(page.getByText(/\d earlier runs/)).toBeVisible();
});
