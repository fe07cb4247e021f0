import { compareRun } from '../bench/documents.mjs';
import { encodeView } from '../src/sharing/view-parameter.ts';
import { example, expect, file, test } from './fixtures.ts';

/** Failed targets whose output has as many lines as `linesOf` says. */
function manifest(count, linesOf) {
  const run = example('manifest');
  const failed = run.payload.targets.find(({ error }) => error);
  run.payload.targets = Array.from({ length: count }, (_, row) => ({
    ...failed,
    package: `app-misc/pkg${row}-x`,
    output: Array.from({ length: linesOf(row) }, (__, line) => `Mirror ${line} failed`).join('\n'),
  }));
  return run;
}

const compare = compareRun(600);
const grouped = { tables: { targets: { group: 'error', open: ['g0'] } } };
const targets = (rows) => rows.map((row) => [String(row), `app-misc/pkg${row}-x`]);
const CASES = {
  'tall rows': [manifest(60, () => 4), 'targets', targets([0, 20, 39, 59])],
  'rows of all heights': [manifest(900, (row) => (row * 7) % 61), 'targets', targets([8, 23, 450, 890])],
  'a group’s rows': [manifest(80, () => 2), 'targets', targets([20, 79]), grouped],
  'short rows': [compare, 'keep', [21, 300].map((row) => [String(row), compare.payload.keep[row].package])],
};

/** Whether the row's name is what a finger would touch there, and so is covered by no header or bar. */
const isUncovered = (row) =>
  row
    .locator('.table-toggle')
    .first()
    .evaluate((toggle) => {
      const { x, y, width, height } = toggle.getBoundingClientRect();
      return toggle.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });

for (const [name, [content, section, rows, view]] of Object.entries(CASES))
  test(`a link to one of ${name} shows it, marked, at 390 and 1280 px`, async ({ app, page }) => {
    test.slow();
    await app.choose(file(content));
    const link = await app.link();
    for (const width of [390, 1280]) {
      await page.setViewportSize({ width, height: 768 });
      for (const [row, text] of rows) {
        // A new query makes the browser load the page anew, which a new fragment alone would not.
        const address = link.replace('#', `?${width}-${row}#`);
        await page.goto(address.replace('&v=1', `&view=${encodeView({ ...view, section, row })}&v=1`));
        const marked = page.locator('[role=row][aria-current=true]');
        await expect(marked.locator('button').first()).toBeFocused();
        await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
        // Rows that are drawn later must not move it.
        await page.waitForTimeout(200);
        await expect(marked).toContainText(text);
        expect([width, row, await isUncovered(marked)]).toEqual([width, row, true]);
      }
    }
  });
