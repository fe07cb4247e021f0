import { cpSync, rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { startServer } from './command.ts';
import { writeFolder } from './sets.ts';
import { example, fromRoot } from './support.ts';

/** Serves one report from a copy of the built command, with an app of two files. */
async function serveCopy() {
  const folder = writeFolder({
    'package.json': { type: 'module' },
    'dist/index.html': 'The app',
    'dist/app.js': '',
    'report.json': example('check'),
  });
  cpSync(fromRoot('dist-cli'), `${folder}/dist-cli`, { recursive: true });
  const command = [process.execPath, `${folder}/dist-cli/tallyglass.js`];
  const { url, stop } = await startServer([`${folder}/report.json`], { command });
  onTestFinished(stop);
  return { folder, url };
}

test('the server answers any range with the whole file', async () => {
  const { url } = await serveCopy();
  for (const range of ['bytes=5-2', 'bytes=-3', 'bytes=1-2', 'lines']) {
    const response = await fetch(url, { headers: { range } });
    expect([response.status, await response.text()], range).toEqual([200, 'The app']);
  }
});

test('the server goes on after a file of the app or a report is deleted', async () => {
  const { folder, url } = await serveCopy();
  rmSync(`${folder}/dist/app.js`);
  rmSync(`${folder}/report.json`);
  expect((await fetch(new URL('/app.js', url))).status).toBe(404);
  const report = new URL(`/files/${url.hash.replace('#open=', '')}/0`, url);
  await expect(fetch(report).then((response) => response.json())).rejects.toBeInstanceOf(Error);
  const page = await fetch(url);
  expect([await page.text(), page.headers.get('cache-control')]).toEqual(['The app', 'no-cache']);
});
