import { readWith } from '../test/programs.ts';
import { example, expect, file, test } from './fixtures.ts';

const widthOf = async (locator) => (await locator.boundingBox()).width;

test('a column is resized by mouse and by keyboard, and fitted again', async ({ app, page }) => {
  await app.open('compare');
  const header = app.table('Redundant').getByRole('columnheader', { name: 'Package' });
  const fitted = await widthOf(header);
  const handle = header.getByRole('separator');
  const { x, y } = await handle.boundingBox();
  await page.mouse.move(x + 3, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + 83, y + 10, { steps: 3 });
  await page.mouse.up();
  await expect.poll(() => widthOf(header)).toBeCloseTo(fitted + 80, -1);
  await app.button('Package', header).press('Shift+ArrowLeft');
  await expect.poll(() => widthOf(header)).toBeCloseTo(fitted + 56, -1);
  // Firefox's driver makes two single clicks of a double one.
  await handle.dispatchEvent('dblclick');
  await expect.poll(() => widthOf(header)).toBeCloseTo(fitted, 0);
});

test(
  'copy gives the rows on screen, or the selected ones',
  { tag: '@chromium' },
  async ({ app, page, context }) => {
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    const clipboard = expect.poll(() => page.evaluate(() => navigator.clipboard.readText()));
    const copy = async (choice, menu = 'Copy') => {
      await app.button(menu).click();
      await app.button(choice).click();
    };
    await app.open('compare');
    await app.button('3 same ebuild').click();
    await copy('Package as a list', 'View of Redundant');
    await clipboard.toBe('app-misc/fastfetch\napp-shells/zoxide\ndev-util/hyperfine');

    await app.button('Clear filter').click();
    await app.row('Redundant', 'zoxide').getByRole('checkbox').check();
    await app
      .row('Redundant', 'waybar')
      .getByRole('checkbox')
      .click({ modifiers: ['Shift'] });
    await expect(page.getByText('3 rows selected')).toBeVisible();
    await copy('As Markdown');
    await clipboard.toMatch(/^\| Package .*\n.*\n.*zoxide.*\n.*hyperfine.*\n.*waybar.*$/);
    await copy('As cells for a spreadsheet');
    await clipboard.toMatch(/^Package\tEvidence\t.*\napp-shells\/zoxide\tsame ebuild\t0\.9\.8\t/);
  },
);

test('search marks what it found, and search and sort reach into groups', async ({ app }) => {
  await app.open('compare');
  await app.button('Members of llvm').click();
  const header = app.table('KeepGroups').getByRole('columnheader').first().getByRole('button');
  await header.click();
  await header.click();
  await expect(app.names('KeepGroups')).toHaveText(['qt', 'mesa', 'llvm', /libcxx/, /llvm$/, /lld/, /clang/]);
  await app.search('KeepGroups', 'svg');
  await expect(app.names('KeepGroups')).toHaveText(['qt', 'dev-qt/qtsvg']);
  await expect(app.names('KeepGroups').locator('mark')).toHaveText(['svg']);
});

test('the focus is never lost to the body', async ({ app, page }) => {
  await app.open('faults', 'inconsistent');
  await app.button('View of Results').click();
  await page.getByRole('checkbox', { name: 'Version', exact: true }).focus();
  await page.keyboard.press('Escape');
  await expect(app.button('View of Results')).toBeFocused();
  await app.button('Show all 5').press('Enter');
  await expect(page.getByRole('region', { name: 'Problems' }).locator(':focus')).toHaveCount(1);

  await app.open('bundle');
  await app.button('Private: reveal').first().press('Enter');
  await expect(app.button('Mask')).toBeVisible();
  await expect(page.locator('main :focus')).toHaveCount(1);

  await app.open('review');
  await app.button(/^Overview/).click();
  await app.button('Details of faults.json', app.table('Documents')).click();
  await app.button('Close this document').press('Enter');
  await expect(app.names('Documents')).toHaveCount(2);
  await expect(app.table('Documents')).toBeFocused();
});

