import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { COMMAND } from './command.ts';
import { validateRun, writeFolder } from './sets.ts';
import { fromRoot } from './support.ts';

const [, recipe] = /## In GitHub Actions.*?```yaml\n(.*?)```/s.exec(
  readFileSync(fromRoot('docs/command.md'), 'utf8'),
);
const scripts = [...recipe.matchAll(/^( +)run: \|\n((?:\1 .*\n)+)/gm)].map(([, , script]) => script);

const PROGRAMS = {
  // Like the real one, it exits 1 where a package failed.
  'bin/bentoo': '#!/bin/sh\n[ -f made.json ] && cp made.json "${3#--export=}"\nexit 1\n',
  'bin/npx': `#!/bin/sh\nshift 2\nexec "${process.execPath}" "${COMMAND}" "$@"\n`,
};

function temporaryFolder(files) {
  const folder = writeFolder(files);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs the job in a fresh checkout, as GitHub does. `cache` is the folder that an earlier job saved. */
function runJob(runNumber, report, cache) {
  const cwd = temporaryFolder({ ...PROGRAMS, 'summary.md': '' });
  for (const program of Object.keys(PROGRAMS)) chmodSync(`${cwd}/${program}`, 0o755);
  if (report) writeFileSync(`${cwd}/made.json`, typeof report === 'string' ? report : JSON.stringify(report));
  if (cache) cpSync(cache, `${cwd}/nights`, { recursive: true });
  const env = {
    PATH: `${cwd}/bin:${process.env['PATH']}`,
    GITHUB_RUN_NUMBER: String(runNumber),
    GITHUB_STEP_SUMMARY: `${cwd}/summary.md`,
  };
  const { status } = spawnSync('bash', ['-e', '-c', scripts.join('')], { cwd, env });
  return {
    status,
    summary: readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8'),
    hasHtml: existsSync(`${cwd}/report.html`),
    cache: `${cwd}/nights`,
  };
}

const [passing, failing] = [validateRun({ a: 'P' }), validateRun({ a: 'F' })];
const saying = (status, words, hasHtml = true) => ({
  status,
  hasHtml,
  summary: expect.stringContaining(words),
});

test('a regression fails its night and a re-run, also after a night without a report', () => {
  const first = runJob(8, passing);
  expect(first).toMatchObject(saying(0, 'no earlier nights'));
  const missing = runJob(9, undefined, first.cache);
  expect(missing).toMatchObject(saying(1, 'no report tonight', false));
  const broke = runJob(10, failing, missing.cache);
  expect(broke).toMatchObject(saying(1, '1 newly failing'));
  expect(runJob(10, failing, broke.cache)).toMatchObject(saying(1, '1 newly failing'));
});

test('a night whose cache is lost says that nothing was compared', () => {
  expect(runJob(40, failing)).toMatchObject(saying(0, 'no earlier nights'));
});

test('an old failure passes, thirty nights are kept, and a cut-off report is not among them', () => {
  const nights = temporaryFolder(
    Object.fromEntries(Array.from({ length: 30 }, (_, night) => [`run-${night + 1}.json`, failing])),
  );
  const cutOff = runJob(31, JSON.stringify(failing).slice(0, 90), nights);
  expect(cutOff).toMatchObject({ status: 1, summary: expect.stringContaining('unreadable') });
  const next = runJob(32, failing, cutOff.cache);
  expect(next).toMatchObject(saying(0, '30 runs: 1 still failing'));
  expect(readdirSync(next.cache)).not.toContain('run-1.json');
});
