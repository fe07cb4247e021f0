import { EXAMPLES as ON_START_PAGE } from '../src/components/start/examples.ts';
import { example, expect, file, test } from './fixtures.ts';
import { illegibleTexts } from './legibility.ts';

const EXAMPLES = [
  ['Test run', 'tests', 'Failed tests', ['rounds half a cent up', 'cart.test.js:10', 'expected 1249']],
  ['Scan', 'findings', 'Findings', ['src/shipping.js:4', 'error', 'no-debugger']],
  ['Overlay comparison', 'run', 'Redundant', ['gui-apps/waybar', 'do not delete', 'tray-icon-size.patch']],
  ['Autoupdate check', 'run', 'Results', ['gui-wm/niri', 'errored', 'configure', 'options']],
  ['Snapshot run', 'run', 'Subvolumes', ['/srv/media', 'never reached']],
  ['Manifest regeneration', 'run', 'Targets', ['gui-wm/niri', 'failed', '!!! 404 Not Found']],
  ['Overlay validation', 'run', 'Ebuilds', ['gui-wm/sway', 'options FAILED']],
  ['Planted faults', 'run', 'Results', ['dev-util/lazygit', '0.56.0'], 'inconsistent'],
  ['Verification', 'verification', 'Claims', ['base_sha', 'not-checked', '--commit SHA']],
  ['Eval receipt', 'receipt', 'Eval outcomes', ['atlas-large-2024-11', 'fail']],
  ['Compatibility result', 'compatibility', 'Breakdown', ['cockpit', '71', 'shorter']],
  ['Bundle', 'compatibility', 'Breakdown', ['size_fit', '94', 'Private']],
  ['Tool review', 'review', 'Findings', ['rate-limit', '429', '2026-11-27 10:30:00 UTC']],
];

test('every example that is one report has its test below', () => {
  const offered = ON_START_PAGE.flatMap(({ examples }) => examples).filter(({ files }) => files.length === 1);
  expect(EXAMPLES.map(([title]) => title).toSorted()).toEqual(offered.map(({ title }) => title).toSorted());
});

for (const [index, [title, kind, table, [name, ...texts], verdict = 'consistent']] of EXAMPLES.entries()) {
  test(`every text of the example “${title}” can be seen at both widths, in both themes`, async ({
    app,
    page,
  }) => {
    await page.setViewportSize({ width: 1280, height: 800 });
    await page.emulateMedia({ colorScheme: index % 2 ? 'dark' : 'light' });
    await app.button(new RegExp(`^${title}`)).click();
    await app.expectVerdict(verdict);
    await expect(app.header).toHaveAttribute('data-kind', kind);
    for (const text of texts) await expect(app.row(table, name)).toContainText(text);
    await app.untilDrawn();
    // A scan has its counts by rule and by file above its table.
    const { y } = await page.locator('.table-body-row').first().boundingBox();
    expect(y).toBeLessThan(kind === 'findings' ? 440 : 400);
    await app.expectAccessible();

    const groups = await app
      .button(/^Members of/)
      .evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
    for (const group of groups) await app.button(group).click();
    await app.untilDrawn();
    expect(await illegibleTexts(page)).toEqual([]);

    await page.setViewportSize({ width: 360, height: 740 });
    await app.button(/^Use the \w+ theme/).click();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
    expect(await illegibleTexts(page)).toEqual([]);
    await app.expectAccessible();
  });
}

test('at 360 px, a partial verification says why and what to run next', async ({ app, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await app.open('verification');
  await expect(page.getByText('Partial: 3 of 8 claims not checked')).toBeInViewport();
  await expect(page.getByText('run it again with --commit SHA and --feeds-dir DIR')).toBeInViewport();
  await expect(page.getByText('model-eol verify out/receipt.json --plan out/plan.json')).toBeVisible();
});

test('a mismatch marks its differing characters', async ({ app }) => {
  const claims = [
    { claim: 'plan_digest', status: 'mismatch', expected: 'abc1def', actual: 'abc2def', input: '--plan p' },
  ];
  await app.open(file({ ...example('verification'), claims, result: 'mismatch' }));
  await expect(app.table('Claims').locator('mark')).toHaveText(['1', '2']);
});

test('an export without an envelope tells null from none', async ({ app, page }) => {
  const tally = { proved: 0, errored: 0, inconclusive: 0, skipped: 0 };
  await app.open(
    file({
      scanned: [],
      plan: null,
      results: null,
      tally,
      distfiles_to_fetch: 0,
      complete: true,
      not_evaluated: 0,
    }),
  );
  await expect(page.locator('[data-section=plan]')).toContainText('Not established');
  await expect(page.locator('[data-section=scanned]')).toContainText('No rows');
});

test('private fields are masked until revealed', async ({ app, page }) => {
  await app.open('bundle');
  await expect(page.locator('body')).not.toContainText(/SW26M00917|inseam/);
  await app.button('Reveal').click();
  await expect(page.getByText('SW26M00917')).toBeVisible();
  await expect(app.table('Breakdown')).toContainText('79 cm inseam');
  await app.button('Mask').click();
  await expect(page.locator('body')).not.toContainText(/SW26M00917|inseam/);
});

test('markup stays text, and only http and https become links', async ({ app, page }) => {
  const engine = { name: '<img src=x onerror=alert(1)>', url: 'javascript:alert(1)' };
  await app.open(file({ ...example('compatibility'), engine }));
  await expect(app.header).toContainText(engine.name);
  await expect(page.locator('main :is(a, img)')).toHaveCount(0);
  await app.open('compatibility');
  await expect(page.locator('main').getByRole('link')).toHaveAttribute(
    'href',
    'https://trailfit.example/engine',
  );
});
