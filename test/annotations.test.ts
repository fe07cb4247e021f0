import { expect, test } from 'vitest';
import { parseAnnotations, tallyglass } from './command.ts';
import { writeFolder } from './sets.ts';
import { exampleText } from './support.ts';
import { ctrf } from './test-runs.ts';

function annotate(files, args, folder = '') {
  const cwd = `${writeFolder({ '.git/HEAD': '', ...files })}/${folder}`;
  const { status, stdout } = tallyglass([...args, '--format=github'], { cwd });
  return { status, stdout, annotations: parseAnnotations(stdout) };
}

const SOURCES = {
  'packages/api/src/a.test.js': '',
  'packages/web/src/a.test.js': '',
  'packages/web/src/only.test.js': '',
};
const failing = (file) => ctrf({ adds: 'failed' }, { file });

test.each([
  [
    'a path from the package that holds the report',
    'packages/web/out/unit.json',
    'src/a.test.js',
    'packages/web/src/a.test.js',
  ],
  [
    'a report that is named after its package',
    'reports/api.json',
    'src/a.test.js',
    'packages/api/src/a.test.js',
  ],
  [
    'another machine’s path',
    'unit.json',
    '/builds/shop/packages/web/src/a.test.js',
    'packages/web/src/a.test.js',
  ],
  [
    'a path on Windows',
    'unit.json',
    'D:\\a\\shop\\packages\\api\\src\\a.test.js',
    'packages/api/src/a.test.js',
  ],
  ['a container’s path', 'unit.json', '/app/src/only.test.js', 'packages/web/src/only.test.js'],
  ['a path that two packages have', 'unit.json', 'src/a.test.js', undefined],
])('in a monorepo, an annotation finds the file for %s', (_, report, file, expected) => {
  const { annotations } = annotate({ ...SOURCES, [report]: failing(file) }, ['check', report]);
  expect(annotations.map(({ properties }) => properties.file)).toEqual([expected]);
});

test('the path is from the repository’s root, wherever the command runs', () => {
  const files = { ...SOURCES, 'packages/api/unit.json': failing('src/a.test.js') };
  expect(annotate(files, ['check', 'unit.json'], 'packages/api')).toMatchObject({
    status: 0,
    annotations: [{ level: 'error', properties: { file: 'packages/api/src/a.test.js', line: '3' } }],
  });
});

test('a name or a message stays text, whatever it holds', () => {
  const text = 'a::b, 100%0A %25\n::error::forged';
  const report = ctrf({ [text]: { status: 'failed', message: 'x: 5%, y::z' } }, { file: 'a,b.js' });
  const { annotations, stdout } = annotate({ 'a,b.js': '', 'unit.json': report }, ['check', 'unit.json']);
  expect(annotations).toEqual([
    {
      level: 'error',
      properties: { file: 'a,b.js', line: '3', title: `unit.json: a,b.js › ${text}` },
      message: `a,b.js › ${text}\nx: 5%, y::z`,
    },
  ]);
  expect(stdout.trimEnd().split('\n')).toHaveLength(2);
});

test('history annotates only the new failures that would fail its gate', () => {
  const files = {
    'ci/1.json': ctrf({ old: 'failed', broke: 'passed', accepted: 'passed' }),
    'ci/2.json': ctrf({ old: 'failed', broke: 'failed', accepted: 'failed' }),
    'known.json': { tallyglass: 'known-failures@1', failures: [{ name: 'a.test.js › accepted' }] },
  };
  for (const [flags, status] of [
    [[], 0],
    [['--fail-on-regression'], 1],
  ])
    expect(annotate(files, ['history', 'ci', 'known.json', ...flags])).toMatchObject({
      status,
      annotations: [{ message: 'a.test.js › broke\nbroke went wrong' }],
    });
});

test('of many failures, each cause and each report is annotated, and the rest are counted', () => {
  const same = Array.from({ length: 150 }, (_, index) => [
    `query ${index}`,
    { status: 'failed', message: `Refused on ${index}` },
  ]);
  const files = {
    'a.json': ctrf({
      ...Object.fromEntries(same.slice(0, 50)),
      rare: 'failed',
      ...Object.fromEntries(same.slice(50)),
    }),
    'b.json': ctrf({ other: 'failed' }),
  };
  const { annotations } = annotate(files, ['check', 'a.json', 'b.json']);
  expect(annotations.map(({ level }) => level)).toEqual([...Array(10).fill('error'), 'notice']);
  expect(annotations.map(({ message }) => message).join()).toMatch(/other went.*rare went.*142 more errors/s);
});

test('check annotates a document’s own problem at its line, and a doubt', () => {
  const { annotations } = annotate({ 'out/run.json': exampleText('faults'), 'out/none.json': ctrf({}) }, [
    'check',
    'out',
  ]);
  expect(annotations).toContainEqual({
    level: 'warning',
    properties: { file: 'out/run.json', line: '250', col: '17', title: 'run.json: check/tally' },
    message: 'The tally says 3 proved, but 2 results are proved.',
  });
  expect(annotations.find(({ level }) => level === 'warning').message).toBe('No test ran in none.json.');
});

test.each(['check', 'history'])(
  '%s annotates a failure once for a matrix, and once for each package',
  (command) => {
    const listFiles = (jobs, sources) => {
      const reports = jobs.flatMap((job) => [
        [`ci/main/${job}.json`, ctrf({ adds: 'passed' }, { file: 'src/a.test.js' })],
        [`ci/pr/${job}.json`, failing('src/a.test.js')],
      ]);
      const { annotations } = annotate({ ...sources, ...Object.fromEntries(reports) }, [command, 'ci']);
      return annotations.map(({ properties }) => properties.file);
    };
    expect(listFiles(['linux', 'windows'], { 'src/a.test.js': '' })).toEqual(['src/a.test.js']);
    expect(listFiles(['api', 'web'], SOURCES)).toEqual([
      'packages/api/src/a.test.js',
      'packages/web/src/a.test.js',
    ]);
  },
);

test('check annotates what turns its gate red without a failure', () => {
  const files = { 'other.json': { a: 1 }, 'partial.json': exampleText('verification') };
  const { annotations } = annotate(files, ['check', 'other.json', 'partial.json', 'gone.json']);
  expect(annotations.map(({ level, properties }) => [level, properties.title])).toEqual([
    ['error', 'other.json: unrecognised'],
    ['warning', 'Doubt: unreadable'],
    ['warning', 'partial.json: incomplete'],
  ]);
});
