import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { version } from '../package.json';
import { DEFAULT_DISCLOSURE } from '../src/model/sensitive.ts';
import { parsePermalink } from '../src/sharing/permalink.ts';
import { newApp } from './app.ts';
import { tallyglassHere } from './command-here.ts';
import { tallyglass } from './command.ts';
import { writeFolder } from './sets.ts';
import { exampleText } from './support.ts';

const sha256 = (content) => createHash('sha256').update(content).digest('hex');
const TITLE = 'Release <4> *sign-off*';

describe('a record', () => {
  test.each([
    [['check', 'check.json', '--format=markdown'], 'check'],
    [['history', 'nights', '--format=markdown'], 'nights/2026-12-10'],
    [['html', 'check.json'], 'check'],
  ])('of %j has the title as text, the version and the hashes', async (args, name) => {
    const { stdout } = await tallyglass([...args, '--title', TITLE]);
    for (const part of [`Tallyglass ${version}`, sha256(exampleText(name)), 'sign-off'])
      expect(stdout).toContain(part);
    expect(stdout).not.toContain(TITLE);
  });

  test('has only the hash of the shared copy of a document that loses fields, and says so', async () => {
    const app = newApp();
    await app.openFile(exampleText('snapshot'));
    const [{ bytes }] = (await parsePermalink((await app.link()).split('#')[1])).documents;
    const printout = JSON.stringify(
      await app.ask('printout', { ...app.getState().page, revealed: true }, {}),
    );
    expect(await app.markdown()).not.toContain(sha256(bytes));
    const titled = await app.ask('markdown', app.getState().page.route, { title: 'A' }, DEFAULT_DISCLOSURE);
    const html = (await tallyglass(['html', 'snapshot.json'])).stdout;
    const markdown = (await tallyglassHere(['check', 'snapshot.json', '--format=markdown', '--title=A']))
      .stdout;
    for (const text of [titled, printout, html, markdown]) {
      expect(text).toContain(sha256(bytes));
      expect(text).toContain('fields were removed');
      expect(text).not.toContain(sha256(exampleText('snapshot')));
    }
  });

  test('keeps its title in a link, whose recipient still gets the report’s kind', async () => {
    const [sender, recipient] = [newApp(), newApp()];
    await sender.openFile(exampleText('test-run'));
    const request = { base: 'https://a.example/', view: { title: TITLE }, disclosure: DEFAULT_DISCLOSURE };
    const { link } = await sender.ask('share', sender.getState().page, request);
    expect(new URLSearchParams(link.split('#')[1]).get('title')).toBe(TITLE);
    await recipient.openText(link);
    expect(recipient.shown().kind).toBe('tests');
    expect(await recipient.markdown()).toMatch(/^## Release /);
  });
});

test.each([
  ['check', 'check.json'],
  ['history', 'nights'],
])('the Markdown of %s has no hashes without a title', async (...args) => {
  const { stdout } = await tallyglassHere([...args, '--format=markdown']);
  expect(stdout).toMatch(/^## /);
  expect(stdout).not.toContain('SHA-256');
});

test('check gives each file’s hash to programs', async () => {
  const { documents } = JSON.parse((await tallyglassHere(['check', 'check.json', '--format=json'])).stdout);
  expect(documents[0].sha256).toBe(sha256(exampleText('check')));
});

test('--require-evidence fails a verification without its own receipt, and nothing else', async () => {
  const run = (...files) => tallyglassHere(['check', ...files, '--require-evidence']);
  expect(await run('verification.json')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('without its receipt'),
  });
  expect((await run('verification.json', 'receipt.json', 'review.json')).status).toBe(0);
  const folder = writeFolder({
    'receipt.json': exampleText('receipt').replace(/"generated": "\d{4}/, '"generated": "2001'),
  });
  expect(await run('verification.json', `${folder}/receipt.json`, '--fail-on=error')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('without its receipt'),
  });
});
