import { describe, expect, test } from 'vitest';
import { messagesOf, underSchema } from '../../test/custom.ts';
import { inspect, rulesOf, toInput } from '../../test/support.ts';
import { buildSummary, getVisibleValue } from '../inspection/present.ts';
import { FULL_DISCLOSURE } from '../model/sensitive.ts';
import { redact } from '../privacy/redact.ts';
import { isNearSpelling } from './nearest.ts';

const SUBJECTS = { at: '/jobs/*', name: ['name'], status: 'result', success: ['pass'], failure: ['fail'] };
const schemaOf = (subjects = {}, more = {}) => ({
  'x-tallyglass': { subjects: { ...SUBJECTS, ...subjects }, ...more },
});
const jobs = (...results) => ({ jobs: results.map((result, index) => ({ name: `job ${index}`, result })) });

const failsIf = (fails) => ({ fails, status: undefined, success: undefined, failure: undefined });

async function judged(value, subjects = {}, more = {}) {
  const { document } = await underSchema(schemaOf(subjects, more), value);
  const whyFor = (audience) => document.kind.reader.read(getVisibleValue(document, audience)).incomplete;
  return {
    document,
    rules: rulesOf(document),
    words: messagesOf(document).join(' '),
    outcome: buildSummary(document, 'page').outcome,
    why: whyFor('page'),
    whyInFull: whyFor(FULL_DISCLOSURE),
  };
}

describe('a schema that cannot judge a document says so', () => {
  test.each([
    ['subject-key', { jobs: [{ name: 'a', Results: 'x' }] }, {}, 'Did you mean “Results”'],
    ['subject-key', { jobs: [{ name: 'a', state: 'fail' }] }, {}, 'Did you mean “state”'],
    ['subject-key', { jobs: [{ jobName: 'a', result: 'pass' }] }, {}, 'Did you mean “jobName”'],
    ['subject-key', { jobs: [{ id: 1, result: 'pass' }] }, {}, '“/jobs/*” has only “id” and “result”.'],
    ['subject-key', { jobs: [{ name: 'a', last: { codes: 1 } }] }, { status: '/last/code' }, '“/last/codes”'],
    ['subject-key', { jobs: [{ os: 'a', nmae: 'b', result: 'pass' }] }, { name: ['os', 'name'] }, '“nmae”'],
    ['subject-key', { jobs: [{ name: 'a', last: { result: 'fail' } }] }, {}, 'Did you mean “/last/result”'],
    ['subject-key', { titel: 'a', ...jobs('pass') }, { name: ['../title'] }, 'Did you mean “../titel”'],
    ['subjects', { suites: [jobs('pass')] }, {}, '“/**/jobs/*”'],
    ['subjects', jobs('pass'), { at: '/jobs/items/*' }, 'Did you mean “/jobs/*”'],
    ['subject-key', { name: 'a', Result: 'fail' }, { at: '' }, '“Result”'],
    ['subject-key', { name: 'a', state: 'fail' }, { at: '' }, '“state”'],
    [
      'status-word',
      jobs('pass', 'fail'),
      failsIf("self.result in ['failed', 'error']"),
      'Name it in “fails”',
    ],
    ['status-word', jobs('404'), failsIf('self.result == 404'), 'is “404”'],
    ['subjects', { ...jobs('pass'), groups: { cart: jobs('fail') } }, {}, '“/**/jobs/*”'],
    ['subjects', { job: [{}] }, {}, 'Did you mean “/job/*”'],
    ['subjects', { builds: [{}] }, {}, '“/builds/*”'],
    ['subjects', { data: jobs('fail') }, {}, '“/data/jobs/*”'],
    ['subjects', { jobs: null }, {}, '“/jobs” has no keys.'],
    ['subjects', { suites: [{ case: [{}] }] }, { at: '/suites/*/cases/*' }, '“/suites/*/case/*”'],
    ['subjects', jobs('fail'), { at: '/jobs' }, 'lacks a last /*'],
    ['subjects', 7, {}, 'has nothing'],
    [
      'status-word',
      jobs('pass', 'failed', 'failed'),
      {},
      'is “failed”, but the schema’s word for a failure is “fail”, so 2 rows',
    ],
    ['status-word', jobs('pass', '1'), { failure: [1] }, 'jobs[1].result is “1”'],
    ['status-word', jobs('pass', '\x1b[31mfail\x1b[0m'), {}, 'jobs[1].result'],
  ])('with schema/%s for %j under %j', async (rule, value, subjects, words) => {
    expect(await judged(value, subjects)).toMatchObject({
      rules: [`schema/${rule}`],
      words: expect.stringContaining(words),
      outcome: 'incomplete',
      why: expect.stringMatching(/^[A-Z].*\.$/),
    });
  });

  test('where a part of a name that no row has would tell them apart', async () => {
    expect(await judged(jobs('pass', 'pass'), { name: ['result', 'title'] })).toMatchObject({
      rules: ['schema/subject-key', 'schema/same-name'],
      outcome: 'incomplete',
    });
  });

  test('where a line of a log has a near spelling of the key that `fails` reads', async () => {
    const subjects = { at: '', ...failsIf("self.result == 'fail'") };
    expect((await judged({ name: 'a', Result: 'fail' }, subjects)).outcome).toBe('incomplete');
  });

  test('and a failure that it did see still decides the outcome', async () => {
    expect(await judged(jobs('fail', 'FAIL'))).toMatchObject({
      rules: ['schema/status-word'],
      outcome: 'failure',
    });
  });

  test.each([
    [{ vault: { SECRET: [{}] } }, { at: '/vault/jobs/*' }, '/vault'],
    [{ jobs: [{ name: 'a', result: 'pass', meta: { SECRET: 1 } }] }, { name: ['/meta/id'] }, '/jobs/*/meta'],
  ])('without naming a key inside a private value of %j', async (value, subjects, path) => {
    const { words, whyInFull } = await judged(
      value,
      { ...subjects, status: undefined, success: undefined, failure: undefined },
      { private: [path] },
    );
    expect(words).not.toBe('');
    expect(words + whyInFull).not.toContain('SECRET');
  });

  test('without hinting at a status that another schema keeps private', async () => {
    const other = { 'x-tallyglass': { private: ['/jobs/*/result'] } };
    const { document } = await underSchema(schemaOf(), jobs('FAILED'), { other });
    expect(messagesOf(document)).toEqual(['jobs[0].result, which is private, breaks this rule.']);
    expect(buildSummary(document, 'page').outcome).toBe('incomplete');
  });
});

