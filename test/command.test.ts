import { text as textOf } from 'node:stream/consumers';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, openSync, readFileSync } from 'node:fs';
import { get } from 'node:http';
import { randomBytes } from 'node:crypto';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parsePermalink } from '../src/sharing/permalink.ts';
import { COMMAND, startServer, tallyglass } from './command.ts';
import { tallyglassHere } from './command-here.ts';
import { example, exampleText, fromRoot, hasShared, SHARED } from './support.ts';

describe('check', () => {
  test.each([
    [['check', 'snapshot.json', 'review.json'], 0],
    [['check', 'snapshot.json', 'faults.json'], 1],
    [['check', 'faults.json', '--fail-on', 'error'], 0],
    [['check', 'snapshot.json', '--fail-on-outcome', 'failure'], 1],
    [['check', 'review.json', 'compare.json', '--fail-on-outcome', 'failure'], 0],
    [['check', 'review.json', '--fail-on-outcome', 'incomplete'], 1],
    [['check', 'snapshot.json', '--fail-on-outcome', 'incomplete'], 1],
    [['check', 'compare.json', '--fail-on-outcome', 'incomplete'], 0],
    [['check', 'compare.json', '--fail-on-outcome', 'success'], 2],
    [['check', '../icon.svg', '--fail-on=error'], 1],
    [['check', '../../package.json', '--fail-on=error'], 1],
    [['check', 'review.json', 'missing.json'], 2],
    [['check', '.'], 1],
    [['check', 'nights'], 0],
    [['history', 'nights'], 0],
    [['history', 'nights', '--fail-on-regression'], 1],
    [['history', 'manifest.json', 'check.json'], 2],
    [['history', 'nights', '../icon.svg'], 2],
    [['history', 'nights', 'missing.json'], 2],
    [['check'], 2],
    [['check', 'review.json', '--format', 'xml'], 2],
    [['check', 'review.json', '--port', '1'], 2],
    [['check', 'review.json', '--no-open'], 2],
    [['check', 'snapshot.json', '--title', '--fail-on-outcome=failure'], 2],
    [['check', 'snapshot.json', '--title=--a'], 0],
    [['--fail-on-outcome', 'failure', 'check', 'snapshot.json'], 1],
    [['history', '--help'], 0],
    [['--nonsense'], 2],
    [['missing.json', '--no-open'], 2],
    [['--help'], 0],
  ])('%j exits %i', async (args, status) => {
    const result = await tallyglassHere(args);
    expect([result.status, result.stderr !== '']).toEqual([status, status === 2]);
  });

  test('prints problems by file, line and column, and what the report says', () => {
    const { stdout } = tallyglass(['check', 'faults.json']);
    expect(stdout).toContain(
      'faults.json:250:17: warning: The tally says 3 proved, but 2 results are proved. [check/tally]\n',
    );
    expect(stdout).toContain('2 of 5 updates proved');
    expect(stdout).toMatch(/^faults.json: failed: gui-wm\/niri: niri-25.08-seat.patch no longer applies\n/);
  });

  test('prints the documented JSON', () => {
    const input = `${JSON.stringify(example('review'))}\n${exampleText('faults')}`;
    const { format, documents } = JSON.parse(
      tallyglass(['check', '-', '--format', 'json'], { input }).stdout,
    );
    expect(format).toBe(1);
    expect(documents).toMatchObject([
      {
        name: '-',
        index: 0,
        kind: 'review',
        variant: null,
        verdict: 'consistent',
        outcome: 'incomplete',
        failures: [],
        omitted: 0,
        problems: [],
        skipped: [{ rule: 'review/signature', reason: expect.any(String) }],
      },
      {
        name: '-',
        index: 1,
        kind: 'run',
        variant: 'autoupdate.check',
        verdict: 'inconsistent',
        summary: expect.stringContaining('proved'),
        outcome: 'failure',
        failures: [
          { name: 'gui-wm/niri', reason: expect.stringContaining('patch'), pointer: '/payload/results/3' },
          { name: 'media-sound/spotifyd' },
        ],
      },
    ]);
    expect(documents[1].problems).toContainEqual({
      rule: 'check/tally',
      severity: 'warning',
      message: expect.any(String),
      pointer: '/payload/tally/proved',
      line: 251,
      column: 17,
    });
  });

  test('prints Markdown, and pairs a report with its receipt', () => {
    const { stdout } = tallyglass(['check', '-', 'verification.json', '--format', 'markdown'], {
      input: JSON.stringify(example('receipt')),
    });
    expect(stdout).toMatch(/^## Tallyglass: 2 documents.*\| 6:15 \| warning \| Only the formatting/s);
  });

  test('keeps Markdown within a comment’s length, leads with the failures, and counts what it leaves out', () => {
    const lines = Array.from({ length: 1000 }, (_, index) =>
      JSON.stringify({
        tool: `t${index}`,
        rating: 9,
        outcome: index % 2 ? 'failure' : 'success',
        title: 'é'.repeat(99),
      }),
    );
    const { stdout } = tallyglass(['check', '-', '--format', 'markdown'], { input: lines.join('\n') });
    expect(Buffer.byteLength(stdout)).toBeLessThan(65_536);
    const [, ...parts] = stdout.split('### ');
    const counted = parts.map((part) => [
      part.split('\n')[0],
      part.match(/^\| /gm).length - 2 + Number(/(\d+) more/.exec(part)[1]),
    ]);
    expect(counted).toEqual([
      ['Failed', 500],
      ['Problems', 1000],
      ['Documents', 1000],
    ]);
  });

  test.each(['text', 'json', 'markdown'])('lets no control character through as %s', (format) => {
    const input = JSON.stringify({
      tool: '\u001b]0;x\u0007\u009b\u202e\nforged',
      rating: 1,
      outcome: '\r\u001b[8m',
      '\u007f': 1,
    });
    const { stdout } = tallyglass(['check', '-', '--format', format], { input });
    expect(stdout).toContain('forged');
    expect(stdout).not.toMatch(/[^\P{C}\n]|^forged/mu);
  });

  const onTerminal = (env) =>
    execFileSync(
      'script',
      ['-qec', `'${process.execPath}' '${COMMAND}' check public/examples/review.json`, '/dev/null'],
      { env: { PATH: process.env.PATH, ...env }, encoding: 'utf8' },
    );
  // Other systems have another `script`, or none.
  test.runIf(process.platform === 'linux')('uses colour on a terminal, but not under NO_COLOR', () => {
    expect(onTerminal({})).toContain('outcome \u001b[33mincomplete');
    expect(onTerminal({ NO_COLOR: '1' })).toContain(': consistent');
  });

  test.skipIf(!existsSync('/dev/full'))('says so and exits 2 when its output cannot be written', () => {
    const { status, stderr } = tallyglass(['check', 'review.json'], {
      stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'],
    });
    expect([status, stderr]).toEqual([2, 'tallyglass: Cannot write the output: no space left on device.\n']);
  });

  test.skipIf(!hasShared)('gives every intake case of the corpus its label', () => {
    const cases = JSON.parse(readFileSync(`${SHARED}/corpus/cases.json`, 'utf8')).filter(({ file }) =>
      file.startsWith('intake/'),
    );
    const { documents } = JSON.parse(
      tallyglass(['check', '--format=json', ...cases.map(({ file }) => file)], { cwd: `${SHARED}/corpus` })
        .stdout,
    );
    for (const { file, kind, variant, verdict, raises = [], notes = [], documents: count = 1 } of cases) {
      const found = documents.filter(({ name }) => name === file);
      expect({
        ...found[0],
        count: found.length,
        rules: found[0].problems.map(({ rule }) => rule),
      }).toMatchObject({
        kind,
        variant,
        verdict,
        count,
        rules: [...raises, ...notes],
      });
    }
  });
});

describe('link', () => {
  const opened = async (link) =>
    Buffer.from((await parsePermalink(link.trim().split('#')[1])).documents[0].bytes).toString();

  test('prints one link per document, and says what it left out', async () => {
    const { stdout, stderr, status } = tallyglass(['link', 'review.json', 'manifest.json']);
    const [review, manifest, end] = stdout.split('\n');
    expect([status, end, await opened(manifest)]).toEqual([0, '', exampleText('manifest')]);
    expect(review).toMatch(/^http:\/\/127\.0\.0\.1:4747\/#doc=/);
    expect(await opened(review)).not.toContain('invoice');
    expect(stderr).toContain('review.json: Left out: the account; the proof of use.');
    expect(await opened(tallyglass(['link', 'review.json', '--include-private']).stdout)).toBe(
      exampleText('review'),
    );
  });

  test('takes a report’s receipt along, whose failed eval the report alone would hide', async () => {
    const [link] = tallyglass(['link', 'verification.json', 'receipt.json']).stdout.split('\n');
    const { documents } = await parsePermalink(link.split('#')[1]);
    expect(documents.map(({ name }) => name)).toEqual(['verification.json', 'receipt.json']);
  });

  test('writes every link though nobody reads its remarks', async () => {
    const command = spawn(process.execPath, [COMMAND, 'link', '-']);
    command.stderr.destroy();
    command.stdin.end(`${JSON.stringify(example('review'))}\n`.repeat(200));
    const [links, [status]] = await Promise.all([textOf(command.stdout), once(command, 'close')]);
    expect([links.trim().split('\n').length, status]).toEqual([200, 0]);
  });

  test('takes its base from the flag, else the environment', () => {
    const env = { TALLYGLASS_URL: 'https://env.example/app/' };
    expect(tallyglass(['link', 'check.json'], { env }).stdout).toMatch(/^https:\/\/env\.example\/app\/#doc=/);
    expect(tallyglass(['link', 'check.json', '--base', 'https://flag.example'], { env }).stdout).toMatch(
      /^https:\/\/flag\.example\/#doc=/,
    );
  });

  test.each([
    ['too long', JSON.stringify([randomBytes(900_000).toString('base64')]), '1,000,000 characters'],
    ['unreadable', '{"account": "x",', '--include-private'],
  ])('exits 1 for a document that is %s', (_, input, reason) => {
    expect(tallyglass(['link', '-'], { input })).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining(reason),
    });
  });
});

test('the server gives out the app and its files, to its own names only', async () => {
  const { url, stop } = await startServer([fromRoot('public/examples/review.json'), '-'], {
    input: '{"piped": true}',
  });
  onTestFinished(stop);
  const folder = `/files/${url.hash.replace('#open=', '')}/`;
  const statusOf = async (path, host = url.host) =>
    (await once(get({ host: url.hostname, port: url.port, path, headers: { host } }), 'response'))[0].resume()
      .statusCode;

  expect([url.hostname, folder.length]).toEqual(['127.0.0.1', 56]);
  expect((await fetch(url)).headers.get('content-security-policy')).toMatch(
    /^default-src 'none'; script-src 'self';/,
  );
  const piped = await fetch(new URL(`${folder}1`, url));
  expect([await piped.text(), piped.headers.get('cache-control')]).toEqual(['{"piped": true}', 'no-store']);
  expect(await statusOf(`${folder}0`, `localhost:${url.port}`)).toBe(200);
  expect(await statusOf(`${folder}0`, `localhost.rebound.example:${url.port}`)).toBe(403);
  for (const path of [
    `${folder}2`,
    '/files/',
    '/files/guess/0',
    '/../package.json',
    '/%2e%2e/package.json',
    '/%',
  ])
    expect(await statusOf(path), path).toBe(404);
  expect(tallyglass(['--port', url.port, '--no-open'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('in use'),
  });
});
