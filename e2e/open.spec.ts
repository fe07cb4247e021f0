import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { fileURLToPath } from 'node:url';
import { startServer } from '../test/command.ts';
import { appOn, example, exampleText, expect, file, test } from './fixtures.ts';

const text = exampleText('manifest');
const SUMMARY = '1 of 5 targets failed';

test('the file button opens a report', async ({ app, page }) => {
  await app.expectAccessible();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), app.button('Choose files').click()]);
  await chooser.setFiles(file(text));
  await expect(app.header).toContainText(SUMMARY);
  expect(new URL(page.url()).hash).toBe('');
});

// Each fixture, with its headline and some words that only its format's reader has.
const READERS = [
  ['trx/vstest.trx', '1 of 3 tests failed', 'PassedButRunAborted'],
  ['nunit/nunit3.xml', '1 of 4 tests failed', 'Its teardown may have failed'],
  ['xunit/xunit.xml', '1 of 4 tests failed', 'test-class-cleanup'],
  ['go/cart.jsonl', '3 of 6 tests failed', 'The test never ended'],
  ['rspec/rspec.json', '1 of 4 tests failed', 'errors_outside_of_examples_count'],
  ['cucumber/cucumber.json', '2 of 4 tests failed', 'scenario_outline'],
];

test('a format’s reader loads only when one of its documents is opened', async ({
  app,
  page,
  browserName,
}) => {
  test.skip(browserName === 'firefox', 'Its driver does not report the requests of a worker.');
  const urls = new Set();
  page.context().on('request', (request) => urls.add(request.url()));
  await page.reload();
  const listLoadedReaders = async () => {
    const scripts = [...urls].filter((url) => url.endsWith('.js'));
    const texts = await Promise.all(scripts.map(async (url) => (await page.request.get(url)).text()));
    return READERS.filter(([, , words]) => texts.some((script) => script.includes(words)));
  };
  const open = (path) =>
    app.open(
      file(readFileSync(new URL(`../src/formats/fixtures/${path}`, import.meta.url)), path.split('/')[1]),
    );

  await open('jest/jest.json');
  expect(await listLoadedReaders()).toEqual([]);
  for (const [index, [path, headline]] of READERS.entries()) {
    await open(path);
    await expect(app.header).toContainText(headline);
    expect(await listLoadedReaders()).toEqual(READERS.slice(0, index + 1));
  }
});

test('a paste opens anywhere, and keeps its line ends', async ({ app, page }) => {
  const crlf = text.replaceAll('\n', '\r\n');
  await app.paste(crlf, page.getByRole('textbox'));
  await expect(app.header).toContainText(SUMMARY);
  expect(String((await app.save()).bytes)).toBe(crlf);
  await app.paste(exampleText('review'));
  await expect(app.header).toHaveAttribute('data-kind', 'review');
});

test('a drop opens, and so does a dropped folder, however its entries arrive', async ({ app, page }) => {
  // A script cannot make a real folder entry, so the drop is given objects of the same shape.
  const drop = (asFolder) =>
    page.evaluate(
      ([content, isDirectory]) => {
        const dropped = new File([content], 'report');
        const entryOf = (name) => ({ name, isDirectory: false, file: (give) => give(dropped) });
        const batches = [[entryOf('night-10.json')], [entryOf('night-9.json')], []];
        const entry = {
          isDirectory,
          name: 'nights',
          createReader: () => ({ readEntries: (give) => give(batches.shift()) }),
        };
        const dataTransfer = {
          files: [dropped],
          items: [{ webkitGetAsEntry: () => entry, getAsFile: () => dropped }],
          getData: () => '',
        };
        document.body.dispatchEvent(
          Object.assign(new Event('drop', { bubbles: true, cancelable: true }), { dataTransfer }),
        );
      },
      [text, asFolder],
    );
  await drop(false);
  await expect(app.header).toContainText(SUMMARY);
  await app.button('Close report').click();
  await drop(true);
  await expect(app.header).toContainText('oldest run is night-9.json, and the newest is night-10.json');
});

test('typed text opens', async ({ app, page }) => {
  await page.getByRole('textbox').pressSequentially('{"tool":"t","rating":5,"outcome":"success"}');
  await app.button('Inspect').click();
  await expect(app.header).toContainText('t rated 5 of 5');
});

