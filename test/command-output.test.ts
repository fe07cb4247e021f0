import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  closeSync,
  linkSync,
  openSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { describe, expect, test } from 'vitest';
import { COMMAND, EXAMPLES, tallyglass } from './command.ts';
import { jobsSchema } from './jobs.ts';
import { writeFolder, zipOf } from './sets.ts';
import { example } from './support.ts';

describe('html writes over no input:', () => {
  const report = example('check');
  const cwd = writeFolder({
    'report.json': report,
    'in.zip': zipOf({ 'report.json': report }),
    'folder/report.json': report,
    'jobs.schema.json': jobsSchema(),
    'older.html': readFileSync(new URL('fixtures/format-1.html', import.meta.url)),
  });
  symlinkSync('report.json', `${cwd}/symbolic.html`);
  linkSync(`${cwd}/report.json`, `${cwd}/hard.html`);

  test.each([
    ['in.zip', ['in.zip']],
    ['older.html', ['older.html']],
    ['symbolic.html', ['report.json']],
    ['hard.html', ['report.json']],
    ['folder/report.json', ['folder']],
    ['jobs.schema.json', ['report.json', '--schema', 'jobs.schema.json']],
  ])('%s', (output, args) => {
    const before = readFileSync(`${cwd}/${output}`);
    const { status, stderr } = tallyglass(['html', ...args, '--output', output], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringContaining('is an input, so it is not written over')]);
    expect(stderr).not.toContain('Cannot open');
    expect(readFileSync(`${cwd}/${output}`).equals(before)).toBe(true);
  });
});

describe('html replaces an older file', () => {
  test.skipIf(process.platform === 'win32')('only once the new one is whole', () => {
    const cwd = writeFolder({ 'report.json': example('check'), 'out.html': 'last night' });
    const command = [process.execPath, COMMAND, 'html', 'report.json', '--output', 'out.html'];
    // The shell's limit on file size stands in for a full disk.
    const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 64; exec "$@"', 'sh', ...command], { cwd });
    expect([status, String(stderr)]).toEqual([2, expect.stringContaining('Cannot write out.html')]);
    expect(readFileSync(`${cwd}/out.html`, 'utf8')).toBe('last night');
    expect(readdirSync(cwd)).toEqual(['out.html', 'report.json']);
  });

  test('through a link to it, and keeps who may read it', () => {
    const cwd = writeFolder({ 'report.json': example('check') });
    writeFileSync(`${cwd}/out.html`, 'last night', { mode: 0o600 });
    symlinkSync('out.html', `${cwd}/latest.html`);
    expect(tallyglass(['html', 'report.json', '--output', 'latest.html'], { cwd }).status).toBe(0);
    expect(readFileSync(`${cwd}/out.html`, 'utf8')).toMatch(/^<!doctype html>/i);
    const [link, file] = [lstatSync(`${cwd}/latest.html`), statSync(`${cwd}/out.html`)];
    expect([link.isSymbolicLink(), file.mode & 0o777]).toEqual([true, 0o600]);
  });
});

describe.skipIf(process.platform === 'win32')('html --output', () => {
  const PAGE = /^<!doctype html>/i;
  const folder = (files) =>
    writeFolder({ 'report.json': example('check'), 'out/old.html': 'last night', ...files });
  const html = (cwd, output, options) =>
    tallyglass(['html', 'report.json', '--output', output], { cwd, ...options });
  const read = (cwd, path = 'out/old.html') => readFileSync(`${cwd}/${path}`, 'utf8');
  // Permissions do not hold for root.
  const asUser = process.getuid?.() === 0 ? { uid: 65534 } : {};
  function withModes(skip, folderMode, fileMode) {
    skip(tallyglass(['--version'], asUser).status !== 0, 'Only root can run the command here.');
    const cwd = folder();
    chmodSync(cwd, 0o755);
    chmodSync(`${cwd}/out/old.html`, fileMode);
    chmodSync(`${cwd}/out`, folderMode);
    const { status } = html(cwd, 'out/old.html', asUser);
    chmodSync(`${cwd}/out`, 0o755);
    return [status, read(cwd)];
  }

  test('leaves a write-protected file', ({ skip }) => {
    expect(withModes(skip, 0o777, 0o444)).toEqual([2, 'last night']);
  });

  test('writes a writable file in a read-only folder', ({ skip }) => {
    expect(withModes(skip, 0o555, 0o666)).toEqual([0, expect.stringMatching(PAGE)]);
  });

  test('writes the target of a link that dangles', () => {
    const cwd = folder();
    symlinkSync('new.html', `${cwd}/out/latest.html`);
    expect(html(cwd, 'out/latest.html').status).toBe(0);
    expect(read(cwd, 'out/new.html')).toMatch(PAGE);
  });

  test('makes no file of a folder’s name', () => {
    const cwd = folder();
    expect([html(cwd, 'new/').status, readdirSync(cwd)]).toEqual([2, ['out', 'report.json']]);
  });

  test('adds to a file that standard output is appended to', () => {
    const cwd = folder();
    const log = openSync(`${cwd}/out/old.html`, 'a');
    expect(html(cwd, '/dev/stdout', { stdio: ['ignore', log, 'ignore'] }).status).toBe(0);
    closeSync(log);
    expect(read(cwd)).toMatch(/^last night<!doctype html>/i);
  });

  test.each([[['in/cut.zip']], [['in/cut.zip', 'report.json']], [['in']]])(
    'is not written for %j',
    (paths) => {
      const cwd = folder({ 'in/cut.zip': zipOf({ 'a.json': example('check') }).subarray(0, -30) });
      const { status, stderr } = tallyglass(['html', ...paths, '--output', 'out/old.html'], { cwd });
      expect([status, stderr, read(cwd)]).toEqual([
        2,
        expect.stringMatching(/cut\.zip: .*damaged/),
        'last night',
      ]);
    },
  );
});

