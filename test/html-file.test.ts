import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, test } from 'vitest';
import { documentRoute, OVERVIEW, routeKey } from '../src/model/route.ts';
import { tallyglass } from './command.ts';
import { newApp } from './app.ts';
import { bytesOf, nights, repositories, validateRun, writeFolder, zipOf } from './sets.ts';
import { example, exampleText, fromRoot } from './support.ts';

const MARKUP = '</script><!--<img src=x onerror=alert(1)>&amp;é';
const many = Array.from({ length: 3000 }, (_, run) =>
  JSON.stringify({
    ...validateRun({ [`${run % 500}${'<'.repeat(300)}`]: 'F' }),
    title: randomBytes(8).toString('hex'),
  }),
).join('\n');
const cwd = writeFolder({
  ...Object.fromEntries(
    Object.entries({ ...nights(), ...repositories() }).map(([path, content]) => [
      `home/secret/${path}`,
      content,
    ]),
  ),
  'faults.json': exampleText('faults'),
  'review.json': example('review'),
  'hostile.json': { ...validateRun({ [MARKUP]: 'F' }), title: MARKUP },
  'own/check.json': exampleText('check'),
  'cut.json': '{"account": "secret", ',
  'many.jsonl': many,
});
afterAll(() => rmSync(cwd, { recursive: true }));

const run = (...args) => tallyglass(['html', ...args], { cwd, maxBuffer: 2 ** 24 });
const plainPart = (html) => /<div id="root">(.*)<\/div>/s.exec(html)[1];
const summaryOn = (app) => app.getState().page.summary;

async function dropped(html, name = 'report.html') {
  const app = newApp();
  await app.openFile(html, name);
  return app;
}

describe('the command', () => {
  test('writes to a file or to standard output, and exits 0 whatever the report says', () => {
    expect(run('faults.json', '--output', 'out.html')).toMatchObject({ status: 0, stdout: '' });
    expect(readFileSync(`${cwd}/out.html`, 'utf8')).toBe(run('faults.json').stdout);
  });

  test('writes nothing when a path cannot be opened, and says when it cannot write', () => {
    expect(run('faults.json', 'absent.json', '--output', 'partial.html').status).toBe(2);
    expect(existsSync(`${cwd}/partial.html`)).toBe(false);
    expect(run('faults.json', '--output', 'no/folder.html')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Cannot write no/folder.html'),
    });
  });

  test('does not write over an input, and leaves its own earlier file out of a folder', async () => {
    expect(run('faults.json', '--output', './faults.json').status).toBe(2);
    expect(readFileSync(`${cwd}/faults.json`, 'utf8')).toBe(exampleText('faults'));
    run('faults.json', '--output', 'own/report.html');
    expect(tallyglass(['check', 'own'], { cwd }).stdout).toContain(
      'own/report.html/faults.json: inconsistent',
    );
    run('own', '--output', 'own/report.html');
    expect((await dropped(readFileSync(`${cwd}/own/report.html`))).tabs()).toHaveLength(1);
  });

  test('says what it left out, and includes it on request', async () => {
    const [without, whole] = [run('review.json'), run('review.json', '--include-private')];
    expect([without.stderr, whole.stderr]).toEqual([
      expect.stringContaining('Left out'),
      expect.stringContaining('Includes private'),
    ]);
    expect((await dropped(without.stdout)).shown().notices.removal).toContain('The sender removed');
    expect((await (await dropped(whole.stdout)).saved('1')).bytes).toEqual(bytesOf(example('review')));
  });

  test('keeps an unreadable document as unreadable, without its text', async () => {
    const app = await dropped(run('cut.json').stdout);
    expect(summaryOn(app)).toMatchObject({ summary: '1 unreadable', mark: 'bad' });
    expect(String((await app.saved('1')).bytes)).not.toContain('secret');
    await app.navigate({ type: 'document', id: '1:0' });
    expect(app.shown().problems[0].message).toMatch(/cut.*left its text out/);
  });

  test('names no folder above the set’s own', async () => {
    const { stdout } = run(`${cwd}/home/secret/nights`, 'home/secret/nights/night-2');
    const paths = (await dropped(stdout)).getState().checked.map(({ path }) => path);
    expect(paths[0]).toBe('report.html/night-1/validate.json');
    expect(plainPart(stdout) + paths).not.toContain('secret');
  });

  test.each(['faults.json', 'many.jsonl'])(
    'keeps %s within 0.9 MB and 1.5 times its gzipped size',
    (name) => {
      expect(run(name).stdout.length).toBeLessThan(
        900_000 + 1.5 * gzipSync(readFileSync(`${cwd}/${name}`)).length,
      );
    },
  );
});