describe('there is no alarm', () => {
  test.each([
    ['an empty list', jobs(), {}, {}],
    ['an empty map', { jobs: {} }, {}, {}],
    ['an empty outer list', { suites: [] }, { at: '/suites/*/cases/*' }, {}],
    ['empty inner lists', { suites: [{ cases: [] }, {}] }, { at: '/suites/*/cases/*' }, {}],
    ['other words', jobs('pass', 'skipped', 'pending', null), {}, {}],
    ['a first row without the keys', { jobs: [{}, ...jobs('pass').jobs] }, {}, {}],
    ['an optional part of a name', jobs('pass', 'pass'), { name: ['name', 'variant'] }, {}],
    ['a summary line', { results: 12, names: 3 }, { at: '' }, {}],
    ['a line without a name', { result: 'pass' }, { at: '' }, {}],
    [
      'a near word that `fails` names',
      jobs('failing'),
      failsIf("self.result == 'fail' && self.result != 'failing'"),
      {},
    ],
    ['a private name', jobs('pass'), {}, { private: ['/jobs/*/name'] }],
    [
      'a name in a private object',
      { jobs: [{ who: { id: 1 }, result: 'pass' }] },
      { name: ['/who/id'] },
      { private: ['/jobs/*/who'] },
    ],
    ['a removed list', { jobs: '[removed]' }, {}, {}],
    ['removed rows', { jobs: ['[removed]'] }, {}, {}],
    ['a removed status', jobs('[removed]'), { failure: ['[remove]'] }, {}],
  ])('for %s', async (_, value, subjects, more) => {
    const found = await judged(value, subjects, more);
    expect(found).toMatchObject({ rules: [], why: undefined, whyInFull: undefined });
    expect(found.outcome).not.toBe('incomplete');
  });

  test('for the lines of a log that are no subjects', async () => {
    const lines = [{ started: 1 }, { name: 'a', result: 'pass' }].map((line) => JSON.stringify(line));
    const choices = { 's:0': { isSchema: true, isDefaultSchema: true } };
    const [heading, subject] = await inspect([
      toInput(lines.join('\n')),
      toInput(schemaOf({ at: '' }), { id: 's', choices }),
    ]);
    expect([heading, subject].map((line) => buildSummary(line, 'page').outcome)).toEqual([
      'information',
      'success',
    ]);
  });

  test('for the recipient, where a built-in kind keeps the name private', async () => {
    const subjects = { name: ['account'] };
    const { document } = await judged({ jobs: [{ account: 'SECRET', result: 'pass' }] }, subjects);
    const shared = JSON.parse(redact(document.content.text, document.privateValues));
    expect(shared.jobs).toEqual([{ account: '[removed]', result: 'pass' }]);
    expect(await judged(shared, subjects)).toMatchObject({ rules: [], outcome: 'success' });
  });
});

test('a near spelling differs in case, punctuation, its ending or one slip', () => {
  const near =
    'failed:fail FAIL:fail failure:failed failing:fail fial:fail faild:failed errored:error timed_out:timeout canceled:cancelled';
  const far =
    'skipped:fail xfail:fail xfailed:failed fair:fail valid:invalid ok:nok -1:1 C:C- E501:E502 fixed:failed';
  const areNear = (pair) => isNearSpelling(pair.split(':')[0], pair.split(':')[1]);
  expect(near.split(' ').filter((pair) => !areNear(pair))).toEqual([]);
  expect(far.split(' ').filter(areNear)).toEqual([]);
});

test('a usual word for a failure that is in no list keeps the mark from being green', async () => {
  const markOf = async (word) => buildSummary((await judged(jobs('pass', word))).document, 'page').mark;
  expect([await markOf('skipped'), await markOf('error')]).toEqual(['good', 'warn']);
});

test('rows of one name in two tables are two subjects', async () => {
  const subjects = ['/unit/jobs/*', '/e2e/jobs/*'].map((at) => ({ ...SUBJECTS, at }));
  const { document } = await underSchema(
    { 'x-tallyglass': { subjects } },
    { unit: jobs('fail'), e2e: jobs('fail') },
  );
  expect(document.problems).toEqual([]);
  expect(buildSummary(document, 'page').failures.map(({ name }) => name)).toEqual([
    'job 0',
    'job 0 (e2e jobs)',
  ]);
});