describe('a report’s text is no command to a CI runner', () => {
  const reason = '::error::forged ##[error]forged ##vso[task.complete]';
  const night = (result) => ({
    $schema: 'jobs.schema.json',
    jobs: [{ name: '::stop-commands::x', result, reason }],
  });
  const schema = jobsSchema();
  const cwd = writeFolder({
    '1.json': night('pass'),
    '2.json': night('fail'),
    'jobs.schema.json': {
      ...schema,
      'x-tallyglass': { subjects: { ...schema['x-tallyglass'].subjects, reason: 'reason' } },
    },
  });

  test.each([
    ['history', 'text'],
    ['history', 'json'],
    ['check', 'text'],
  ])('in %s as %s', (command, format) => {
    const args = [command, '1.json', '2.json', '--schema', 'jobs.schema.json', '--format', format];
    const { stdout } = tallyglass(args, { cwd });
    expect(stdout).toContain('forged');
    expect(stdout).not.toMatch(/^\s*::|##(vso)?\[/m);
    if (format === 'json') expect(JSON.parse(stdout).series[0].subjects[0].reason).toBe(reason);
  });
});

describe.skipIf(process.platform === 'win32')('output that is cut short', () => {
  test.each([['html'], ['accept'], ['link'], ['schema'], ['check'], ['history'], ['--help']])(
    'makes %s say so and exit 2',
    (name) => {
      const cwd = writeFolder({ 'out.txt': '.'.repeat(500) });
      const paths = { history: ['nights'], accept: ['nights'], '--help': [] }[name] ?? ['check.json'];
      const command = [process.execPath, COMMAND, name, ...paths.map((path) => `${EXAMPLES}/${path}`)];
      // The limit is one block of 512 bytes, so the file takes the first few bytes of a write.
      const { status, stderr } = spawnSync(
        'sh',
        ['-c', 'ulimit -f 1; exec "$@" >> out.txt', 'sh', ...command],
        { cwd },
      );
      expect([status, String(stderr)]).toEqual([
        2,
        expect.stringContaining('Cannot write the output: file too large.'),
      ]);
    },
  );

  test.each(['SIGINT', 'SIGTERM'])('by %s leaves the older file, and no other', (name) => {
    // Sends the signal when the temporary file has been made.
    const interrupt = `import fs from 'node:fs/promises';
      import { syncBuiltinESMExports } from 'node:module';
      import { setTimeout } from 'node:timers/promises';
      const { writeFile } = fs;
      fs.writeFile = async (path, text, options) => {
        await writeFile(path, '');
        process.kill(process.pid, '${name}');
        await setTimeout(10_000, undefined, options).catch(() => {});
        await writeFile(path, text, options);
      };
      syncBuiltinESMExports();`;
    const cwd = writeFolder({ 'report.json': example('check'), 'out.html': 'last night' });
    const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(interrupt)}` };
    const { signal } = tallyglass(['html', 'report.json', '--output', 'out.html'], { cwd, env });
    expect([signal, readdirSync(cwd)]).toEqual([name, ['out.html', 'report.json']]);
    expect(readFileSync(`${cwd}/out.html`, 'utf8')).toBe('last night');
  });
});
