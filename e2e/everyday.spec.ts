import { junit, sarif } from '../test/everyday-reports.ts';
import { expect, file, test } from './fixtures.ts';
import { illegibleTexts } from './legibility.ts';

const TRACE = Array.from({ length: 60 }, (_, line) => `\tat shop.Cart.pay(Cart.java:${line})`).join('\n');
const REPORT = junit(
  'shop.CartTest',
  { adds: 'P', pays: 'F' },
  '<properties><property name="token" value="S3CRET"/></properties>',
).replace(
  'at CartTest.java:7',
  `\x1b[31mwrong total\x1b[39m\n\tat shop.CartTest.pays(CartTest.java:7)\n${TRACE}`,
);

test('at 360 px, a failed test and its cause are on the first screen, and its trace in its row', async ({
  app,
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await app.open(file(REPORT, 'TEST-Cart.xml'));
  await expect(app.header.getByText('wrong total')).toBeInViewport({ ratio: 1 });
  await expect(app.header).not.toContainText('Cart.java');
  const row = app.row('Failed tests', 'CartTest.java:7');
  await app.button(/^Details of/, row).click();
  await expect(row).toContainText('Cart.java:59');
  expect(await illegibleTexts(page)).toEqual([]);
  await expect(page.locator('main')).not.toContainText('S3CRET');
});

test('JUnit is edited, shared and exported as XML', async ({ app, page, receive }) => {
  await app.paste(REPORT);
  await app.expectVerdict('consistent');
  const saved = await app.save();
  expect([saved.name, String(saved.bytes)]).toEqual(['pasted.xml', REPORT]);
  await expect(app.editor).toContainText('<testcase');

  const recipient = await receive(await app.link());
  await expect(recipient.header).toHaveAttribute('data-outcome', 'failure');
  const shared = String((await recipient.save()).bytes);
  expect(shared).toMatch(/^<testsuite name="shop.CartTest"[^]*<\/testsuite>\n$/);
  expect(shared).toContain(TRACE);
  expect(shared).not.toMatch(/properties|S3CRET/);
  await page.keyboard.press('Escape');
});

test('XML that declares ISO-8859-1 keeps its letters when it is pasted, edited and shared', async ({
  app,
  page,
  receive,
}) => {
  await app.paste(junit('Größe', { pays: 'F' }).replace('UTF-8', 'ISO-8859-1'));
  await app.expectVerdict('consistent');
  await expect(app.row('Failed tests', 'Größe')).toBeVisible();

  await app.button('Source').click();
  await app.editor.click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(
    '<?xml version="1.0" encoding="ISO-8859-1"?><testsuite><testcase name="Maß €"><failure/></testcase></testsuite>',
  );
  await expect(app.row('Failed tests', 'Maß €')).toBeVisible();
  await app.expectVerdict('consistent');
  await expect((await receive(await app.link())).row('Failed tests', 'Maß €')).toBeVisible();
});

test('the level decides which findings fail, and a tally filters them', async ({ app, page, receive }) => {
  await app.open(
    file(
      JSON.stringify(sarif(['a.js no-var warning', 'b.js no-var warning', 'b.js eqeqeq note'])),
      'scan.sarif',
    ),
  );
  await expect(app.header).toHaveAttribute('data-outcome', 'success');
  await app.button('2 b.js').click();
  await expect(app.names('Findings')).toHaveText(['b.js:4', 'b.js:4']);
  await app.button('Level: error').click();
  await page.getByLabel('Warnings too').click();
  await expect(app.header).toHaveAttribute('data-outcome', 'failure');
  await page.keyboard.press('Escape');
  await expect((await receive(await app.link())).header).toHaveAttribute('data-outcome', 'failure');
});

test('the start page has every producer in sight, and leads to the docs', async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 768 });
  for (const name of [
    'Test runners',
    'Linters and scanners',
    'bentoo',
    'model-eol',
    'VeloPair',
    'Anchor Terminal',
  ])
    await expect(page.getByRole('heading', { name })).toBeInViewport();
  await app.expectAccessible();
  await page.goto(await page.getByRole('link', { name: 'the docs' }).getAttribute('href'));
  await page.getByRole('link', { name: 'The command' }).first().click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('The command');
});

const SUREFIRE = `<?xml version="1.0" encoding="ISO-8859-1"?>
<testsuite name="shop.GrößeTest" tests="2" errors="1">
  <testcase name="connects" classname="shop.GrößeTest">
    <error message="org.h2.Driver" type="java.lang.ClassNotFoundException">java.lang.ClassNotFoundException: org.h2.Driver
	at shop.GrößeTest.connects(GrößeTest.java:14)</error>
  </testcase>
  <testcase name="pays" classname="shop.GrößeTest">
    <flakyFailure message="late"><system-out>The till took 9 s.</system-out></flakyFailure>
  </testcase>
  <system-out>The pool has 0 connections.</system-out>
</testsuite>`;

test('Surefire’s report shows an error’s class and all output, and keeps its encoding', async ({
  app,
  receive,
}) => {
  const bytes = Buffer.from(SUREFIRE, 'latin1');
  await app.open(file(bytes, 'TEST-Size.xml'));
  await expect(app.row('Failed tests', 'GrößeTest.java:14')).toContainText(
    'ClassNotFoundException: org.h2.Driver',
  );
  for (const [table, output] of [
    ['Flaky tests', 'The till took 9 s.'],
    ['Suite output', 'The pool has 0 connections.'],
  ]) {
    const row = app.row(table, 'shop.GrößeTest');
    await app.button(/^Details of/, row).click();
    await expect(row).toContainText(output);
  }
  expect((await app.save()).bytes).toEqual(bytes);
  const recipient = await receive(await app.link());
  await expect(recipient.header).toContainText('shop.GrößeTest');
});