test('a filter that lists only some words says so', async ({ app, page }) => {
  const run = example('compare');
  run.payload.redundant = Array.from({ length: 60 }, (_, row) => ({
    ...run.payload.redundant[0],
    package: `a/p${row}`,
    status: `word-${row}`,
  }));
  await app.choose(file(run));
  await app.button('View of Redundant').click();
  await expect(page.getByText('The 50 commonest of 60 values')).toBeVisible();
});

test('a double click on an example opens it once', async ({ app, page }) => {
  // Firefox's driver does not count its clicks, so the two are made here.
  await app.button(/^Tool review/).evaluate((button) => {
    for (const detail of [1, 2]) button.dispatchEvent(new MouseEvent('click', { bubbles: true, detail }));
  });
  await app.open('manifest');
  await expect(page.getByRole('navigation', { name: 'Open documents' })).toContainText('(2)');
});

test('a short table keeps its tools in a menu', async ({ app, page }) => {
  await app.open('compare');
  await expect(page.getByRole('searchbox', { name: 'Search Needs rebase' })).toHaveCount(0);
  await app.button('View of Needs rebase').click();
  const { name } = await app.download(app.button('Download Needs rebase as CSV'));
  expect(name).toBe('compare-needs_rebase.csv');
});

test('a search for private text exports its row, redacted, under the file’s whole name', async ({ app }) => {
  await app.open(file(example('snapshot'), 'run-2026.10.01.json'));
  await app.search('Steps', 'timed out');
  await expect(app.names('Steps')).toHaveCount(1);
  const { name, bytes } = await app.download(app.button('Download Steps as CSV'));
  expect(name).toBe('run-2026.10.01-steps.csv');
  expect(String(bytes).trim().split('\r\n').slice(1)).toEqual([
    expect.stringMatching(/\/home,ship,.*\[removed\]/),
  ]);
});

test(
  'a printed PDF has whole words, and says what the view leaves out',
  { tag: '@chromium' },
  async ({ app, page }) => {
    const printedWords = async () => {
      await page.emulateMedia({ media: 'print' });
      await expect(page.getByRole('article')).toBeVisible();
      const text = readWith('pdftotext', ['-layout', 'FILE', '-'], 'a.pdf', await page.pdf({ format: 'A4' }));
      await page.emulateMedia({ media: 'screen' });
      return text.split(/\s+/);
    };
    const report = example('verification');
    report.claims[0] = {
      ...report.claims[0],
      status: 'mismatch',
      expected: 'e'.repeat(64),
      actual: 'f'.repeat(64),
    };
    await app.choose(file({ ...report, result: 'mismatch' }));
    await app.button('View of Claims').click();
    await page.getByRole('checkbox', { name: 'Input' }).uncheck();
    await expect
      .poll(printedWords)
      .toEqual(expect.arrayContaining(['Status', 'mismatch', 'verified', 'not-checked', 'Hidden:']));

    await app.open('check');
    await app.open('faults', 'inconsistent');
    await app.button('Compare').click();
    await app.button('check.json', page.locator('.menu')).click();
    await expect(app.table('Row changes')).toBeVisible();
    expect(await printedWords()).toEqual(expect.arrayContaining(['Change', 'changed', 'dev-util/lazygit']));
  },
);

test('the first screen of a report has at most 18 controls outside its tables and navigation', async ({
  app,
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 768 });
  await app.open('compare');
  await app.untilDrawn();
  const names = await page.locator('button, input, select, a').evaluateAll((controls) =>
    controls.flatMap((control) => {
      const { top, bottom, height } = control.getBoundingClientRect();
      const isCounted =
        height > 1 && bottom > 0 && top < innerHeight && !control.closest('nav, [role=table], .tally');
      return isCounted ? (control.ariaLabel ?? control.textContent.trim()) : [];
    }),
  );
  // The counts of the two tallies are seven more, or as many as the report has.
  expect(names.slice(0, names.indexOf('Download Redundant as CSV') + 1)).toHaveLength(11);
});