test('the command opens its files and standard input', async ({ page }) => {
  const { url, stop } = await startServer(
    [fileURLToPath(new URL('../public/examples/review.json', import.meta.url)), '-'],
    { input: text },
  );
  try {
    await page.goto(url.href);
    await expect(appOn(page).row('Documents', 'stdin.json')).toContainText(SUMMARY);
    // The address stays, so that a reload reads the files again.
    expect(page.url()).toBe(url.href);
  } finally {
    stop();
  }
});

test('files open as they really arrive', async ({ app }) => {
  const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le');
  const forms = {
    'bom.json': `\ufeff${text}`,
    'powershell.json': utf16,
    'big-endian.json': Buffer.from(utf16).swap16(),
    'minified.txt': JSON.stringify(example('manifest')),
    'run.json.gz': Buffer.concat([gzipSync(text.slice(0, 99)), gzipSync(text.slice(99)), Buffer.alloc(9)]),
    'chat.md': `[INFO] see:\n\`\`\`json\n${text}\`\`\`\n`,
    'actions.log': `{"level":"warn"}\n${text}`.replace(/^/gm, '2026-05-04T10:11:12.1234567Z '),
  };
  for (const [name, content] of Object.entries(forms)) {
    await app.open(file(content, name));
    await expect(app.header).toContainText(SUMMARY);
  }
  await expect(app.page.getByRole('region', { name: 'Problems' })).toContainText('json/surrounding-text');
});

test('what is refused is named, and what was open stays open', async ({ app, page }) => {
  await app.open('manifest');
  const refused = {
    '256 levels': '['.repeat(100_000),
    '256 MB': gzipSync(Buffer.alloc(257 * 1024 * 1024), { level: 1 }),
    'zip archive': 'PK\x03\x04',
    'an image': Buffer.from('\x89PNG', 'latin1'),
  };
  for (const [reason, content] of Object.entries(refused)) {
    await app.choose(file(content));
    await expect(page.getByRole('alert')).toContainText(reason);
    await expect(app.header).toContainText(SUMMARY);
  }
  await app.expectAccessible();
});

test('unrecognised JSON names the nearest kind, shows its lists, and can be inspected as any kind', async ({
  app,
  page,
}) => {
  await app.open(
    file('{"tool": "t", "pros": ["a"], "rows": [{"a.b": 9007199254740993, "__proto__": "x\\u202e"}]}'),
    'unrecognised',
  );
  await expect(app.header).toContainText(
    'Anchor Terminal review: this has tool, but lacks rating and outcome',
  );
  await expect(app.row('rows', '9007199254740993')).toContainText('xU+202E');
  await app.expectAccessible();
  await page.getByRole('combobox', { name: 'Inspect as' }).selectOption('review');
  await app.expectVerdict('invalid');
  await expect(page.getByText('rating is missing')).toBeVisible();
});

test('a worker that dies is rebuilt, with nothing lost', { tag: '@chromium' }, async ({ app, page }) => {
  await app.open('compare');
  const [worker] = page.workers();
  await Promise.all([
    worker.waitForEvent('close'),
    worker.evaluate(() => void setTimeout(() => self.close())),
  ]);
  await expect.poll(() => page.evaluate(async () => (await navigator.locks.query()).pending.length)).toBe(0);
  await app.search('Keep', 'qtsvg');
  await expect(app.names('Keep')).toHaveText(['dev-qt/qtsvg']);
});

test(
  'long work shows progress, and Cancel keeps what was open',
  { tag: '@chromium' },
  async ({ app, page }) => {
    await app.open('compare');
    // Stands in for a huge file, without a race against the clock.
    await page.workers()[0].evaluate(() => {
      Blob.prototype.arrayBuffer = () => new Promise(() => {});
    });
    await app.choose(file(text));
    await expect(page.getByRole('progressbar')).toBeVisible();
    await app.button('Cancel').click();
    await expect(page.getByRole('progressbar')).toBeHidden();
    await app.button('List all rows').click();
    await expect(app.names('Keep')).toHaveCount(17);
  },
);
