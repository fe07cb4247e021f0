import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { tallyglassHere } from './command-here.ts';
import { writeFolder } from './sets.ts';
import { fromRoot } from './support.ts';

const testsFor = (runner) => `import { expect, test } from '${runner}';
import { add, half } from './src/sums.js';
test('adds', () => expect(add(2, 3)).toBe(5));
test('halves', () => expect(half(8)).toBe(4));
`;

const SOURCES = [
  'export const add = (a, b) => a + b;\nexport const half = (a) => a / 2;\n',
  'export const add = (a, b) => a + b;\nexport function half(a) {\n  debugger;\n  return a / 4;\n}\n',
];

/** Each writes into the night's folder, or else prints its report. None of these tests starts a browser. */
const TOOLS = {
  Vitest: {
    args: (night) => [
      'vitest/vitest.mjs',
      'run',
      'sums.test.js',
      '--reporter=json',
      '--reporter=junit',
      `--outputFile.json=${night}/r.json`,
      `--outputFile.junit=${night}/r.xml`,
    ],
    planted: ['sums.test.js › halves', 'sums.test.js › halves'],
  },
  Playwright: {
    args: () => ['@playwright/test/cli.js', 'test', 'sums.spec.js', '--reporter=json,junit'],
    planted: ['sums.spec.js › halves', 'sums.spec.js › halves'],
  },
  oxlint: {
    args: () => ['oxlint/bin/oxlint', '--deny', 'no-debugger', '--format', 'sarif', 'src'],
    planted: [expect.stringMatching(/^src\/sums\.js › .*no-debugger/)],
    prints: 'r.sarif',
  },
};

test.each(Object.entries(TOOLS))(
  'the real %s agrees with our outcome, and its second night shows the regression',
  async (_, { args, planted, prints }) => {
    const cwd = writeFolder({
      'package.json': { type: 'module' },
      'sums.test.js': testsFor('vitest'),
      'sums.spec.js': testsFor('@playwright/test'),
      'src/sums.js': '',
    });
    symlinkSync(fromRoot('node_modules'), `${cwd}/node_modules`, 'junction');
    const ours = (...given) => tallyglassHere([...given, '--format=json'], { cwd });

    for (const [index, source] of SOURCES.entries()) {
      const night = `nights/${index + 1}`;
      mkdirSync(`${cwd}/${night}`, { recursive: true });
      writeFileSync(`${cwd}/src/sums.js`, source);
      const [program, ...rest] = args(night);
      const env = {
        PATH: process.env.PATH,
        PLAYWRIGHT_JSON_OUTPUT_FILE: `${night}/r.json`,
        PLAYWRIGHT_JUNIT_OUTPUT_FILE: `${night}/r.xml`,
      };
      const { status, stdout } = spawnSync(process.execPath, [`node_modules/${program}`, ...rest], {
        cwd,
        env,
      });
      if (prints) writeFileSync(`${cwd}/${night}/${prints}`, stdout);

      const checked = await ours('check', night, '--fail-on-outcome=incomplete');
      expect([status, checked.status]).toEqual([index, index]);
      expect(JSON.parse(checked.stdout).documents).toMatchObject(
        planted.map(() => ({ verdict: 'consistent', outcome: status === 0 ? 'success' : 'failure' })),
      );
    }

    const { status, stdout } = await ours('history', 'nights', '--fail-on-regression');
    const subjects = JSON.parse(stdout).series.flatMap((series) => series.subjects);
    expect([status, subjects.filter(({ change }) => change !== 'none').map(({ name }) => name)]).toEqual([
      1,
      planted,
    ]);
  },
  120_000,
);