test(
  'a selection and the widths outlast a sort, a search, groups, another tab and an edit',
  { tag: '@chromium' },
  async ({ app, page, context }) => {
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    const copied = async () => {
      await page.evaluate(() => navigator.clipboard.writeText(''));
      await app.button('Copy').click();
      await app.button('Package as a list').click();
      await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).not.toBe('');
      return (await page.evaluate(() => navigator.clipboard.readText())).split('\n').toSorted();
    };
    await app.open('compare');
    const header = app.table('Redundant').getByRole('columnheader', { name: 'Package' });
    await app.button('Package', header).press('Shift+ArrowRight');
    const width = await widthOf(header);
    await app.row('Redundant', 'fastfetch').getByRole('checkbox').focus();
    for (const key of ['Space', 'ArrowDown']) await page.keyboard.press(key);
    await expect(app.row('Redundant', 'zoxide').getByRole('checkbox')).toBeFocused();
    await page.keyboard.press('Space');
    const names = ['app-misc/fastfetch', 'app-shells/zoxide'];

    await app.button('Remote', app.table('Redundant')).click();
    await app.groupBy('Redundant', 'Status');
    expect(await copied()).toEqual(names);
    await app.search('Redundant', 'zox');
    await expect(page.getByText('2 rows selected, 1 of them not shown')).toBeInViewport();
    await app.expectAccessible();
    await app.open('review');
    await app.button('compare.json').click();
    expect(await copied()).toEqual(names);
    expect(await widthOf(header)).toBeCloseTo(width, 0);

    await app.button('Source').click();
    await app.editor.getByText('"schema"').first().click();
    await page.keyboard.press('ControlOrMeta+a');
    const run = example('compare');
    run.payload.redundant.reverse();
    await page.evaluate((text) => navigator.clipboard.writeText(text), JSON.stringify(run));
    await page.keyboard.press('ControlOrMeta+v');
    await expect(app.button('Save edits')).toBeVisible();
    await app.expectVerdict('consistent');
    await expect.poll(copied).toEqual(names);
  },
);

test('a badge stays whole in a column that is made narrow', async ({ app, page }) => {
  await app.open('compare');
  for (let presses = 0; presses < 8; presses++)
    await app.button('Status', app.table('Redundant')).press('Shift+ArrowLeft');
  const badge = page.locator('.tone-badge', { hasText: 'up-to-date' }).first();
  expect((await badge.boundingBox()).height).toBeLessThan(24);
});

test(
  'a printed history is a grid with every night, and says that its chart is left out',
  { tag: '@chromium' },
  async ({ app, page }) => {
    await app.button(/^Fourteen nights/).click();
    await app.untilDrawn();
    await page.emulateMedia({ media: 'print' });
    await page.setViewportSize({ width: 680, height: 900 });
    const grid = page.locator('.printout-grid');
    await expect(grid.locator('th')).toHaveCount(15);
    await expect(grid.locator('tbody tr').first().locator('td').last()).toHaveAttribute('data-tone', 'bad');
    const { x, width } = await grid.boundingBox();
    expect(x + width).toBeLessThanOrEqual(680);
    await expect(page.getByText('The chart is left out')).toBeVisible();

    // Paged layout differs from the screen's, and once pushed the newest nights off the paper.
    const text = readWith('pdftotext', ['-layout', 'FILE', '-'], 'a.pdf', await page.pdf({ format: 'A4' }));
    const lastNight = await grid.locator('th').last().textContent();
    const firstRow = await grid.locator('tbody tr').first().locator('> *').allTextContents();
    const lines = text.split('\n').map((line) => line.replaceAll(/\s/g, ''));
    expect(lines).toContain(firstRow.join('').replaceAll(/\s/g, ''));
    expect(text).toContain(lastNight);
  },
);
