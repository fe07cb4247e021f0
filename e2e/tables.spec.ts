import { expect, test } from './fixtures.ts';

test('a column sorts in Gentoo’s order, both ways, and back to document order', async ({ app }) => {
  await app.open('compare');
  const sort = () => app.button('Remote', app.table('Redundant')).click();
  const first = app.names('Redundant').first();
  await sort();
  await expect(app.names('Redundant')).toHaveText([
    /zoxide/,
    /waybar/,
    /mpv/,
    /kitty/,
    /hyperfine/,
    /fastfetch/,
    /ripgrep/,
  ]);
  await sort();
  await expect(first).toHaveText(/ripgrep/);
  await expect(app.table('Redundant').getByRole('columnheader', { name: 'Remote' })).toHaveAttribute(
    'aria-sort',
    'descending',
  );
  await sort();
  await expect(first).toHaveText(/fastfetch/);
});

test('counts, the filter menu and search narrow a table, and say so', async ({ app, page }) => {
  await app.open('compare');
  await app.button('3 same ebuild').click();
  await expect(app.names('Redundant')).toHaveText([/fastfetch/, /zoxide/, /hyperfine/]);
  await app.button('View of Redundant').click();
  await page.getByRole('checkbox', { name: 'do not delete' }).check();
  await expect(page.getByText('4 of 7 rows match')).toBeVisible();
  await app.expectAccessible();
  await page.keyboard.press('Escape');

  await app.search('Redundant', 'qtsvg');
  await expect(page.getByText('None of 7 rows match')).toBeVisible();
  await app.button('1 match in Keep').click();
  await expect(app.names('Keep')).toHaveText(['dev-qt/qtsvg']);
});

test('a hidden column moves into the row’s details', async ({ app, page }) => {
  await app.open('compare');
  await app.button('View of Redundant').click();
  await page.getByRole('checkbox', { name: 'Diff', exact: true }).uncheck();
  await page.keyboard.press('Escape');
  await expect(app.row('Redundant', 'waybar')).not.toContainText('+6/-1');
  await app.button('Details of gui-apps/waybar').click();
  await expect(app.row('Redundant', 'waybar')).toContainText('Diff +6/-1');
});

test('a KeepGroup opens to its members, and Keep lists its folded rows on request', async ({ app, page }) => {
  await app.open('compare');
  await app.row('KeepGroups', 'mesa').click();
  await expect(app.names('KeepGroups')).toHaveText([
    'qt',
    'llvm',
    'mesa',
    'media-libs/mesa',
    'dev-util/mesa_clc',
  ]);
  await app.expectAccessible();
  await expect(page.getByText('Folded away: 13 rows')).toBeVisible();
  await app.button('List all rows').click();
  await expect(app.names('Keep')).toHaveCount(17);
});

test('by keyboard alone: find the doubtful package and link to it', async ({ app, page, receive }) => {
  const tabTo = async (control) => {
    await expect(control).toBeVisible();
    for (
      let presses = 0;
      presses < 60 && !(await control.evaluate((element) => element === document.activeElement));
      presses++
    )
      await page.keyboard.press('Tab');
    await expect(control).toBeFocused();
    await page.keyboard.press('Enter');
  };
  await tabTo(app.button(/^Overlay comparison/));
  await tabTo(app.button('1 do not delete'));
  await expect(app.names('Redundant')).toHaveCount(1);
  await tabTo(app.button('Details of gui-apps/waybar'));
  await tabTo(app.button('Link to this row'));
  await expect(app.dialog).toBeVisible();
  await expect(app.button('Copy link')).toBeFocused();
  const recipient = await receive(await app.link());
  await expect(recipient.row('Redundant', 'waybar')).toHaveAttribute('aria-current', 'true');
});
