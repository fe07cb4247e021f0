import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { beforeEach, describe, expect, test } from 'vitest';
import { bytesOf, zipOf } from '../../test/sets.ts';
import { createInspector } from '../inspection/inspector.ts';
import { KINDS } from '../kinds.ts';
import { LIMITS } from '../lib/limits.ts';
import { reviewLine } from '../../test/texts.ts';
import { describePassedOver, listFiles } from './file-list.ts';

const { lookInto: look } = createInspector({ kinds: KINDS });
const list = (files, root) =>
  listFiles(
    Object.entries(files).map(([path, content]) => ({ path, root, content: new Blob([bytesOf(content)]) })),
    look,
  );
const paths = ({ files }) => files.map(({ path }) => path);
const refusalOf = async (zip) => (await list({ 'a.zip': zip })).files[0].refusal;

const PNG = Buffer.from('\x89PNG\r\n\x1a\n\0\0', 'latin1');
const CONTENTS = {
  'run-10.json': reviewLine,
  'run-2.json': reviewLine,
  'broken.json': '{"tool":',
  'empty.json': '',
  'job.log': `starting\n${reviewLine}\n`,
  'job.log.gz': gzipSync(reviewLine),
  'killed.log': `starting\n${reviewLine.slice(0, -20)}`,
  'results.sarif': '{"runs":[]}',
  'windows.txt': Buffer.from(`\ufeff${reviewLine}`, 'utf16le'),
  '.git/a.json': '{}',
  '.git/b/c.json': '{}',
  '__MACOSX/._run-2.json': PNG,
  'README.md': 'Send\n```json\n{\n  "a": 1\n}\n```\n',
  'app.log': '{"level":"info","msg":"a"}\n{"level":"info","msg":"b"}',
  'exit-code': '0\n',
  'shot.png': PNG,
};
const within = (root) =>
  Object.fromEntries(Object.entries(CONTENTS).map(([path, content]) => [`${root}/${path}`, content]));

test.each([
  ['a folder', '.out', () => list(within('.out'), '.out')],
  ['a zip', 'out.zip', () => list({ 'out.zip': zipOf(CONTENTS) })],
])('%s keeps its paths and its broken reports, and counts what holds none', async (_, root, open) => {
  const found = await open();
  const kept = [
    'broken.json',
    'empty.json',
    'job.log',
    'job.log.gz',
    'killed.log',
    'results.sarif',
    'run-2.json',
    'run-10.json',
    'windows.txt',
  ];
  expect(paths(found).toSorted()).toEqual(kept.map((path) => `${root}/${path}`).toSorted());
  expect(paths(found).filter((path) => path.includes('run-'))).toEqual([
    `${root}/run-2.json`,
    `${root}/run-10.json`,
  ]);
  expect(describePassedOver(found.passedOver)).toBe(
    'Passed over 2 hidden folders or files, 1 file that is not text and 3 text files without a report.',
  );
});

test('the files that tests wrote are kept as attachments, and not said to be passed over', async () => {
  const zip = zipOf({ 'a.txt': 'a' });
  const files = { 'a/1.json': reviewLine, 'a/test-results/b.png': PNG, 'a/test-results/trace.zip': zip };
  const summarise = async (more) => describePassedOver((await list({ ...files, ...more }, 'a')).passedOver);
  expect(await summarise({})).toBe('Kept 2 possible attachments.');
  expect(await summarise({ 'a/test-results/reports.zip': zip })).toBe(
    'Passed over 1 inner zip, which opens when it is given by itself. Kept 2 possible attachments.',
  );
});

test.each([
  ['a folder', (files) => list(files, 'a')],
  ['a zip', (files) => list({ 'a.zip': zipOf(files) })],
])('in %s, JSON that a test attached is opened only if it is a report', async (_, open) => {
  const attached = (name) => `a/test-results/pay/attachments/${name}-${'0a'.repeat(20)}.json`;
  const found = await open({ [attached('cart')]: '{"items":2}', [attached('review')]: reviewLine });
  expect([paths(found), describePassedOver(found.passedOver)]).toEqual([
    [expect.stringContaining('review')],
    'Kept 1 possible attachment.',
  ]);
});

