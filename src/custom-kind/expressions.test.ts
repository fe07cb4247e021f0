import { describe, expect, test } from 'vitest';
import { messagesOf, underSchema } from '../../test/custom.ts';
import { checkOf, inspect, rulesOf, toInput } from '../../test/support.ts';
import { buildSummary } from '../inspection/present.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import { toShareable } from '../sharing/shareable.ts';

const withRule = (rule, more = {}, extension = {}) => ({
  'x-tallyglass': { invariants: [{ id: 'a', rule, ...more }], ...extension },
});
const checked = async (schema, value) => (await underSchema(schema, value)).document;

/** The document as a link's recipient has it. */
async function received(schema, value) {
  const { bytes, provenance } = toShareable(await checked(schema, value), DEFAULT_DISCLOSURE).document;
  const choices = { 's:0': { isSchema: true, isDefaultSchema: true } };
  return (await inspect([toInput(bytes, { provenance }), toInput(schema, { id: 's', choices })]))[0];
}

describe('a rule', () => {
  const stats = { total: 3, passed: 2, failed: 1, prices: [0.1, 0.2], rows: [{ n: 1 }, { n: 2 }] };

  test.each([
    'self.total == self.passed + self.failed',
    'self.total - 1 == 1 + root.failed && self.total * 2 == 6 && self.total / 2 == 1.5 && self.total % 2 == 1',
    'sum(self.prices) == 0.3 && self.rows.map(row, row.n).sum() == 3 && sum([]) == 0',
    "size(self.rows) / 4 == 0.5 && size('a/b') == 3",
    `size("""a"/b""") == 4 && size(r'/') / 2 == 0.5 && 10u / 2u == 5u && size('timestamp(') == 10`,
    "timestamp('2026-01-01T02:00:00.123456+02:00') == timestamp('2026-01-01T00:00:00.123Z')",
    String.raw`'é'.matches(r'^\p{L}$') && 'A'.matches('(?i)a') && !'A'.matches('a') && '-'.matches(r'\-')`,
    'size(self.rows) == self.passed && !has(self.error) && self.?error.orValue(1) == 1',
  ])('%s holds', async (rule) => {
    expect(checkOf(await checked(withRule(rule), stats), 'custom/a')).toMatchObject({ status: 'passed' });
  });

  test('is tested only where its `where` holds', async () => {
    const problems = async (where) =>
      (await checked(withRule('self.n > 5', { at: '/rows/*', where }), stats)).problems;
    expect(await problems({ n: 2 })).toMatchObject([{ pointer: '/rows/1' }]);
    expect(await problems({ n: 9 })).toEqual([]);
  });

  test('that is false quotes itself and what it read, or says its message', async () => {
    expect(
      (await checked(withRule('self.n < root.passed', { at: '/rows/*' }), stats)).problems,
    ).toMatchObject([
      {
        rule: 'custom/a',
        severity: 'warning',
        pointer: '/rows/1',
        message: 'self.n < root.passed is false for rows[1]: self.n is 2 and root.passed is 2.',
      },
    ]);
    expect(messagesOf(await checked(withRule('false', { message: 'Say why.' }), stats))).toEqual([
      'Say why.',
    ]);
  });

  test('is skipped where a key is missing, and says so', async () => {
    const document = await checked(withRule('self.n > 1', { at: '/*' }), [{ n: 1 }, {}, { n: 2 }]);
    expect(checkOf(document, 'custom/a')).toMatchObject({
      violations: [{ at: '/0' }],
      reason: expect.stringMatching(/1 value.*“n”/),
    });
  });

  test('reads an object that has the key constructor', async () => {
    const document = await checked(withRule('self.hits.constructor > 1'), { hits: { constructor: 1 } });
    expect(checkOf(document, 'custom/a').violations).toHaveLength(1);
  });

  test.each(['constructor', '__proto__', 'toString'])('finds no %s', async (key) => {
    expect(checkOf(await checked(withRule(`self.${key} != 1`), {}), 'custom/a').status).toBe('skipped');
  });

  test('that meets the wrong type is a warning, and one that meets a schema error is skipped', async () => {
    expect(messagesOf(await checked(withRule('self.n > 1'), { n: '5' }))[0]).toMatch(
      /cannot be worked out.*string > int/,
    );
    const typed = { ...withRule('self.n > 1 || false'), properties: { n: { type: 'number' } } };
    expect(rulesOf(await checked(typed, { n: '5' }))).toEqual(['schema']);
  });

  test('reads a number with more digits than a double has', async () => {
    const choices = { 's:0': { isSchema: true, isDefaultSchema: true } };
    const [document] = await inspect([
      toInput('{"n": 0.10000000000000001}'),
      toInput(withRule('self.n > 1'), { id: 's', choices }),
    ]);
    expect(checkOf(document, 'custom/a').status).toBe('failed');
  });

  test.each([
    'self.auth.token == "a"',
    'int(self.auth.token) > 0',
    'self.other[self.auth.token] == 1',
    'self.auth == {}',
  ])('%s gives no private value away, and raises nothing for a recipient', async (rule) => {
    const [schema, value] = [
      withRule(rule, {}, { private: ['/auth'] }),
      { auth: { token: 'S3CRET' }, other: {} },
    ];
    const { problems, checks } = await checked(schema, value);
    expect(JSON.stringify([problems, checks])).not.toContain('S3CRET');
    expect(checkOf(await received(schema, value), 'custom/a').status).toBe('skipped');
  });

  test('that reads nothing private is still checked for a recipient', async () => {
    const document = await received(withRule('self.n == 2', {}, { private: ['/token'] }), {
      token: 'S3CRET',
      n: 1,
    });
    expect(rulesOf(document)).toEqual(['custom/a']);
  });

  test.each([
    ['self.total +', 'Unexpected'],
    ['total == 1', 'The value is self'],
    ['1 + 1', 'true or false'],
  ])('%s makes its schema invalid, at its place', async (rule, words) => {
    const { definer } = await underSchema(withRule(rule), stats);
    expect(definer.problems).toMatchObject([
      {
        severity: 'error',
        pointer: '/x-tallyglass/invariants/0/rule',
        message: expect.stringContaining(words),
      },
    ]);
  });
});

