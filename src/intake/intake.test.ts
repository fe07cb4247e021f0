import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { example, inspectAll, inspectOne, rulesOf } from '../../test/support.ts';
import { minified, prefixed, pretty, stamped, verdicts } from '../../test/texts.ts';
import { getDocumentBytes } from './documents.ts';
import { repair } from './repair.ts';

describe('a file as it really arrives gives the clean file’s report', () => {
  const utf16 = Buffer.from(`\ufeff${pretty}`, 'utf16le');
  test.each([
    ['a byte order mark', `\ufeff${pretty}`],
    ['UTF-16 LE', utf16],
    ['UTF-16 BE', Buffer.from(utf16).swap16()],
    ['CRLF', pretty.replaceAll('\n', '\r\n')],
    ['minified', minified],
    ['gzip', gzipSync(pretty)],
    [
      'gzip in two members, padded',
      Buffer.concat([gzipSync(pretty.slice(0, 99)), gzipSync(pretty.slice(99)), Buffer.alloc(9)]),
    ],
  ])('%s', async (_, content) => {
    const [document, ...others] = await inspectAll(content);
    expect([document.content.value, others]).toEqual([example('faults'), []]);
    expect(rulesOf(document)).toEqual(rulesOf(await inspectOne(pretty)));
  });

  test.each([
    ['a title', `Nightly run\n\n${pretty}`, 2],
    ['a prompt', `[me@box ~]$ cat run.json\n${pretty}[me@box ~]$ `, 1],
    ['PowerShell', `PS C:\\> gc run.json | % { $_ }\r\n${pretty}`, 1],
    [
      'bracketed log lines',
      `[INFO] start\n[1/3] step [ok]\n[2026-05-04 10:11] {main} x\n[1] 4242\n["a"] b\n${pretty}[WARN] "x": gone [ENOENT]\n`,
      5,
    ],
    ['a fence', `Look:\n\`\`\`json\n${pretty}\`\`\`\nThanks, all`, 2],
    ['a script', `f() {\n  echo hi\n}\n{\n  echo a\n} >> out\n${pretty}] done`, 6],
    [
      'logs with brackets',
      `{'loss': 0.1}\n[{main}] up\n"run.json": 3 files\nstep "b" done :]\nDEBUG body={"a":"cu\n${pretty}`,
      5,
    ],
    ['a script in a CI log', stamped(`f() {\n  echo hi\n}\n${pretty}`), 3],
    ['a long preface to a CI log', `${'x'.repeat(5000)}\n${stamped(pretty)}`, 1],
    [
      'log lines with a report’s keys',
      `{"time":1,"tool":"x"}\n{"level":"info","msg":"x","tool":"a","outcome":"ok"}\n${pretty}`,
      2,
    ],
    ['a sentence around it', `Here: ${pretty.trimEnd()}, 2 warnings`, 0],
    ['text on its first line', `Result: ${pretty}`, 0],
    ['a CI log', stamped(`##[group]Run\n${pretty}##[endgroup]`), 1],
    ['gh run view', stamped(`Run\n${pretty}`, 'build\tExport\t'), 1],
    [
      'Jenkins',
      prefixed(`+ cat run.json\n${pretty}Finished`, (line) => `[2026-05-04T10:11:${line % 60}.123Z] `),
      1,
    ],
    ['Jenkins’ clock', prefixed(pretty, (line) => `10:${line % 60}:07  `), 0],
    ['GitLab', prefixed(pretty, (line) => `2026-05-04T10:11:12.${line}Z 0${line % 2}O `), 0],
    ['docker compose', `db-1   | ready\n${prefixed(pretty, () => '\u001b[36mapp-1  | \u001b[0m')}`, 1],
    [
      'a mail',
      `On Monday you wrote:\r\n${prefixed(`\n${pretty}`, () => '> > ').replaceAll('> \n', '>\n')}Thanks`,
      2,
    ],
    ['syslog', prefixed(pretty, (line) => `${line < 9 ? 'Apr 30' : 'May  1'} 23:59:59 box cron[81]: `), 0],
    ['line numbers', prefixed(pretty, (line) => `${String(line + 1).padStart(6)}\t`), 0],
    ['a prefix that the copy lacks on its first line', stamped(pretty.trimEnd()).replace(/^\S+ /, ''), 0],
    ['a prefix that the copy has half of', stamped(pretty).slice(20), 0],
    ['a clock that the copy starts after', prefixed(pretty, (line) => (line ? '10:11:12  ' : '')), 0],
    ['a padded time', prefixed(pretty, () => '[  9.9] '), 0],
    ['a time that outgrows its padding', prefixed(pretty, (line) => (line < 9 ? '[ 99.9] ' : '[100.0] ')), 0],
    ['a padded level', prefixed(pretty, (line) => (line < 9 ? '[ERROR] ' : '[INFO ] ')), 0],
    ['a diff', `@@ -0,0 +1,263 @@\n${prefixed(pretty, () => '+')}`, 1],
    ['a prefix and words on the first line', prefixed(`Result: ${pretty}`, () => 'INFO [main] '), 0],
    [
      'two prefixes, one on another log',
      stamped(`{"a":1}\n{"b":2}\n${prefixed(pretty, () => 'app-1 | ')}`),
      2,
    ],
    ['other JSON beside prefixed lines', `{"a":1}\n${prefixed(pretty, () => '> ')}`, 1],
    ['50,000 JSON log lines', `${'{"level":"info","msg":"x"}\n'.repeat(50_001)}${pretty}`, 50_001],
    ['JSON log lines', `{"level":"info","msg":"go"}\n{"kind":"x","msg":"y"}\n${pretty}{"took":3}\n`, 2],
  ])('%s is set aside, and lines count as given', async (_, text, linesAbove) => {
    const [document, ...others] = await inspectAll(text);
    const lineOfTally = ({ problems }) => problems.find(({ rule }) => rule === 'check/tally').place.line;
    expect([document.content.value, others]).toEqual([example('faults'), []]);
    expect(rulesOf(document)).toContain('json/surrounding-text');
    expect(lineOfTally(document)).toBe(lineOfTally(await inspectOne(pretty)) + linesAbove);
    expect(Buffer.from(getDocumentBytes(document.parsed)).toString()).toBe(pretty.trimEnd());
  });
});