test('a log that cannot be read may hold a report, so it is not passed over', async () => {
  const files = { 'a/1.json': reviewLine, 'a/2.log.gz': gzipSync(reviewLine).subarray(0, -20) };
  expect(paths(await list(files, 'a'))).toEqual(['a/1.json', 'a/2.log.gz']);
  expect(paths(await list({ 'b.zip': zipOf(files) }))).toEqual(['b.zip/a/1.json', 'b.zip/a/2.log.gz']);

  const locked = { size: 9, slice: () => locked, arrayBuffer: () => Promise.reject(new Error('Denied')) };
  expect(paths(await listFiles([{ path: 'a/3.log', root: 'a', content: locked }], look))).toEqual([
    'a/3.log',
  ]);
});

test('text that is given by itself is always opened, and an image only if nothing else is', async () => {
  expect(paths(await list({ 'notes.txt': 'hello', 'shot.png': PNG }))).toEqual(['notes.txt']);
  expect(paths(await list({ 'shot.png': PNG }))).toEqual(['shot.png']);
});

test('a browser’s copies of a download come after it', async () => {
  expect(paths(await list({ 'run (2).json': '', 'run (1).json': '', 'run.json': '' }))).toEqual([
    'run.json',
    'run (1).json',
    'run (2).json',
  ]);
});

describe('a zip', () => {
  const stored = zipOf({ 'a.json': reviewLine }, { level: 0 });
  const changed = (change) => {
    const copy = Buffer.from(stored);
    change(copy, copy.indexOf('PK\x01\x02'));
    return copy;
  };

  test.each([
    ['cut short', stored.subarray(0, -30), 'damaged'],
    ['with one changed byte', changed((zip) => (zip[60] ^= 1)), 'damaged'],
    ['that is encrypted', changed((zip, directory) => (zip[6] = zip[directory + 8] = 1)), 'encrypted'],
    [
      'compressed with Deflate64',
      changed((zip, directory) => (zip[8] = zip[directory + 10] = 9)),
      'compressed in a way',
    ],
    [
      'compressed with bzip2',
      changed((zip, directory) => (zip[8] = zip[directory + 10] = 12)),
      'compressed in a way',
    ],
  ])('%s is refused whole', async (_, zip, words) => {
    expect(await refusalOf(zip)).toEqual({ rule: 'json/syntax', message: expect.stringContaining(words) });
  });

  test.each([
    ['from Windows', { 'b\\': '', 'b\\c.json': '{}' }, ['b/c.json']],
    ['made from a parent folder', { '../b/c.json': '{}', '/d/e.json': '{}' }, ['b/c.json', 'd/e.json']],
    [
      'of a hidden folder',
      { '.b/c.json': '{}', '.b/.git/d.json': '{}', '__MACOSX/.b/._c.json': PNG },
      ['.b/c.json'],
    ],
    ['of a hidden folder and a note', { '.b/c.json': '{}', 'README.txt': 'hi' }, ['.b/c.json']],
    ['of a hidden folder and a report', { '.b/c.json': '{}', 'd.json': '{}' }, ['d.json']],
    [
      'of only what git and macOS keep',
      { '.git/a.json': '{}', '__MACOSX/b.json': '{}', '._c.json': '{}' },
      [],
    ],
    ['of a hidden folder further down', { 'b/.c/d.json': '{}' }, ['b/.c/d.json']],
    [
      'that holds only zips',
      { 'b.zip': stored, 'c.zip': stored, 'notes.txt': 'hi' },
      ['b.zip/a.json', 'c.zip/a.json'],
    ],
    ['that holds a zip beside its reports', { 'b.zip': stored, 'c.json': '{}' }, ['c.json']],
  ])('%s opens', async (_, files, expected) => {
    expect(paths(await list({ 'a.zip': zipOf(files) }))).toEqual(expected.map((path) => `a.zip/${path}`));
  });

  test('in a folder opens only if nothing else does', async () => {
    expect(paths(await list({ 'a/b.zip': stored, 'a/notes.txt': 'hi' }, 'a'))).toEqual(['a/b.zip/a.json']);
    expect(paths(await list({ 'a/b.zip': stored, 'a/c.json': '{}' }, 'a'))).toEqual(['a/c.json']);
  });

  test('that is damaged inside another is refused by itself', async () => {
    const { files } = await list({ 'a.zip': zipOf({ 'b.zip': stored.subarray(0, -30), 'c.zip': stored }) });
    expect(files.map(({ refusal }) => refusal?.message)).toEqual([
      expect.stringContaining('damaged'),
      undefined,
    ]);
  });

  test('that lies too deep in others is refused, and not passed over', async () => {
    const nested = [1, 2, 3, 4].reduce((inner) => zipOf({ 'b.zip': inner }), stored);
    expect(await refusalOf(nested)).toEqual({
      rule: 'json/limit',
      message: expect.stringContaining('3 other zips'),
    });
  });

  test('has its symbolic links passed over', async () => {
    const link = [Buffer.from('1.json'), { os: 3, attrs: 0o120777 << 16 }];
    const found = await list({ 'a.zip': zipSync({ '1.json': Buffer.from('{}'), 'latest.json': link }) });
    expect([paths(found), describePassedOver(found.passedOver)]).toEqual([
      ['a.zip/1.json'],
      'Passed over 1 symbolic link.',
    ]);
  });
});

