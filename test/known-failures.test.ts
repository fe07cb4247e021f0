import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { check, history } from '../src/library/index.ts';
import { newApp } from './app.ts';
import { tallyglassHere } from './command-here.ts';
import { DRAFT } from './custom.ts';
import { junit, sarif, vitest } from './everyday-reports.ts';
import { opened, recipientsOf } from './histories.ts';
import { textOfLink } from './jobs.ts';
import { writeFolder } from './sets.ts';
import { example, hasShared, SHARED } from './support.ts';

const known = (...failures) => ({ tallyglass: 'known-failures@1', failures });
const inputs = (files) =>
  Object.entries(files).map(([name, value]) => ({
    name,
    content: typeof value === 'string' ? value : JSON.stringify(value),
  }));
const gate = async (files, failOnOutcome = 'failure') =>
  (await check(inputs(files), { failOnOutcome })).exitStatus;
const CART = junit('Cart', { adds: 'F', pays: 'F', sums: 'P' });
const day = (offset) => new Date(Date.now() + offset * 86_400_000).toISOString().slice(0, 10);

describe('the gate of check', () => {
  test.each([
    [0, [{ name: 'Cart › adds' }, { name: 'Cart › pays' }]],
    [1, [{ name: 'Cart › adds' }]],
    [0, [{ name: 'C*t › *s' }]],
    [1, [{ name: 'Cart' }]],
    [1, [{ name: 'Cart › \\*' }]],
    [1, [{ name: 'Cart › adds*s' }, { name: '*pays' }]],
    [0, [{ name: '*', series: 'tests/junit' }]],
    [0, [{ name: '*', series: 'tests' }]],
    [1, [{ name: '*', series: 'tests/jest' }]],
    [0, [{ name: '*', until: day(0) }]],
    [1, [{ name: '*', until: day(-1) }]],
  ])('exits %i with %j', async (status, entries) => {
    expect(await gate({ 'r.xml': CART, 'k.json': known(...entries) })).toBe(status);
  });

  test.each([
    JSON.stringify(known({ name: '*' }, { name: 'a', untill: '2020-01-01' })),
    JSON.stringify(known({ name: '*' }, { name: 'a', until: '2027-02-30' })),
    JSON.stringify(known({ name: '*' }, { name: 'a', series: 'junit' })),
    JSON.stringify({ ...known({ name: '*' }), tallyglass: 'known-failures@2' }),
    '{"tallyglass":"known-failures@1","failures":[{"name":"*","until":"2020-01-01","until":"2999-01-01"}]}',
  ])('accepts nothing by %s', async (text) => {
    const { documents, exitStatus } = await check(inputs({ 'r.xml': CART, 'k.json': text }), {
      failOn: 'error',
      failOnOutcome: 'failure',
    });
    expect([exitStatus, documents[0].failures.filter((failure) => failure.known)]).toEqual([1, []]);
    expect(documents[1].problems).not.toEqual([]);
  });

  test('judges the rest of the run, which may be incomplete', async () => {
    const all = known({ name: '*' });
    expect(await gate({ 'r.xml': CART, 'k.json': all }, 'incomplete')).toBe(0);
    const stopped = { ...vitest({ 'a.js adds': 'F' }), wasInterrupted: true };
    expect(await gate({ 'r.json': stopped, 'k.json': all }, 'incomplete')).toBe(1);
  });

  test('sees a new failure behind more known ones than it lists', async () => {
    const marks = Object.fromEntries(Array.from({ length: 150 }, (_, index) => [`old${index}`, 'F']));
    const { documents, exitStatus } = await check(
      inputs({ 'r.xml': junit('Cart', { ...marks, fresh: 'F' }), 'k.json': known({ name: 'Cart › old*' }) }),
      { failOnOutcome: 'failure' },
    );
    expect([exitStatus, documents[0].outcome]).toEqual([1, 'failure']);
    expect(documents[0].failures.slice(0, 2).map((failure) => [failure.name, failure.known])).toEqual([
      ['Cart › fresh', undefined],
      ['Cart › old0', true],
    ]);
  });

  test('follows a file when the shared folder moves, but not to a namesake', async () => {
    const withEntry = (name, marks) => gate({ 'r.json': vitest(marks), 'k.json': known({ name }) });
    expect(await withEntry('x.js › adds', { 'a/x.js adds': 'F', 'b/y.js pays': 'P' })).toBe(0);
    expect(await withEntry('a/x.js › adds', { 'a/x.js adds': 'F' })).toBe(0);
    expect(await withEntry('x.js › adds', { 'x.js adds': 'F', 'b/x.js adds': 'F' })).toBe(1);
    expect(
      await gate({
        'r.sarif': sarif(['src/a.js no-var']),
        'k.json': known({ name: 'a.js › no-var › Do not.' }),
      }),
    ).toBe(1);
  });
});

