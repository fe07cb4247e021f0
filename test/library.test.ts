import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { check, history } from '../src/library/index.ts';
import { tallyglassHere } from './command-here.ts';
import { fromRoot } from './support.ts';

const [REPORT, NIGHTS] = ['check.json', 'nights'].map((name) => fromRoot(`public/examples/${name}`));

test.each([
  ['check', check, REPORT, { failOnOutcome: 'failure' }, '--fail-on-outcome=failure'],
  ['history', history, NIGHTS, { failOnRegression: true }, '--fail-on-regression'],
])('%s gives what the command prints, and its status', async (name, run, path, options, flag) => {
  const { stdout, stderr, status } = await tallyglassHere([name, path, flag, '--format=json', '--title=A']);
  expect(await run([path], { ...options, title: 'A' })).toStrictEqual({
    ...JSON.parse(stdout),
    exitStatus: status,
    warnings: stderr.match(/(?<=^tallyglass: ).*/gm) ?? [],
  });
  expect(status).toBe(1);
});

test('text and bytes read as the file does', async () => {
  const bytes = readFileSync(REPORT);
  const results = await Promise.all(
    [REPORT, { name: REPORT, content: bytes }, { name: REPORT, content: String(bytes) }].map((input) =>
      check([input]),
    ),
  );
  expect(results.slice(1)).toEqual([results[0], results[0]]);
});

test('it prints nothing, and calls at one time keep their warnings apart', async () => {
  const writes = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, 'write'));
  const [alone, many] = await Promise.all([history([REPORT]), history([NIGHTS])]);
  expect([alone.exitStatus, alone.warnings, many.warnings]).toEqual([
    2,
    [expect.stringContaining('no series')],
    [],
  ]);
  expect(writes.flatMap(({ mock }) => mock.calls)).toEqual([]);
  vi.restoreAllMocks();
});

test.each([
  [[REPORT, 'gone.json'], {}, 'Cannot open gone.json: no such file or directory.'],
  [[], {}, 'check needs a file'],
  [REPORT, {}, 'takes a list of paths'],
  [[REPORT], { level: 'high' }, '--level takes error, warning or note, not “high”.'],
  [[REPORT], { failOnOutcom: 'failure' }, '--fail-on-outcom is not an option of check.'],
  [[REPORT], { requireEvidence: 'yes' }, 'takes true or false'],
  [[REPORT], { schema: [{ name: 's.json', content: '{"type":"text"}' }] }, /s\.json:1:9: .*cannot be used/s],
])('%j with %j is refused in the command’s words', async (inputs, options, message) => {
  await expect(check(inputs, options)).rejects.toThrow(message);
});

test('a failure has its file and line where the report states them, and a document its tool', async () => {
  const finding = (ruleId, physicalLocation) => ({
    ruleId,
    level: 'error',
    message: { text: 'Found.' },
    locations: physicalLocation && [{ physicalLocation }],
  });
  const scan = (name, startLine) => {
    const artifactLocation = { uri: 'src/cart.ts' };
    const results = [
      finding('a', { artifactLocation, region: { startLine } }),
      finding('b', { artifactLocation }),
      finding('c'),
    ];
    return {
      name,
      content: JSON.stringify({
        version: '2.1.0',
        runs: [{ tool: { driver: { name: 'oxlint' } }, results }],
      }),
    };
  };
  const toLocations = (failures) => failures.map(({ file, line }) => [file, line]);
  const expected = [
    ['src/cart.ts', 12],
    ['src/cart.ts', undefined],
    [undefined, undefined],
  ];

  const { documents } = await check([scan('2.sarif', 12), REPORT, { name: 'a.json', content: '{}' }]);
  expect(documents.map(({ tool }) => tool)).toEqual(['oxlint', 'bentoo', null]);
  expect(toLocations(documents[0].failures)).toEqual(expected);
  const { series } = await history([scan('1.sarif', 7), scan('2.sarif', 12)]);
  expect(toLocations(series[0].subjects)).toEqual(expected);
});