describe('the plain page', () => {
  test('has what failed and the problems', () => {
    expect(plainPart(run('faults.json').stdout)).toMatch(
      /Failed.*gui-wm\/niri.*no longer applies.*Problems.*check\/tally/s,
    );
  });

  test('of a series leads with its changes, and then the newest run', () => {
    expect(plainPart(run('home/secret/nights').stdout)).toMatch(
      /1 newly failing.*app\/broke.*newly failing, since night-12.*<h2>night-12.*<h2>night-11/s,
    );
  });

  test('takes no markup from a document, and is ASCII', () => {
    const { stdout } = run('hostile.json');
    expect(stdout).not.toMatch(/<img|<!--|[^\n -~]/);
    expect(stdout.match(/<\/script/g)).toHaveLength(3);
  });
});

describe('dropping the file on the app', () => {
  test.each([
    [['home/secret/nights'], 'history', '1 newly failing'],
    [['home/secret/repositories'], 'overview', '1 failed'],
    [['home/secret/repositories/billing'], 'document', ''],
  ])('opens %j on its page', async (paths, name, summary) => {
    const app = await dropped(run(...paths).stdout);
    expect([app.getState().page.route.type, summaryOn(app).mark]).toEqual([name, 'bad']);
    expect(summaryOn(app).summary).toContain(summary);
  });

  const html = run('faults.json').stdout;

  test.each([
    ['saved by PowerShell', Buffer.from(`\ufeff${html.replaceAll('\n', '\r\n')}`, 'utf16le'), 'report.html'],
    ['zipped as an artifact', zipOf({ 'report.html': html }), 'artifact.zip'],
    [
      'zipped beside its report, which then opens once',
      zipOf({ 'a.html': html, 'faults.json': exampleText('faults') }),
      'a.zip',
    ],
  ])('opens it when %s', async (_, content, name) => {
    const app = await dropped(content, name);
    expect([app.tabs().length, app.shown().verdict]).toEqual([1, 'inconsistent']);
  });

  test.each([
    [html.slice(0, -100), 'damaged or cut short'],
    [html.replace('-format" content="1"', '-format" content="2"'), 'newer version'],
  ])('refuses one that it cannot read (%#)', async (content, message) => {
    const app = await dropped(example('review'), 'review.json');
    await app.openFile(content, 'report.html');
    expect([app.tabs().length, app.getState().alert]).toEqual([1, expect.stringContaining(message)]);
  });

  test('opens the stored file of format 1, with its order, evidence and view', async () => {
    const app = await dropped(readFileSync(fromRoot('test/fixtures/format-1.html')));
    expect((await app.rows('history'))[0]['In the newest run']).toBe('1 fixed');
    expect(app.getState().listing.inputs['4'].userId).toBe('3:0');
    expect(app.getState().views[routeKey(OVERVIEW)].tables.documents.sort.column).toBe('name');
  });
});

test('the app writes the view that is on screen, and asks first only if there is something to decide', async () => {
  const app = await dropped(validateRun({ a: 'P', b: 'P' }), 'run.json');
  const [{ id }] = app.getState().page.sections.filter(({ table }) => table);
  app.changeTable(id, { search: 'app/b' });
  await app.exportHtml();
  const [{ name, content }] = app.user.downloads;
  const recipient = await dropped(await content.text());
  expect([name, recipient.getState().views[routeKey(documentRoute('1:0'))].tables[id]]).toEqual([
    'run.html',
    { search: 'app/b' },
  ]);

  await app.openFile(example('review'));
  await app.exportHtml();
  expect([app.user.downloads.length, app.getState().sharing]).toEqual([1, 'html']);
});

test.each([
  ['small', 1],
  ['large', 200],
])('a %s document of an HTML file is saved with its own bytes', async (_, rows) => {
  const gates = Object.fromEntries(Array.from({ length: rows }, (__, row) => [`p${row}`, 'P']));
  const text = JSON.stringify(validateRun(gates), null, 3);
  const app = await dropped(text, 'run.json');
  await app.exportHtml();
  const recipient = await dropped(await app.user.downloads[0].content.text());
  expect(String((await recipient.saved('1')).bytes)).toBe(text);
});

test('the plain page of a comparison has its changes, and names its sides', async () => {
  const app = await dropped(validateRun({ a: 'P' }), 'old.json');
  await app.openFile(validateRun({ a: 'F' }), 'new.json');
  await app.navigate({ type: 'comparison', before: '1:0', after: '2:0' });
  await app.downloadHtml({ private: false, verbatim: true });
  expect(plainPart(await app.user.downloads[0].content.text())).toMatch(
    /app\/a.*newly failing.*After: new.*Before: old/s,
  );
});