describe('fails', () => {
  const failing = (fails, more) => ({ 'x-tallyglass': { subjects: { at: '/files/*', fails }, ...more } });
  const files = (...percents) => ({
    files: Object.fromEntries(percents.map((percent, index) => [`${index}.js`, { percent }])),
  });

  test('judges each row, and gives what it read as the reason', async () => {
    expect(buildSummary(await checked(failing('self.percent < 80'), files(90, 72.5)), 'page')).toMatchObject({
      summary: '1 failed, 1 succeeded',
      failures: [{ name: '1.js', reason: 'self.percent < 80: self.percent is 72.5' }],
    });
  });

  test.each([
    ['self.precent < 80', files(10), 'Did you mean “percent”'],
    ['self.percent < 80', files(90, '10'), 'cannot be worked out for 1 row'],
  ])('%s that cannot judge %j is no success', async (fails, value, words) => {
    const document = await checked(failing(fails), value);
    expect(document.problems[0]).toMatchObject({
      rule: 'schema/subject-key',
      message: expect.stringContaining(words),
    });
    expect(buildSummary(document, 'page').outcome).toBe('incomplete');
  });

  test('names the rows that it passed over', async () => {
    const document = await checked(failing('self.percent < 80'), files(90, undefined));
    expect(checkOf(document, 'schema/subject-key').reason).toContain('skipped for 1 row');
    expect(buildSummary(document, 'page').caveats).toEqual(['The schema’s “fails” could not judge 1 row.']);
  });

  test('on a private value keeps its outcome, and never looks green to a recipient', async () => {
    const schema = failing('self.percent < 80', { private: ['/files/0.js/percent'] });
    const summary = buildSummary(await checked(schema, files(12.25, 90)), 'page');
    expect([summary.outcome, JSON.stringify(summary).includes('12.25')]).toEqual(['failure', false]);
    const document = await received(schema, files(12.25, 90));
    expect([document.problems, buildSummary(document, 'page').outcome]).toEqual([[], 'incomplete']);
  });
});

describe('an expression that reads all rows for each row', () => {
  const rows = Array.from({ length: 8000 }, (_, n) => ({ n, id: `id${n}`, parts: [[n]] }));
  const report = { rows, ids: rows.slice(1).map(({ id }) => id) };
  const pointersOf = async (rule) =>
    (await checked(withRule(rule, { at: '/rows/*' }), report)).problems.map(({ pointer }) => pointer);

  // Without their saved work, these would be over the limit.
  test.each([
    ['self.n * 4000 < sum(root.rows.map(row, row.n))', ['/rows/7999']],
    ['self.id in root.ids', ['/rows/0']],
    ['self.n + 1 in root.rows.map(row, row.n)', ['/rows/7999']],
    ['size(self.parts) + int(self.n) in root.rows.map(row, row.n)', ['/rows/7999']],
    ['self.n < 7999 || self.n < sum(root.rows.map(row, row.absent))', []],
    ['self.parts.all(root, root[0] != 5)', ['/rows/5']],
    ['cel.bind(root, self, root.n != 5)', ['/rows/5']],
  ])('%s is worked out', async (rule, pointers) => {
    expect(await pointersOf(rule)).toEqual(pointers);
  });

  test('saves nothing from one document for the next', async () => {
    const schema = withRule('self in root.ids && self <= sum(root.ids)', { at: '/rows/*' });
    expect((await checked(schema, { rows: [1], ids: [1] })).verdict).toBe('consistent');
    expect((await checked(schema, { rows: [1], ids: [2] })).verdict).toBe('inconsistent');
  });

  const costly = 'root.rows.exists(row, row.n <= self.n) || true';

  test('is refused once, where its loops pass the limit', async () => {
    const document = await checked(withRule(costly, { at: '/rows/*' }), report);
    expect([document.verdict, messagesOf(document)]).toEqual([
      'inconsistent',
      [expect.stringContaining('would visit more than 30,000,000 items')],
    ]);
  });

  test('leaves no run a success if it is refused as the test of failure', async () => {
    const subjects = { at: '/rows/*', name: ['id'], fails: `!(${costly})` };
    const document = await checked({ 'x-tallyglass': { subjects } }, report);
    expect(buildSummary(document, 'page').outcome).toBe('incomplete');
    expect(messagesOf(document).join()).toContain('would visit more than');
  });
});