describe('a gate is not green by accident', () => {
  const finding = (uri) => ({
    ruleId: 'F401',
    level: 'error',
    message: { text: 'Unused' },
    locations: [{ physicalLocation: { artifactLocation: { uri } } }],
  });
  const scan = (results, more) => ({
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'lint' } }, results, ...more }],
  });
  const accept = (files) => tallyglassHere(['accept', '.'], { cwd: writeFolder(files) });

  test('beside no report', async () => {
    await expect(gate({ 'k.json': known({ name: '*' }) })).rejects.toThrow('no report');
  });

  test('for a file whose name is in every folder', async () => {
    const [cart, pay] = ['cart', 'pay'].map((name) => finding(`file:///ci/${name}/__init__.py`));
    const { stdout } = await accept({ 'a.sarif': scan([cart]) });
    expect(await gate({ 'a.sarif': scan([cart]), 'k.json': stdout })).toBe(0);
    expect(await gate({ 'a.sarif': scan([pay]), 'k.json': stdout })).toBe(1);
    const { documents } = await check(inputs({ 'a.sarif': scan([cart, pay]), 'k.json': stdout }));
    expect(documents[0].failures.map((failure) => failure.known)).toEqual([undefined, true]);
  });

  test('where the failure of a whole scan is accepted', async () => {
    const crashed = scan([], { invocations: [{ executionSuccessful: false }] });
    const { stdout, stderr } = await accept({ 'a.sarif': crashed });
    expect(stderr).toContain('whatever its cause');
    expect(await gate({ 'a.sarif': crashed, 'k.json': stdout }, 'incomplete')).toBe(1);
  });
});

describe('the gate of history', () => {
  const nights = (marks) =>
    Object.fromEntries(
      marks
        .split('')
        .map((mark, night) => [`night-${night + 1}.xml`, junit('Cart', { adds: mark, pays: 'P' })]),
    );
  const run = (files, more) => history(inputs(files), { failOnRegression: true, ...more });

  test('passes a known regression, and lifts no doubt', async () => {
    const files = { ...nights('PF'), 'k.json': known({ name: '*' }) };
    expect(await run(files)).toMatchObject({
      exitStatus: 0,
      series: [{ subjects: [{ change: 'newly failing', known: true }, { known: false }] }],
    });
    expect((await run({ ...files, 'night-3.xml': junit('Cart', {}) })).exitStatus).toBe(2);
  });

  test('passes an unstable subject only if it is told to', async () => {
    const statuses = [
      run(nights('PFPF')),
      run(nights('PFPF'), { ignoreUnstable: true }),
      run(nights('PPPF'), { ignoreUnstable: true }),
    ];
    expect((await Promise.all(statuses)).map(({ exitStatus }) => exitStatus)).toEqual([1, 0, 1]);
  });

  test('points out the entries that ran out, or that only earlier runs need', async () => {
    const { warnings } = await run({
      ...nights('FP'),
      'k.json': known({ name: 'Cart › adds' }, { name: 'a', until: day(-1) }),
    });
    expect(warnings).toEqual([
      expect.stringContaining('no longer needed'),
      expect.stringContaining('ran out'),
    ]);
  });
});

