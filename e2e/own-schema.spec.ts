import { example, expect, file, test } from './fixtures.ts';

const [schema, report] = [example('own/link-check.schema'), example('own/link-check')];

test('the example shows its wrong total, and follows an edit of its schema', async ({ app, page }) => {
  await app.button(/Your own kind/).click();
  await app.expectVerdict('inconsistent');
  await expect(page.getByText('the rows show 2')).toBeInViewport();
  await app.button(/1 failed .the rows/).click();
  await expect(app.names('Links')).toHaveText([/tokens/, /all\.zip/]);
  await app.expectAccessible();

  await app.button('Edit the schema').click();
  await app.editor.getByText('"Link check"').click();
  for (const key of ['End', 'ArrowLeft', 'ArrowLeft', 's']) await page.keyboard.press(key);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Link checks');
  await app.button('Report', page.getByRole('group', { name: 'Text shown' })).click();
  await expect(app.editor).toContainText('docs.example.org');
});

test('a schema is offered, its code loads only then, and a mistake is tied to its cell', async ({
  app,
  page,
}) => {
  const loaded = [];
  page.on('request', (request) => loaded.push(request.url()));
  const links = report.links.with(1, { ...report.links[1], ms: '58' });
  await app.open(file({ ...report, $schema: undefined, links }), 'unrecognised');
  const hasLoadedSchemaCode = () => loaded.some((url) => url.includes('/custom-kind-'));
  expect(hasLoadedSchemaCode()).toBe(false);
  await app.choose(file(schema, 'schema.json'));
  await app.button('Check with “Link check”').click();
  await app.expectVerdict('invalid');
  await expect(app.row('Links', '/guide/upgrade').first().locator('[data-problem=schema]')).toHaveText('58');
  expect(hasLoadedSchemaCode()).toBe(true);
});

test('a slow pattern can be cancelled, and loses nothing that was open', async ({ app }) => {
  await app.open(file({ $schema: 'slow.json', word: `${'a'.repeat(60)}!` }), 'unrecognised');
  await app.choose(
    file({ $schema: schema.$schema, properties: { word: { pattern: '^(a|a?)+(a|a?)+$' } } }, 'slow.json'),
  );
  await app.button('Cancel').click();
  await expect(app.button('Close slow.json')).toHaveCount(0);
  await app.open('check');
  await app.button('report.json').click();
  await app.expectVerdict('unrecognised');
});

test('columns that are left out are counted, show in an open row, and can be shown', async ({
  app,
  page,
}) => {
  const row = (id) =>
    Object.fromEntries([
      ['name', `row ${id}`],
      ...Array.from({ length: 20 }, (_, key) => [`measure_${key}`, id * 100 + key]),
    ]);
  await app.open(file({ rows: [1, 2, 3].map(row) }), 'unrecognised');
  await expect(page.getByText(/\d+ more columns show in an open row/)).toBeVisible();
  await app.button('Details of row 2').click();
  await expect(app.table('rows').getByText('219')).toBeVisible();
  await app.button('Show all columns').click();
  await expect(app.table('rows').getByRole('columnheader')).toHaveCount(21);
  await app.expectAccessible();
});

test('the site has the schema for x-tallyglass', async ({ request }) => {
  expect((await (await request.get('/x-tallyglass.schema.json')).json()).properties).toHaveProperty(
    'x-tallyglass',
  );
});

test('typing goes on in a schema that has lost a letter of $schema', async ({ app, page }) => {
  await app.button(/Your own kind/).click();
  await app.button('Edit the schema').click();
  await app.editor.getByText('"$schema"').first().click();
  for (const key of ['Home', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'Delete'])
    await page.keyboard.press(key);
  await expect(page.getByText('“$scema” should be $schema')).toBeInViewport();
  await page.keyboard.press('h');
  await expect(page.getByText('should be $schema')).toBeHidden();
  await expect(app.button('Schema')).toHaveAttribute('aria-pressed', 'true');
});

test('a guessed kind is said to be one, and Inspect as overrules it', async ({ app, page }) => {
  await app.open(file({ tool: 'builder', outcome: 'failure', steps: [{ name: 'lint' }] }), 'invalid');
  await expect(page.getByText('is only a guess: Anchor Terminal review')).toBeInViewport();
  await app.expectAccessible();
  await page.getByRole('combobox', { name: 'Inspect as' }).selectOption('Plain JSON');
  await app.expectVerdict('unrecognised');
  await app.button('Undo my choice').click();
  await app.expectVerdict('invalid');
});

test('one press makes a kind of unknown JSON, and its paths say what they find', async ({ app, page }) => {
  const loaded = [];
  page.on('request', (request) => loaded.push(request.url()));
  const builds = ['pass', 'fail', 'fail'].map((result, index) => ({ name: `build ${index}`, result }));
  await app.open(file({ failed: 2, builds }), 'unrecognised');
  await app.button('Make this a kind').click();
  await app.expectVerdict('consistent');
  await expect(page.getByText('2 failed, 1 succeeded')).toBeInViewport();
  await expect(app.editor.getByText('3 values').first()).toBeInViewport();
  await app.expectAccessible();
  expect(loaded.filter((url) => url.includes('/cel-'))).toEqual([]);
});