describe('a log’s line inside a report', () => {
  const withLine = (line, text = pretty) => text.split('\n').toSpliced(3, 0, line).join('\n');

  test.each([
    stamped(withLine('warning: the disk is slow')),
    stamped(withLine('##[warning]cannot open "a" [retrying')),
    stamped(withLine('Error: no network\n    at fetch (a.js:1)')),
    stamped(withLine('{"level":"warn","msg":"slow"}')),
    stamped(withLine('{"msg":"slow","level":"warn"}')),
    stamped(withLine('error: cannot open "a.db": no such file')),
    stamped(pretty.replace(/\},\n(?= +\{)/, '$&{"msg":"between rows","level":"warn"}\n')),
    withLine(
      '10:11:12 slow',
      prefixed(pretty, (line) => (line ? 'app-1 | ' : '')),
    ),
    stamped(withLine('[WARN] slow')).replaceAll('\n', '\r\n'),
    stamped(withLine('slow').trimEnd()).replace(/^\S+ /, ''),
    withLine('2026-05-04 10:11:12 WARN slow'),
    stamped(pretty.replace('\n', '\nwarning: before the first key\n')),
    stamped(pretty.replace(/\}\s*$/, 'warning: before the last bracket\n}')),
  ])('is set aside, with a note, if it has a time (%#)', async (text) => {
    const [document, ...others] = await inspectAll(text);
    expect([document.content.value, others]).toEqual([example('faults'), []]);
    expect(rulesOf(document)).toContain('json/surrounding-text');
    expect(JSON.parse(Buffer.from(getDocumentBytes(document.parsed)).toString())).toEqual(example('faults'));
  });

  test.each([
    'warning: slow',
    '[WARN] slow',
    'INFO got {"a": 1}',
    '10:11:12 sent "a": 1,',
    '{"msg":"slow","level":"warn"}',
    'slow\n{"took":3}',
  ])('is otherwise named, and not repaired: %s', async (line) => {
    const { problems, parsed } = await inspectOne(withLine(line));
    expect(problems).toMatchObject([{ place: { line: 4 }, message: expect.stringContaining('log’s line') }]);
    expect(repair(parsed.source, parsed.broken.piece)).toBeUndefined();
  });

  test.each([
    'warning: the log was truncated',
    'waiting for a, b,',
    '{"tool":"t","rating":9}',
    'slow  "a": 1',
  ])('is named though it has a time, and no repair takes it in: %s', async (line) => {
    const text = stamped(withLine(line));
    expect((await inspectOne(text)).problems[0].message).toContain('log’s line');
    for (const broken of [text, text.replace(',', '')]) {
      const { parsed } = await inspectOne(broken);
      expect(repair(parsed.source, parsed.broken.piece)).toBeUndefined();
    }
  });

  const row = '{"severity":"high","message":"a"}';
  test.each([
    `[\n${row}\n  ]`,
    `[\n    1,\n${row}\n  ]`,
    `[\n${row}\n  , 1]`,
    `[\n${row}\n,${row}\n  ]`,
    `\n${row}`,
    '[\n    1\n, true\n  ]',
    '[\n[null, false]\n  ]',
  ])('is never a line that the document parses with: %j', async (rows) => {
    const text = `{\n  "a": 1,\n  "b": 2,\n  "rows": ${rows}\n}`;
    for (const log of [stamped(text), stamped(withLine('slow', text))])
      expect((await inspectOne(log)).content.value).toEqual(JSON.parse(text));
  });

  test('is no row that only lacks its comma', async () => {
    const text = '{\n  "rows": [\n    1\n{"severity":"high"}\n  ]\n}';
    expect((await inspectOne(stamped(text))).problems[0].message).toContain('comma');
  });

  test('is no row whose prefix has another word', async () => {
    const log = prefixed('{\n  "a": [\n    [true, false]\n  ]\n}', (line) =>
      line === 2 ? 'err| ' : 'out| ',
    );
    expect((await inspectOne(log)).content.value).toEqual({ a: [[true, false]] });
  });

  test.each([
    '  extra: 1',
    'extra: 1,',
    '... 40 more',
    '[output truncated]',
    '  "a": "wrapped\nover\nlines"',
  ])('is not what %j is taken for', async (line) => {
    expect(await verdicts(stamped(withLine(line)))).toEqual(['unreadable']);
  });

  test.each([
    ['a trailing comma', '"a": 1,', '"a": 1'],
    ['a bare key', 'a: 1', '"a": 1'],
  ])('stays, as the times do, when %s is repaired', async (_, broken, mended) => {
    const log = (member) =>
      prefixed(
        `go\n{\n  "b": 2,\nwarning: slow\n\n  "c": 3,\n  ${member}\n}\ndone\n`,
        (line) => `10:11:1${line} `,
      );
    const { parsed } = await inspectOne(log(broken));
    expect(repair(parsed.source, parsed.broken.piece)).toBe(log(mended));
  });

  test('is never lost to a repair that joins lines', async () => {
    const { parsed } = await inspectOne(stamped('{\n  "a": 1, /* b\n  c */\n  "d": 2,\nslow\n  "e": 3\n}'));
    expect(repair(parsed.source, parsed.broken.piece)).toBeUndefined();
  });
});