describe('accept', () => {
  const accept = (files, ...args) => tallyglassHere(['accept', ...args], { cwd: writeFolder(files) });

  test('keeps the given entries, renews none, and adds what fails in the newest run', async () => {
    const given = { name: 'Cart › pays', until: day(-1), reason: 'Slow.' };
    const files = {
      'ci/1.xml': junit('Cart', { old: 'F', pays: 'F' }),
      'ci/2.xml': junit('Cart', { old: 'P', 'a*b': 'F', pays: 'F' }),
      'k.json': known(given),
    };
    const { stdout, stderr } = await accept(files, 'ci', 'k.json');
    expect(JSON.parse(stdout)).toEqual(known(given, { name: 'Cart › a\\*b', series: 'tests/junit' }));
    expect(stderr).toContain('ran out');
  });

  test('tells apart the files of two shards', async () => {
    const files = {
      'ci/a.json': vitest({ 'a/x.js adds': 'F' }),
      'ci/b.json': vitest({ 'b/x.js pays': 'P' }),
    };
    expect(JSON.parse((await accept(files, 'ci')).stdout).failures[0].name).toBe('a/x.js › adds');
  });

  test.each([known({ name: 1 }), ''])('prints nothing beside %j', async (file) => {
    expect(await accept({ 'r.xml': CART, 'k.json': file }, 'r.xml', 'k.json')).toMatchObject({
      status: 2,
      stdout: '',
    });
  });

  test.skipIf(!hasShared)(
    'gives a baseline that is red on just the nights with another failure',
    async () => {
      const cwd = writeFolder({});
      execFileSync(process.execPath, [`${SHARED}/sets/make.mjs`, cwd, '3', '30', '40']);
      const nights = execFileSync('ls', [`${cwd}/nights`], { encoding: 'utf8' })
        .trim()
        .split('\n')
        .map((night) => `${cwd}/nights/${night}`);
      const failuresIn = async (night) =>
        (await check([night])).documents.flatMap(({ variant, failures }) =>
          failures.map(({ name }) => `${variant} ${name}`),
        );
      const baseline = await failuresIn(nights[20]);
      writeFileSync(`${cwd}/known.json`, (await tallyglassHere(['accept', nights[20]])).stdout);
      expect(JSON.parse(readFileSync(`${cwd}/known.json`)).failures).toHaveLength(baseline.length);
      const [expected, statuses] = [[], []];
      for (const night of nights) {
        expected.push(Number((await failuresIn(night)).some((name) => !baseline.includes(name))));
        statuses.push(
          (await tallyglassHere(['check', night, `${cwd}/known.json`, '--fail-on-outcome=failure'])).status,
        );
      }
      expect(statuses).toEqual(expected);
      expect(new Set(expected)).toEqual(new Set([0, 1]));
    },
  );
});

