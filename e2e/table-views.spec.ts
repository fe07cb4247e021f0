import { encodeView } from '../src/sharing/view-parameter.ts';
import { expect, file, test } from './fixtures.ts';

/** Thirteen files. Each breaks `no-var`, and the first three break `eqeqeq` too. */
const results = Array.from({ length: 16 }, (_, row) => ({
  ruleId: row < 13 ? 'no-var' : 'eqeqeq',
  level: 'warning',
  message: { text: `Finding ${row}` },
  locations: [
    { physicalLocation: { artifactLocation: { uri: `f${row % 13}.js` }, region: { startLine: row + 1 } } },
  ],
}));
const scan = file(
  { version: '2.1.0', runs: [{ tool: { driver: { name: 'lint' } }, results }] },
  'scan.sarif',
);

test('counts combine, show as chips that can be removed, and reach the recipient of a link', async ({
  app,
  page,
  receive,
}) => {
  await app.open(scan);
  await app.button('13 no-var').click();
  await app.button('2 f1.js').click();
  await expect(app.names('Findings')).toHaveText(['f1.js:2']);
  await app.button('and 7 more files').click();
  await page.getByRole('searchbox', { name: 'Find in File' }).pressSequentially('12');
  await page.getByRole('checkbox', { name: 'f12.js' }).check();
  await expect(app.names('Findings')).toHaveText(['f1.js:2', 'f12.js:13']);
  await app.expectAccessible();
  await page.keyboard.press('Escape');

  const recipient = await receive(await app.link());
  await recipient.button('Rule: no-var Remove').click();
  await expect(recipient.names('Findings')).toHaveText(['f1.js:2', 'f12.js:13', 'f1.js:15']);
  await expect(recipient.table('Findings')).toBeFocused();
  await expect(recipient.button('Undo my choice')).toHaveCount(0);
  await recipient.groupBy('Findings', 'File');
  await expect(recipient.names('Findings')).toHaveText(['f1.js 2 rows', 'f12.js 1 row']);
  await expect(recipient.page.getByText('2 groups by File')).toBeVisible();
});

test('a Shift-click beside a checkbox selects rows, and no text', async ({ app, page }) => {
  await app.open('compare');
  await app.row('Redundant', 'zoxide').getByRole('checkbox').check();
  const box = await app.row('Redundant', 'waybar').getByRole('checkbox').boundingBox();
  await page.keyboard.down('Shift');
  await page.mouse.click(box.x - 3, box.y + 7);
  await expect(page.getByText('3 rows selected')).toBeVisible();
  await app.names('Redundant').last().click();
  await page.keyboard.up('Shift');
  await expect(page.getByText('6 rows selected')).toBeVisible();
  expect(await page.evaluate(() => String(getSelection()))).toBe('');
});

test('a status column is widened in a table that has no room to spare', async ({ app }) => {
  await app.open('compare');
  const header = app.table('Redundant').getByRole('columnheader', { name: 'Status' });
  const getWidth = async () => (await header.boundingBox()).width;
  const fitted = await getWidth();
  for (let presses = 0; presses < 4; presses++) await app.button('Status', header).press('Shift+ArrowRight');
  await expect.poll(getWidth).toBeCloseTo(fitted + 96, -1);
});

/** Rows whose details have as many lines as `countLines` says. */
const buildRows = (length, countLines) => ({
  rows: Array.from({ length }, (_, row) => ({
    name: `row-${row}`,
    message: Array.from({ length: countLines(row) }, (__, line) => `This is line ${line}`).join('\n'),
  })),
});

for (const length of [3, 60])
  test(`at 360 px, the keys scroll through a tall row of ${length} before they leave it`, async ({
    app,
    page,
  }) => {
    await page.setViewportSize({ width: 360, height: 640 });
    await app.choose(file(buildRows(length, (row) => (row === 1 ? 80 : 5))));
    await app.button('Details of row-1').press('Enter');
    const row = page.locator('.table-body-row.is-open');
    await expect(row).toContainText('line 79');
    const getTop = async () => (await row.boundingBox()).y;
    const top = await getTop();
    await page.keyboard.press('PageDown');
    await expect.poll(getTop).toBeLessThan(top - 200);
    await expect(app.button('Details of row-1')).toBeFocused();
    await expect(app.button('Link to this row', row)).not.toBeInViewport();
    await expect(async () => {
      await page.keyboard.press('ArrowDown');
      await expect(app.button('Details of row-2')).toBeFocused({ timeout: 50 });
    }).toPass({ intervals: [0] });
    await expect(app.button('Link to this row', row)).toBeInViewport();
  });

test('at 360 px, a link to a row that only just fits shows its name', async ({ app, page }) => {
  await app.choose(file(buildRows(60, (row) => (row === 30 ? 17 : 5))));
  const link = await app.link();
  const view = encodeView({ section: 'list:/rows', row: '30' });
  // The table is 72% as high as the window, so one of these heights leaves the row only a few pixels to spare.
  for (const height of [600, 630, 660, 690, 720, 750]) {
    await page.goto('about:blank');
    await page.setViewportSize({ width: 360, height });
    await page.goto(link.replace('&v=1', `&view=${view}&v=1`));
    const toggle = app.button('Details of row-30');
    await expect(toggle).toBeFocused();
    await app.untilDrawn();
    const isUncovered = (button) => {
      const { x, y } = button.getBoundingClientRect();
      return button.contains(document.elementFromPoint(x + 12, y + 4));
    };
    expect([height, await toggle.evaluate(isUncovered)]).toEqual([height, true]);
  }
});
