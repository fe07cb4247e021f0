import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { COMMAND, parseAnnotations } from './command.ts';
import { writeFolder } from './sets.ts';
import { fromRoot } from './support.ts';

const [, recipe] = /```yaml\n(.*?)```/s.exec(readFileSync(fromRoot('docs/pull-requests.md'), 'utf8'));
const [testAndLint, compare, keep] = [...recipe.matchAll(/^( +)run: \|\n((?:\1 .*\n)+)/gm)].map(
  ([, , script]) => script,
);

const NPX = `#!/bin/sh
program=$1; shift
[ "$program" = tallyglass ] && exec "${process.execPath}" "${COMMAND}" "$@"
exec "${fromRoot('node_modules/.bin')}/$program" "$@"
`;

const testFile = (body) => `import { expect, test } from 'vitest';\n${body}\n`;
const MAIN = {
  'packages/api/src/sum.test.js': testFile(`test('is old', () => expect(1).toBe(2));`),
  'packages/web/src/sum.test.js': testFile(`test('adds', () => expect(1 + 1).toBe(2));`),
};

/** Runs the job's steps in a fresh checkout, as GitHub does. `cache` is the folder that a job on main saved. */
function runJob(files, { cache, isPush = false } = {}) {
  const cwd = writeFolder({
    ...files,
    '.git/HEAD': '',
    '.gitignore': 'node_modules',
    '.oxlintrc.json': { rules: { 'no-debugger': 'error' } },
    'bin/npx': NPX,
    'summary.md': '',
  });
  chmodSync(`${cwd}/bin/npx`, 0o755);
  mkdirSync(`${cwd}/node_modules`);
  symlinkSync(fromRoot('node_modules/vitest'), `${cwd}/node_modules/vitest`);
  if (cache) cpSync(cache, `${cwd}/reports/main`, { recursive: true });
  const env = { PATH: `${cwd}/bin:${process.env['PATH']}`, GITHUB_STEP_SUMMARY: `${cwd}/summary.md` };
  const runStep = (script) => spawnSync('bash', ['-e', '-c', script], { cwd, env, encoding: 'utf8' });
  const tested = runStep(testAndLint);
  if (tested.status !== 0) return { status: tested.status };
  const { status, stdout } = runStep(compare);
  if (isPush) runStep(keep);
  return {
    status,
    places: parseAnnotations(stdout).map(({ properties: { file, line } }) => `${file}:${line}`),
    summary: readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8'),
    hasHtml: existsSync(`${cwd}/report.html`),
    cache: `${cwd}/reports/main`,
  };
}

test('the workflow is red for what a pull request broke, and marks it in the right package', () => {
  const main = runJob(MAIN, { isPush: true });
  expect(main).toMatchObject({
    status: 1,
    places: ['packages/api/src/sum.test.js:2'],
    summary: expect.stringContaining('Main has no reports yet'),
    hasHtml: true,
  });
  expect(runJob(MAIN, main)).toMatchObject({
    status: 0,
    places: [],
    summary: expect.stringContaining('1 still failing'),
  });
  const broken = {
    ...MAIN,
    'packages/web/src/sum.test.js': testFile(`test('adds', () => expect(1 + 2).toBe(2));`),
    'packages/web/src/sum.js': 'export const sum = 3;\ndebugger;\n',
  };
  expect(runJob(broken, main)).toMatchObject({
    status: 1,
    places: ['packages/web/src/sum.js:2', 'packages/web/src/sum.test.js:2'],
    summary: expect.stringContaining('## 2 jobs: 2 newly failing, 1 still failing'),
    hasHtml: true,
  });
});

test('the workflow is red if Vitest fails for a reason that its report leaves out', () => {
  const unhandled = testFile(
    `test('passes', async () => { Promise.reject(new Error('late')); await new Promise((done) => setTimeout(done, 20)); });`,
  );
  expect(runJob({ 'a.test.js': unhandled })).toEqual({ status: 1 });
});
