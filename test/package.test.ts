import { execFileSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { publint } from 'publint';
import { subset } from 'semver';
import { expect, onTestFinished, test } from 'vitest';
import { startServer } from './command.ts';
import { fromRoot } from './support.ts';

const PROGRAM = `
import { check, history, html, type Input } from 'tallyglass';
const inputs: Input[] = [{ name: 'a.xml', content: '<testsuite><testcase name="a"><error/></testcase></testsuite>' }];
const { documents, exitStatus } = await check(inputs, { failOnOutcome: 'failure' });
// @ts-expect-error
await check(inputs, { level: 'high' }).catch(() => {});
console.log(documents[0].outcome, exitStatus, (await history(inputs)).exitStatus, (await html(inputs)).html.slice(0, 15));
`;

test('the packed tarball passes publint, has its docs and no dependencies, and its commands and its typed library work', async () => {
  const folder = mkdtempSync(`${tmpdir()}/tallyglass-`);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const run = (command, args, cwd = `${folder}/user`) =>
    execFileSync(command, args, { cwd, encoding: 'utf8' });

  // Packed from a copy without scripts, because packing would rebuild the site under the other tests.
  const manifest = JSON.parse(readFileSync(fromRoot('package.json'), 'utf8'));
  for (const part of [...manifest.files, 'src', 'README.md', 'LICENSE'])
    cpSync(fromRoot(part), `${folder}/source/${part}`, { recursive: true });
  writeFileSync(`${folder}/source/package.json`, JSON.stringify({ ...manifest, scripts: {} }));
  const [{ filename }] = JSON.parse(run('npm', ['pack', '--json'], `${folder}/source`));
  mkdirSync(`${folder}/user`);
  writeFileSync(`${folder}/user/package.json`, '{}');
  run('npm', ['install', '--offline', `../source/${filename}`]);
  expect(readdirSync(`${folder}/user/node_modules`).filter((name) => !name.startsWith('.'))).toEqual([
    'tallyglass',
  ]);

  const installed = `${folder}/user/node_modules/tallyglass`;
  expect((await publint({ pkgDir: installed, pack: false })).messages).toEqual([]);
  const linked = readFileSync(`${installed}/README.md`, 'utf8').match(/(?<=\]\()(?!https?:)[^)#]+/g);
  expect(linked).toContain('docs/command.md');
  expect(
    [...linked, 'CHANGELOG.md', 'dist-cli/licences.txt'].filter(
      (path) => !existsSync(`${installed}/${path}`),
    ),
  ).toEqual([]);

  const command = `${folder}/user/node_modules/.bin/tallyglass`;
  const report = fromRoot('public/examples/check.json');
  expect(run(command, ['--version'])).toBe(`${manifest.version}\n`);
  expect(run(command, ['check', report])).toContain('consistent');
  expect(run(command, ['link', report])).toMatch(/#doc=.*&v=1\n$/);
  run(command, ['html', report, '--output', 'report.html']);
  expect(run(command, ['check', 'report.html'])).toContain('report.html/check.json: consistent');
  writeFileSync(`${folder}/user/use.mts`, PROGRAM);
  run(fromRoot('node_modules/.bin/tsc'), [
    'use.mts',
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
  ]);
  expect(run(process.execPath, ['use.mjs'])).toBe('failure 1 2 <!doctype html>\n');
  const { url, stop } = await startServer([], { command: [command] });
  onTestFinished(stop);
  expect(await (await fetch(url)).text()).toContain('<title>Tallyglass</title>');
});

test('every Node version that the package admits is one that its dependencies admit', () => {
  const { packages } = JSON.parse(readFileSync(fromRoot('package-lock.json'), 'utf8'));
  const ours = JSON.parse(readFileSync(fromRoot('package.json'), 'utf8')).engines.node;
  const narrower = Object.entries(packages).filter(
    ([, { engines, optional }]) => engines?.node && !optional && !subset(ours, engines.node),
  );
  expect(narrower.map(([name, { engines }]) => `${name}: ${engines.node}`)).toEqual([]);
});
