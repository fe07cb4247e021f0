import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { bytesOf, zipOf } from '../../test/sets.ts';
import { createInspector } from '../inspection/inspector.ts';
import { KINDS } from '../kinds.ts';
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
      'compressed with bzip2',
      changed((zip, directory) => (zip[8] = zip[directory + 10] = 12)),
      'compressed in a way',
    ],
  ])('%s is refused whole', async (_, zip, words) => {
    expect(await refusalOf(zip)).toEqual({ rule: 'json/syntax', message: expect.stringContaining(words) });
  });

  test('from Windows has its folders', async () => {
    expect(paths(await list({ 'a.zip': zipOf({ 'b\\c.json': '{}' }) }))).toEqual(['a.zip/b/c.json']);
  });

  test('that inflates past the limit is refused, naming it', async () => {
    const part = new Uint8Array(130 * 1024 * 1024);
    expect(await refusalOf(zipOf({ 'a.json': part, 'b.json': part }, { level: 1 }))).toEqual({
      rule: 'json/limit',
      message: expect.stringContaining('256 MB'),
    });
  }, 60_000);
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
