import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { LIMITS } from '../src/lib/limits.ts';
import { DEFAULT_DISCLOSURE } from '../src/model/sensitive.ts';
import { inline, opened, png, report, SHOT, show, zip } from './attachments.ts';
import { startServer, tallyglass } from './command.ts';

// The built library, since only that finds the viewer.
const { html } = await import(new URL('../dist-cli/index.js', import.meta.url).href);

const listCarried = (text) =>
  Array.from(text.matchAll(/<script class="tallyglass-attachment"[^>]*>([^<]*)/g), ([, data]) =>
    Buffer.from(data, 'base64url').toString().split(' ').at(-1),
  );

function writeFolder(files) {
  const folder = mkdtempSync(join(tmpdir(), 'tallyglass-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

describe('an HTML file', () => {
  const stated = [SHOT, '/ci/test-results/pay/error-context.md', '/ci/test-results/pay/trace.zip'];
  const files = {
    'run/e2e.json': report(
      [...stated, inline('env', 'text/plain', 'with API_KEY=hunter2hunter2')],
      [inline('shot', 'image/png', png('image'))],
    ),
    'run/test-results/pay/test-failed-1.png': png('image'),
    'run/test-results/pay/error-context.md': 'at postgres://app:hunter2hunter2@db',
    'run/test-results/pay/trace.zip': Buffer.concat([zip({ 'test.trace': '{}' }), Buffer.from(' trace')]),
  };
  const masked = ['image', 'postgres://app:[removed]@db', 'API_KEY=[removed]'];

  test('holds each image once and the texts masked, and says so', async () => {
    const { html: text, warnings } = await html([join(writeFolder(files), 'run')]);
    expect(listCarried(text)).toEqual(masked);
    expect(warnings.join('\n')).toMatch(
      /Includes 2 images and 2 text attachments.*\n.*private fields are: 1 trace/,
    );
    const app = await opened({ 'sent.html': text });
    expect(await show(app, stated)).toEqual([...masked.slice(0, 2), 'left out: test-results']);
    await app.downloadHtml(DEFAULT_DISCLOSURE);
    expect(listCarried(await app.user.downloads[0].content.text())).toEqual(masked);
  });

  test('from the page holds the same, and none once verbatim text is removed', async () => {
    const app = await opened(files);
    for (const verbatim of [true, false]) await app.downloadHtml({ private: false, verbatim });
    const texts = await Promise.all(app.user.downloads.map(({ content }) => content.text()));
    expect(texts.map(listCarried)).toEqual([masked, []]);
  });

  test('holds traces only with the opt-in, and nothing with --no-attachments', () => {
    const cwd = writeFolder(files);
    const carried = (...args) => listCarried(tallyglass(['html', ...args], { cwd, maxBuffer: 1e8 }).stdout);
    expect(carried('run', '--include-private')).toEqual([
      'image',
      'postgres://app:hunter2hunter2@db',
      'trace',
    ]);
    expect(carried('run', '--no-attachments')).toEqual([]);
  });

  test('takes the attachments from a folder that is given after the report', async () => {
    const folder = writeFolder(files);
    const paths = ['run/e2e.json', 'run/test-results'].map((path) => join(folder, path));
    expect(listCarried((await html(paths)).html)).toEqual(masked);
    expect(listCarried((await html(paths, { noAttachments: true })).html)).toEqual([]);
  });

  test('of a report alone reads no file beside it, and says which folder to add', async () => {
    const { html: text, warnings } = await html([join(writeFolder(files), 'run/e2e.json')]);
    expect(listCarried(text)).toEqual(['API_KEY=[removed]', 'image']);
    expect(warnings.join()).toContain('Add the folder test-results.');
  });

  test('leaves out what is too large or is no image, and says so', async () => {
    const app = await opened({
      'a.zip': zip({
        'e2e.json': report([SHOT, '/ci/pay/a-actual.png']),
        'pay/test-failed-1.png': Buffer.concat([png(''), Buffer.alloc(LIMITS.attachmentBytes)]),
        'pay/a-actual.png': 'API_KEY=hunter2hunter2',
      }),
    });
    await app.downloadHtml(DEFAULT_DISCLOSURE);
    expect(listCarried(await app.user.downloads[0].content.text())).toEqual([]);
    expect(app.getState().alert).toMatch(/16 MB.*test-failed-1\.png.*stated type: a-actual\.png/);
  });
});

describe('a report gets nothing', () => {
  /** Each file that must not be read ends in the word `secret`. */
  function writeTrap() {
    const folder = writeFolder({
      'outside/test-results/a/test-failed-1.png': png('secret'),
      'outside/notes.txt': 'secret',
      'run/.env': 'secret',
      'run/id_rsa': 'secret',
      'run/test-results/.env.txt': 'secret',
      'run/test-results/.git/log.txt': 'secret',
      'run/test-results/pay/test-failed-1.png': png('image'),
    });
    symlinkSync('../../outside/notes.txt', join(folder, 'run/test-results/out.txt'));
    symlinkSync('../.env', join(folder, 'run/test-results/env.txt'));
    symlinkSync('../../outside/test-results/a', join(folder, 'run/test-results/linked'));
    const paths = [
      join(folder, 'outside/test-results/a/test-failed-1.png'),
      '../outside/notes.txt',
      'test-results/../../outside/notes.txt',
      ...['.env', 'id_rsa'].map((name) => join(folder, 'run', name)),
      ...['.env.txt', '.git/log.txt', 'out.txt', 'env.txt', 'linked/test-failed-1.png'].map(
        (name) => `test-results/${name}`,
      ),
    ];
    const named = paths.map((path) => ({ name: 'log', contentType: 'text/plain', path }));
    writeFileSync(join(folder, 'run/e2e.json'), report([SHOT, ...named]));
    return join(folder, 'run');
  }

  test.each([false, true])(
    'of a file outside the folder, hidden or linked (opt-in: %s)',
    async (includePrivate) => {
      expect(listCarried((await html([writeTrap()], { includePrivate })).html)).toEqual(['image']);
    },
  );

  test('of such a file from the server', async () => {
    const { url, stop } = await startServer([writeTrap()]);
    onTestFinished(stop);
    const get = (name) => fetch(new URL(`files/${url.hash.replace('#open=', '')}/${name}`, url));
    const listed = await (await get('attachments')).json();
    expect(listed.map(({ path }) => path.split('/run/')[1]).toSorted()).toEqual([
      'e2e.json',
      'test-results/pay/test-failed-1.png',
    ]);
    const served = await Promise.all(
      Array.from({ length: 20 }, async (_, number) => (await get(number)).text()),
    );
    expect(served.filter((text) => text.endsWith('image'))).toHaveLength(1);
    expect(served.filter((text) => text.endsWith('secret'))).toEqual([]);
  });

  test.each([false, true])(
    'into an HTML file that is not test output (opt-in: %s)',
    async (includePrivate) => {
      const folder = writeFolder({
        'test-results/e2e.json': report([
          'test-results/notes.txt',
          'scans/passport.png',
          'test-results/other.json',
        ]),
        'notes.txt': 'secret',
        'scans/passport.png': png('secret'),
        'test-results/other.json': report([]),
      });
      const { html: text, warnings } = await html([folder], { includePrivate });
      expect(listCarried(text)).toEqual([]);
      expect(warnings.join()).toContain('notes.txt, passport.png and other.json');
    },
  );
});
