import { signed } from '../test/signing.ts';
import { example, exampleFile, exampleText, expect, file, test } from './fixtures.ts';

test('many files give an overview, and each document keeps its view and can be closed', async ({
  app,
  page,
}) => {
  await app.choose(...['compare', 'faults', 'compatibility', 'bundle'].map(exampleFile));
  await expect(app.header).toContainText('3 consistent, 1 inconsistent');
  await expect(app.table('Scores').getByRole('row')).toHaveText([
    /Rank/,
    /trailfit 2\.3\.0.*1\s*78\.5/,
    /reference-engine 0\.1\.0.*1\s*86/,
  ]);
  await app.expectAccessible();

  await app.button('compare.json', app.table('Documents')).click();
  await app.button('3 same ebuild').click();
  await app.button('faults.json').click();
  await app.expectVerdict('inconsistent');
  await app.button('Close faults.json').click();
  await expect(app.names('Documents')).toHaveCount(3);
  await app.button('compare.json', page.getByRole('navigation', { name: 'Open documents' })).click();
  await expect(app.names('Redundant')).toHaveCount(3);
});

test('a batch of 10,000 reviews sorts and filters, and one broken line loses no other', async ({
  app,
  page,
}) => {
  const lines = Array.from({ length: 10_000 }, (_, index) =>
    JSON.stringify({ tool: `tool-${index}`, rating: index === 7000 ? 9 : 3, outcome: 'success' }),
  );
  lines[42] = lines[42].slice(0, 20);
  await app.choose(file(lines.join('\n'), 'all.jsonl'));
  await expect(app.header).toContainText('9,998 consistent, 1 invalid, 1 unreadable');
  await app.button('Problems', app.table('Documents')).click();
  await app.button('Problems', app.table('Documents')).click();
  await expect(app.names('Documents').first()).toHaveText('all.jsonl #43');
  await app.button('1 invalid').click();
  await app.button('all.jsonl #7001').click();
  await expect(page.getByText('Line 7001')).toBeVisible();
});

for (const [first, second] of [
  ['verification', 'receipt'],
  ['receipt', 'verification'],
]) {
  test(`a ${second} pairs with the open ${first}, also through a link`, async ({ app, page, receive }) => {
    await app.open(first);
    await expect(page.getByText(/Drop (the receipt here|here the verification report)/)).toBeVisible();
    await app.choose(exampleFile(second));
    await expect(app.header).toContainText('19 checks passed');
    await expect(app.row('Eval outcomes', 'atlas-large')).toContainText('fail');
    await expect((await receive(await app.link())).header).toContainText('1 eval did not pass');
  });
}

test('a receipt exposes a rewritten value, until it is closed', async ({ app, page }) => {
  const forged = example('verification');
  Object.assign(forged.claims[1], { expected: 'forged', actual: 'forged' });
  await app.open(file(forged));
  await app.choose(exampleFile('receipt'));
  await expect(page.getByText('“plan_digest” expects “forged”')).toBeVisible();
  await app.button('Close receipt.json').click();
  await app.expectVerdict('consistent');
});

test('a signed review verifies, and loses its signature with its private fields', async ({
  app,
  page,
  receive,
}) => {
  await app.open(file(signed(exampleText('review'))));
  await expect(page.locator('[data-section=signature]')).toContainText('verified');
  const link = await app.link();
  await expect(app.dialog).toContainText('shared as a plain review');
  await expect((await receive(link)).page.getByText(/sender removed.*the signature/)).toBeVisible();
});

test('a pasted signature is checked, and a failure names its likely cause', async ({ app, page }) => {
  const text = exampleText('review').replaceAll('\n', '\r\n');
  await app.paste(text);
  const bad = signed(text.trimEnd());
  await page
    .getByRole('textbox', { name: 'Key and signature' })
    .pressSequentially(`${bad.signature}\n${bad.key}`);
  await app.expectVerdict('inconsistent');
  await expect(page.getByText('a final newline was added')).toBeVisible();
  const good = signed(text);
  await app.paste(`Anchor-Key: ${good.key}\r\nanchor-signature: ${good.signature}\r\n`);
  await expect(app.header).toContainText('11 checks passed');
});