describe('text that is not JSON', () => {
  test.each([
    ['{"a": [1,\n  2', 2, 4, 'cut short', true],
    ['{"a": "b', 1, 9, 'cut short', true],
    ['{\n  "a": 1,\n}', 2, 9, 'trailing comma', true],
    ['Title\n```\n{\n  // why\n  "a": 1\n}\n```', 4, 3, 'comments', true],
    ['[INFO] go\n{\n  "a": [1],\n}\n[INFO] done', 3, 11, 'trailing comma', true],
    ['> {\n>   "a": 1,\n> }\n> see [1]', 2, 11, 'trailing comma', true],
    ['{“a”: 1}', 1, 2, 'curly quote', true],
    ["{'a': 1}", 1, 2, 'double quotes', true],
    ['{"😀":\u200b1}', 1, 7, 'invisible character here, U+200B', true],
    ['{\n\u00a0"a": 1}', 2, 1, 'U+00A0', true],
    ['{"a": True}', 1, 7, 'lower case', true],
    ['{"a": 1\n "b": 2}', 2, 2, 'comma', true],
    ['  "a": {"tool": "t", "rating": 1}\n}', 1, 3, 'start of the document is cut off', false],
    ['Overlay comparison\n  dev-lang/go  1.27  [keep]\n', 1, 1, '--export=run.json', false],
    [' \n', 1, 1, 'empty', false],
    ['start {\n[a]   "a": 1,\n<b> -   "b": 2\nend }', 2, 7, 'not in one form', false],
  ])('%j', async (text, line, column, cause, isRepairable) => {
    const [{ problems, parsed }, ...others] = await inspectAll(text);
    expect(others).toEqual([]);
    expect(problems).toMatchObject([
      { rule: 'json/syntax', place: { line, column }, message: expect.stringContaining(cause) },
    ]);
    const repaired = await repair(parsed.source, parsed.broken.piece);
    expect(repaired && (await verdicts(repaired))).toEqual(isRepairable ? ['unrecognised'] : undefined);
  });

  test.each([
    ['PK\x03\x04....', 'zip archive'],
    ['\x89PNG\r\n', 'an image'],
    ['\x1f\x8b\x08\x00cut', 'damaged or cut short'],
    ['{\0"\0a\0"\0', 'UTF-16 without a byte order mark'],
  ])('%j says what to do', async (bytes, advice) => {
    expect((await inspectOne(Buffer.from(bytes, 'latin1'))).problems[0].message).toContain(advice);
  });
});