describe('on the page', () => {
  const ADDS = { name: 'Cart › adds', reason: 'The till is down.' };

  test('known failures come last and in amber, for the recipients too', async () => {
    const app = await opened({ 'r.xml': CART, 'k.json': known(ADDS) });
    for (const reader of [app, ...(await recipientsOf(app, app.getState().page.route))]) {
      expect(reader.getState().page.summary).toMatchObject({
        mark: 'bad',
        failures: [{ name: 'Cart › pays' }, { known: { reason: ADDS.reason } }],
      });
      expect((await reader.rows('failed')).map(({ Test, Known }) => [Test, Known])).toEqual([
        ['pays', ''],
        ['adds', ADDS.reason],
      ]);
      expect(await reader.markdown()).toContain(ADDS.reason);
    }
    await app.acceptRows('failed', ['1'], { reason: 'Later.' });
    expect(app.getState().page.summary).toMatchObject({ mark: 'warn', outcome: 'failure' });
    const { bytes } = await app.saved(app.getState().page.knownFiles[0].id.split(':')[0]);
    expect(JSON.parse(bytes).failures).toEqual([
      ADDS,
      { name: 'Cart › pays', series: 'tests/junit', reason: 'Later.' },
    ]);
  });

  test('accepting again renews an entry that ran out, and keeps its link', async () => {
    const url = 'https://bugs.example.com/1';
    const app = await opened({
      'r.xml': CART,
      'k.json': known({ ...ADDS, series: 'tests/junit', url, until: day(-1) }),
    });
    await app.acceptRows('failed', ['0'], { reason: 'Still down.' });
    const { bytes } = await app.saved(app.getState().page.knownFiles[0].id.split(':')[0]);
    expect(JSON.parse(bytes).failures).toEqual([
      { ...ADDS, series: 'tests/junit', url, reason: 'Still down.' },
    ]);
  });

  test('a history accepts what fails now, and not what is fixed', async () => {
    const app = await opened({
      'ci/1.xml': junit('Cart', { adds: 'P', pays: 'F' }),
      'ci/2.xml': junit('Cart', { adds: 'F', pays: 'P' }),
    });
    expect(await app.ask('acceptable', app.getState().page, 'changes', ['0', '1'])).toEqual(['Cart › adds']);
    await app.acceptRows('changes', ['0', '1'], {});
    for (const reader of [app, ...(await recipientsOf(app))])
      expect(reader.getState().page.summary).toMatchObject({
        summary: '1 fixed, 1 failing as known',
        mark: 'warn',
      });
  });

  test('an edit of the file takes effect, and a file with a mistake is not written over', async () => {
    const app = await opened({ 'r.json': example('check'), 'k.json': known({ name: '*', until: day(1) }) });
    const { id } = app.getState().page.knownFiles[0];
    expect(app.getState().page.summary.mark).toBe('warn');
    await app.type(id.split(':')[0], (text) => text.replace('until', 'untill'));
    expect(app.getState().page).toMatchObject({
      summary: { mark: 'bad' },
      knownFiles: [{ isUsable: false }],
    });
    await app.acceptRows('results', ['3'], {});
    expect(app.getState().alert).toContain('has a mistake');
  });

  test('a private name gets into no entry, and a file that has one stays behind', async () => {
    const subjects = { at: '/jobs/*', name: ['who'], status: 'result', failure: ['fail'] };
    const schema = {
      $schema: DRAFT,
      'x-tallyglass': { detect: ['/jobs'], subjects, private: ['/jobs/*/who'] },
    };
    const files = { 'r.json': { jobs: [{ who: 'S3CRET', result: 'fail' }] }, 's.json': schema };
    const accepted = await tallyglassHere(['accept', '.'], { cwd: writeFolder(files) });
    expect([JSON.parse(accepted.stdout), accepted.stderr]).toEqual([
      known(),
      expect.stringContaining('private'),
    ]);

    const withFile = { ...files, 'k.json': known({ name: 'S3CRET' }, { name: 'S3CRET', until: day(-1) }) };
    const result = await check(inputs(withFile), { failOnOutcome: 'failure' });
    expect([result.exitStatus, JSON.stringify(result).includes('S3CRET')]).toEqual([0, false]);
    const withMistake = { ...files, 'k.json': known({ name: 'S3CRET', untill: day(1) }) };
    const withoutRow = { ...withFile, 'r.json': { jobs: [{ who: 'other', result: 'fail' }] } };
    for (const given of [withFile, withMistake, withoutRow]) {
      const app = newApp();
      await app.openAll(given);
      expect((await textOfLink(await app.link())) + (await app.markdown())).not.toContain('S3CRET');
    }
  });
});
