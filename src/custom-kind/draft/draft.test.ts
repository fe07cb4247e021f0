import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { newApp } from '../../../test/app.ts';
import { tallyglassHere } from '../../../test/command-here.ts';
import { underSchema } from '../../../test/custom.ts';
import { mutations } from '../../../test/mutations.ts';
import { writeFolder } from '../../../test/sets.ts';
import { example, exampleNames, fromRoot, SEED } from '../../../test/support.ts';
import { buildSummary } from '../../inspection/present.ts';
import { draftSchema } from './index.ts';

const drafted = (...documents) => JSON.parse(draftSchema(documents, 'Title'));
const extensionFor = (...documents) => drafted(...documents)['x-tallyglass'];
const builds = (more, ...results) => ({
  ...more,
  builds: results.map((result, index) => ({ name: `b${index}`, result, bytes: 5 })),
});

describe('a draft', () => {
  test('lets no level fail that is below one which does not', () => {
    expect(
      extensionFor({
        findings: [
          { id: 'a', severity: 'MEDIUM' },
          { id: 'b', severity: 'HIGH' },
        ],
      }).subjects.other,
    ).toEqual(['MEDIUM', 'LOW', 'INFO']);
  });

  test('lists no keys that are data', () => {
    const mails = { 'ann@example.com': 'sent', 'bo@example.com': 'bounced' };
    expect(JSON.stringify([drafted(builds({ mails }, 'pass')), drafted(mails)])).not.toContain('@');
  });

  test('says which statuses it could not sort', () => {
    expect(drafted(builds({}, 'pass', 'wobbly')).$comment).toContain('which values of “result” fail');
    expect(drafted(builds({}, 'pass', 'fail')).$comment).toBeUndefined();
  });

  test('of a log opens at the first line that fails', async () => {
    const app = newApp();
    const lines = ['info', 'error', 'info'].map((level, index) =>
      JSON.stringify({ level, msg: `m${index}` }),
    );
    await app.openFile(lines.join('\n'), 'log.jsonl');
    await app.draftSchema({ type: 'overview' });
    expect(app.getState().page.summary.outcome).toBe('failure');
  });

  test('explains a total whose name fits, and none that is equal by chance', () => {
    const { invariants, time } = extensionFor(
      builds(
        { startedAt: '2026-12-01T10:00:00Z', total: 3, numFailed: 2, retries: 2, totalBytes: 15 },
        'pass',
        'fail',
        'fail',
      ),
    );
    expect(time).toBe('/startedAt');
    expect(invariants).toEqual([
      { id: 'total', at: '/total', counts: '/builds/*' },
      { id: 'numFailed', at: '/numFailed', counts: '/builds/*', where: { result: 'fail' } },
      { id: 'totalBytes', at: '/totalBytes', sums: '/builds/*/bytes' },
    ]);
    expect(
      extensionFor(builds({ failed: 1 }, 'fail'), builds({ failed: 0 }, 'fail')).invariants,
    ).toBeUndefined();
  });

  test('explains totals in rows, and a total of other totals', () => {
    expect(
      extensionFor({
        stats: { total: 5, passed: 4, failed: 1 },
        files: [{ path: 'a', noteCount: 1, notes: [{ text: 'b' }] }],
      }).invariants,
    ).toEqual([
      { id: 'total', at: '/stats', rule: 'self.total == self.passed + self.failed' },
      { id: 'noteCount', at: '/files/*/noteCount', counts: '/files/*/notes/*' },
    ]);
  });

  test('from a green night fails on a red one, and leaves a word that it does not know in no list', () => {
    expect(extensionFor(builds({}, 'passed', 'skipped', 'odd')).subjects).toMatchObject({
      success: ['passed'],
      failure: ['failed', 'error', 'broken'],
      other: ['skipped'],
    });
    expect(extensionFor([{ id: 'a', failed: false }]).subjects).toMatchObject({
      status: 'failed',
      success: [false],
      failure: [true],
    });
  });

  test.each([
    [{ links: [{ url: 'https://a.example', state: 'OK' }] }, { name: ['url'] }],
    [[{ id: 'a', noErrors: true }], { success: [true], failure: [false] }],
    [[{ id: 'a', priority: 'high', result: { status: 'passed' } }], { status: '/result/status' }],
    [[{ level: 'debug', msg: 'a' }], { other: ['debug'] }],
    [
      { unit: builds({}, 'pass', 'pass').builds, e2e: builds({}, 'fail').builds },
      [{ status: 'result' }, { status: 'result' }],
    ],
  ])('of %j has the subjects %j', (value, subjects) => {
    expect(extensionFor(value).subjects).toMatchObject(subjects);
  });

  test('gives totals that are zero a word each, and detects by no total inside a summary', () => {
    const { invariants, detect } = extensionFor(builds({ summary: { errors: 0, failures: 0 } }, 'passed'));
    expect(invariants.map(({ where }) => where.result)).toEqual(['error', 'failed']);
    expect(detect).toEqual(['/builds', '/summary']);
  });

  test('reaches nested suites, and names their cases apart', () => {
    const cases = [{ name: 'loads', result: 'pass' }];
    expect(
      extensionFor({ suites: [{ title: 'a', cases, suites: [{ title: 'b', cases }] }] }).subjects,
    ).toMatchObject({ at: '/**/cases/*', name: ['.../title', 'name'] });
  });

  test('takes a list of issues for findings, which a moved line does not rename', () => {
    expect(
      extensionFor({ issues: [{ rule: 'E1', file: 'a.py', line: 3, severity: 'high' }] }).subjects,
    ).toMatchObject({ name: ['rule', 'file'], absent: 'fixed' });
  });

  const expectToPass = async (documents) => {
    const schema = drafted(...documents);
    for (const value of documents) {
      const { document, definer } = await underSchema(schema, value);
      expect(definer.problems).toEqual([]);
      // A built-in kind wins over the schema.
      if (document.basis !== 'tag' && document.basis !== 'shape')
        expect([document.kind?.id, document.verdict]).toEqual(['custom', 'consistent']);
    }
  };

  test.each(exampleNames())('of %s passes on it, and is short', async (name) => {
    const value = { report: example(name) };
    await expectToPass([value]);
    expect(draftSchema([value], 'Title').split('\n').length).toBeLessThan(170);
  });

  test('passes where a key is no name in an expression', () =>
    expectToPass([{ total: 3, '2xx_ok': 2, failed: 1 }]));

  test('passes on whatever it is drafted from', async () => {
    const reports = mutations([
      builds({ failed: 1, total: 2 }, 'pass', 'fail'),
      example('own/link-check'),
      { suites: [{ title: 'a', cases: [{ name: 'b', ok: true }], suites: [{ cases: [] }] }] },
    ]);
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.oneof(reports, fc.jsonValue()), { minLength: 1, maxLength: 3 }),
        (documents) => expectToPass(JSON.parse(JSON.stringify(documents))),
      ),
      { seed: SEED, numRuns: 150 },
    );
  });
});

