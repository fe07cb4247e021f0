import { describe, expect, test } from 'vitest';
import { example } from '../../test/support.ts';
import { minified, prefixed, pretty, reviewLine, stamped, verdicts } from '../../test/texts.ts';

describe('several documents', () => {
  test.each([
    ['JSON Lines', `${reviewLine}\n\n${minified}\n`],
    ['one after another', reviewLine + pretty],
    ['an array', `[${reviewLine},\n${pretty}]`],
  ])('%s', async (_, text) => {
    expect(await verdicts(text)).toEqual(['consistent', 'inconsistent']);
  });

  test('a line cut anywhere loses no other line', async () => {
    for (let length = 1; length < reviewLine.length; length += 3) {
      expect(
        await verdicts([reviewLine, reviewLine.slice(0, length), reviewLine].join('\n')),
        reviewLine.slice(0, length),
      ).toEqual(['consistent', 'unreadable', 'consistent']);
    }
  });

  test.each([
    ['in a CI log', stamped([reviewLine, reviewLine.slice(0, 30), reviewLine].join('\n'))],
    [
      'after a log prefix',
      [reviewLine, reviewLine.slice(0, 30), reviewLine].map((line) => `INFO ${line}`).join('\n'),
    ],
    ['as Python prints it', [reviewLine, reviewLine.replaceAll('"', "'"), reviewLine].join('\n')],
    ['with only bare keys', [reviewLine, '{tool:"t",rating:9,outcome:"failure"}', reviewLine].join('\n')],
    ['without its start', [reviewLine, JSON.stringify(example('manifest')).slice(60), reviewLine].join('\n')],
    ['with an unquoted key', [reviewLine, reviewLine.replace('"tool"', 'tool'), reviewLine].join('\n')],
  ])('a broken line %s is neither lost nor loses others', async (_, text) => {
    expect(await verdicts(text)).toEqual(['consistent', 'unreadable', 'consistent']);
  });

  test('many cut lines stay one document each, and do not add up to a depth', async () => {
    expect(await verdicts(`${reviewLine}\n${'{"a":[{"b":[1\n'.repeat(70)}${reviewLine}`)).toEqual([
      'consistent',
      ...Array(70).fill('unreadable'),
      'consistent',
    ]);
  });

  test.each([
    `[${reviewLine},\n${reviewLine}`,
    `${reviewLine},\n${reviewLine},\n${reviewLine}`,
    `{"a":1,,\n"b":\n${reviewLine}`,
    `:${reviewLine}`,
    `1,${reviewLine}`,
  ])('inner report %# is not read', async (text) => {
    expect(await verdicts(text)).toEqual(['unreadable']);
  });

  test('another service’s line inside a report is set aside', async () => {
    const lines = prefixed(pretty, () => 'app-1 | ').split('\n');
    expect(await verdicts(lines.toSpliced(3, 0, 'db-1  | ready [ok').join('\n'))).toEqual(['inconsistent']);
  });

  test.each(['{"tool":"t"}', '{"Tool":"t","Rating":9}', `{"review":${reviewLine}}`])(
    '%s is nearly a report, and not taken for a log line',
    async (line) => {
      expect(await verdicts(`${reviewLine}\n${line}`)).toEqual(['consistent', 'unrecognised']);
    },
  );

  test.each([
    '{"tool":"t","rating":9,"outcome":"success","time":1,"message":"x"}',
    '{"tool":"t","rating":9,"outcome":"success","level":"info","msg":"x"}',
    '{"tool":"t","rating":9,"time":1,"message":"x"}',
  ])('the report %s is kept, though it has a log’s keys', async (line) => {
    expect(await verdicts(`${reviewLine}\n${line}`)).toEqual(['consistent', 'invalid']);
  });

  test.each(['[1,2]\n[3,4]', '[1] [2]', '1\n"a"\n', '{"a":1}\n[3,4]', 'Title\n[1,2]\n[3,4]'])(
    '%j is two values',
    async (text) => {
      expect(await verdicts(text)).toEqual(['unrecognised', 'unrecognised']);
    },
  );

  test('a report whose prefixes cannot be removed is not passed over for other JSON', async () => {
    const uneven = prefixed(pretty, (line) => (line % 2 ? '[a] ' : 'b: '));
    expect(await verdicts(`{"a":1}\n${uneven}`)).toContain('unreadable');
  });

  test('lines that are commented out are no prefixed document', async () => {
    expect(await verdicts('{\n// "a": {\n//   "b": 1\n// },\n"c": 2\n}')).toEqual(['unreadable']);
  });

  test('a prefixed batch that lost its start is unreadable', async () => {
    const lines = JSON.stringify([example('review'), example('review')], null, 2).split('\n');
    for (let cut = 1; cut < lines.length - 4; cut++)
      expect(await verdicts(stamped(lines.slice(cut).join('\n'))), `from line ${cut}`).toEqual([
        'unreadable',
      ]);
  });

  const batch = JSON.stringify([example('review'), example('review'), example('review')], null, 1);
  test.each([
    ['indented', batch],
    ['unindented', batch.replace(/^ +/gm, '')],
    ['minified', `[${reviewLine},${reviewLine},${reviewLine}]`],
  ])('an %s batch cut at either end is unreadable, and its reports are not read', async (_, text) => {
    for (let cut = 1; cut < text.length; cut += 7) {
      expect(await verdicts(text.slice(0, cut)), `up to ${cut}`).toEqual(['unreadable']);
      if (cut < text.length - 20)
        expect(await verdicts(text.slice(cut)), `from ${cut}`).toEqual(['unreadable']);
    }
  });
});

describe('only some of a kind’s keys', () => {
  const call = '{"tool":"grep","outcome":"ok"}';
  const logLine = '{"level":"info","msg":"go"}';
  const count = async (text) => (await verdicts(text)).length;

  test('do not split an array', async () => {
    expect(await count(`[${call},${call}]`)).toBe(1);
    expect(await count(`[${call},${reviewLine}]`)).toBe(2);
  });

  test('set no log line aside', async () => {
    expect(await count([logLine, call, logLine].join('\n'))).toBe(3);
    expect(await count([logLine, `[${call},${call}]`].join('\n'))).toBe(2);
    expect(await count([logLine, call, reviewLine].join('\n'))).toBe(2);
  });
});