describe('limits', () => {
  test.each([
    ['100,000 open brackets', () => '['.repeat(100_000), '256 levels'],
    ['the same after a title', () => `Title\n${'['.repeat(100_000)}`, '256 levels'],
    [
      'a small gzip that inflates past the limit',
      () => gzipSync(Buffer.alloc(257 * 1024 * 1024, ' '), { level: 1 }),
      '256 MB',
    ],
    ['too many values', () => `[${'0,'.repeat(10_000_000)}0]`, '10,000,000 JSON values'],
    ['too many values, with few commas', () => `[${'[[{}]],'.repeat(3_400_000)}0]`, '10,000,000 JSON values'],
    ['too many documents', () => '{"tool":"t","rating":1}\n'.repeat(50_001), '50,000 documents'],
  ])('%s', async (_, make, limit) => {
    expect(await inspectAll(make())).toMatchObject([
      { verdict: 'unreadable', problems: [{ rule: 'json/limit', message: expect.stringContaining(limit) }] },
    ]);
  });
});

test('a problem inside a signed review’s body is placed in the file', async () => {
  const text = JSON.stringify(
    { key: '', signature: '', body: '{\n"tool": "é\\"", "outcome": "success",\n"rating": 9}' },
    null,
    2,
  );
  const { pointer, place } = (await inspectOne(text)).problems[0];
  expect([pointer, place.line, text.slice(place.offset, place.offset + 2)]).toEqual(['/rating', 4, '9}']);
});