describe('all that is unpacked counts toward one limit', () => {
  beforeEach(() => {
    const real = { ...LIMITS };
    Object.assign(LIMITS, { bytes: 10_000, documents: 10, files: 10 });
    return () => Object.assign(LIMITS, real);
  });

  const large = reviewLine.padEnd(6000);
  const lines = '{}\n'.repeat(6);
  const htmlOf = (...contents) => {
    const documents = contents.map(({ length }) => ({ size: length }));
    const data = gzipSync(Buffer.concat([`${JSON.stringify({ documents })}\n`, ...contents].map(bytesOf)));
    return `<meta name="tallyglass-format" content="1"><script id="tallyglass-documents">${data.toString('base64url')}</script>`;
  };
  const zipOfTwo = (ending, content) => zipOf({ [`a.${ending}`]: content, [`b.${ending}`]: content });
  const sixFiles = Object.fromEntries([1, 2, 3, 4, 5, 6].map((name) => [name, '']));

  test.each([
    ['files in a zip', zipOfTwo('json', large), '256 MB'],
    ['gzip in a zip', zipOfTwo('json.gz', gzipSync(large)), '256 MB'],
    ['gzip under another name', zipOfTwo('json', gzipSync(large)), '256 MB'],
    ['gzipped logs in a zip', zipOfTwo('log.gz', gzipSync(large)), '256 MB'],
    ['zips in a zip', zipOfTwo('zip', zipOf({ 'a.json': large })), '256 MB'],
    ['HTML files in a zip', zipOfTwo('html', htmlOf(large)), '256 MB'],
    ['gzip in an HTML file', htmlOf(gzipSync(large), gzipSync(large)), '256 MB'],
    ['JSON Lines in a zip', zipOfTwo('jsonl', lines), '50,000 documents'],
    ['documents in an HTML file', htmlOf(...Array(11).fill('{}')), '50,000 documents'],
    ['JSON Lines in an HTML file', htmlOf(lines, lines), '50,000 documents'],
    ['files of zips in a zip', zipOfTwo('zip', zipOf(sixFiles)), '50,000 files'],
  ])('%s', async (_, content, limit) => {
    expect((await list({ packed: content })).files).toMatchObject([
      { path: 'packed', refusal: { rule: 'json/limit', message: expect.stringContaining(limit) } },
    ]);
  });

  test('in a folder, where the files that fit still open', async () => {
    const packed = gzipSync(large);
    const { files } = await list(
      { 'a/1.json.gz': packed, 'a/2.json.gz': packed, 'a/3.json.gz': gzipSync('{}') },
      'a',
    );
    expect(files.map(({ refusal }) => refusal?.message)).toEqual([
      undefined,
      expect.stringContaining('The folder is larger than the limit'),
      undefined,
    ]);
  });
});

test('a folder of too many files is refused, naming the limit', async () => {
  const content = new Blob([]);
  const { files } = await listFiles(
    Array.from({ length: 50_001 }, (_, index) => ({ path: `a/${index}.json`, root: 'a', content })),
    look,
  );
  expect(files).toMatchObject([
    { path: 'a', refusal: { rule: 'json/limit', message: expect.stringContaining('50,000 files') } },
  ]);
});

test('a folder’s report in XML is chosen by its first bytes, without being read whole', async () => {
  const report = `<?xml version="1.0"?>\n<testsuite>${'<testcase name="a"/>'.repeat(100)}`;
  const texts = {
    'ci/a.xml': `${report}</testsuite>`,
    'ci/cut.txt': `\ufeff${report}`,
    'ci/pom.xml': '<project/>',
  };
  const readWhole = [];
  const files = Object.entries(texts).map(([path, text]) => {
    const arrayBuffer = () => (readWhole.push(path), new Blob([text]).arrayBuffer());
    return { path, root: 'ci', content: Object.assign(new Blob([text]), { arrayBuffer }) };
  });
  expect(paths(await listFiles(files, look))).toEqual(['ci/a.xml', 'ci/cut.txt']);
  expect(readWhole).toEqual(['ci/pom.xml']);
});