const CHANGES = {
  compare: [
    ({ payload }) => payload.redundant.push(...payload.keep.splice(14, 1)),
    'dev-lang/zig',
    /moved.*Keep → Redundant/,
  ],
  check: [
    ({ payload }) => (payload.results[3].depth = 'patches'),
    'gui-wm/niri',
    /Depth reached.*options.*patches/,
  ],
  manifest: [({ payload }) => payload.targets.pop(), 'signal-desktop-bin', /removed/],
  snapshot: [
    ({ payload }) => (payload.steps[6].error = 'read-only'),
    'create /var/lib/machines',
    /No space left.*read-only/,
  ],
  validate: [({ payload }) => (payload.results[2].depth = 'options'), 'app-misc/yazi', /changed/],
  verification: [
    ({ claims }) => (claims[0].status = 'verified'),
    'base_sha',
    /Status.*not-checked.*verified/s,
  ],
  compatibility: [({ breakdown }) => (breakdown[1].score = 80), 'cockpit', /Score.*71.*80/],
  review: [({ observed }) => observed.push({ metric: 'retries', value: 3 }), 'retries', /added/],
};

for (const [name, [change, row, expected]] of Object.entries(CHANGES)) {
  test(`two ${name} documents compare, also through a link and as Markdown`, async ({ app, receive }) => {
    const later = example(name);
    change(later);
    await app.open(name);
    await app.choose(file(later, 'later.json'));
    await expect(app.button('Close later.json')).toBeVisible();
    await app.button('Compare').click();
    await app.button(`${name}.json`, app.page.locator(':popover-open')).click();
    await expect(app.names('Row changes').filter({ hasNotText: row })).toHaveCount(0);
    await expect(app.row('Row changes', row).filter({ hasText: expected })).toHaveCount(1);
    await app.expectAccessible();

    await app.button('Export').click();
    const markdown = String((await app.download(app.button('Download Markdown'))).bytes);
    expect(markdown.replaceAll('\\', '')).toContain(row);
    expect(markdown).not.toMatch(/\| unchanged \||vault|invoice/);
    await expect(
      (await receive(await app.link())).row('Row changes', row).filter({ hasText: expected }),
    ).toHaveCount(1);
  });
}

test('a changed receipt is said to be another, and can be checked against the report', async ({
  app,
  page,
}) => {
  await app.choose(...['verification', 'receipt'].map(exampleFile));
  await expect(app.header).toContainText('19 checks passed');
  await app.open(file({ ...example('receipt'), results: [] }, 'changed.json'));
  await expect(page.getByText('No open report was made from this receipt')).toBeInViewport();
  await app.button('Check against an open report').click();
  await app.button('verification.json', page.locator(':popover-open')).click();
  await app.expectVerdict('inconsistent');
  await expect(page.getByText('expects an eval of “atlas-large-2024-11”')).toBeVisible();
  await app.button('Undo my choice').click();
  await app.expectVerdict('consistent');
});

// Firefox's driver sends no count with a click.
test('a double-click on Close closes one tab', { tag: '@chromium' }, async ({ app }) => {
  await app.choose(...['a', 'b', 'c'].map((name) => file(example('review'), `${name}.json`)));
  const { x, y } = await app.button('Close a.json').boundingBox();
  await app.page.mouse.click(x + 12, y + 12);
  await expect(app.button(/^Close \w\.json/)).toHaveCount(2);
  await app.page.mouse.down({ clickCount: 2 });
  await app.page.mouse.up({ clickCount: 2 });
  await app.button('c.json').first().click();
  await app.expectVerdict('consistent');
  await expect(app.button(/^Close \w\.json/)).toHaveCount(2);
});