test('“Make this a kind” applies the draft that the command prints, and keeps private fields so', async () => {
  const value = builds({ failed: 1, account: 'S3CRET', apiKey: 'S3CRET' }, 'pass', 'fail');
  const app = newApp();
  await app.openFile(value, 'builds-12.json');
  await app.draftSchema(app.getState().page.route);
  expect(app.getState()).toMatchObject({
    isSourceOpen: true,
    showsSchema: true,
    page: { summary: { outcome: 'failure' } },
  });
  const { id, maskedFields, schema } = app.shown();
  expect(maskedFields).toBe(2);
  const { name, bytes } = await app.saved(schema.inputId);
  const { stdout } = await tallyglassHere(['schema', 'builds-12.json'], {
    cwd: writeFolder({ 'builds-12.json': value }),
  });
  expect([name, String(bytes)]).toEqual(['builds.schema.json', stdout]);
  expect((await app.ask('pathCounts', schema.id, id)).map(({ count }) => count)).toContain(2);
});

describe('docs/schemas.md', () => {
  const manual = readFileSync(fromRoot('docs/schemas.md'), 'utf8');
  const [report, draft, ...recipes] = [...manual.matchAll(/```json\n(.*?)```/gs)].map(([, text]) => text);

  test('leads from a file to a checked total', async () => {
    const cwd = writeFolder({ 'builds.json': report });
    const { stdout: text } = await tallyglassHere(['schema', 'builds.json'], { cwd });
    expect(JSON.parse(text)['x-tallyglass']).toEqual(JSON.parse(draft)['x-tallyglass']);
    const later = writeFolder({
      'builds.json': report.replace('"failed": 1', '"failed": 0'),
      'builds.schema.json': text,
    });
    const { stdout } = await tallyglassHere(['check', 'builds.json', '--schema', 'builds.schema.json'], {
      cwd: later,
    });
    expect(manual).toContain(stdout);
  });

  test.each(['cart.js', 'cart prices adds tax', 'cart.js no-eval'].map((name, index) => [name, index]))(
    'has a recipe under which %s fails',
    async (name, index) => {
      const [value, schema] = recipes.slice(2 * index).map((text) => JSON.parse(text));
      const { document } = await underSchema(schema, value);
      expect(document.checks.filter(({ status }) => status !== 'passed')).toEqual([]);
      expect(buildSummary(document, 'page').failures).toMatchObject([{ name }]);
    },
  );
});
