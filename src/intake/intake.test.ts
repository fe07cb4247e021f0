import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { example, exampleText, inspectAll, inspectOne, rulesOf, SEED } from '../../test/support.ts';
import { ownBytes } from './documents.ts';
import { valueAt } from '../lib/pointer.ts';
import { findSpans } from './positions.ts';
import { repair } from './repair.ts';
import { scan, skipSpace } from './scan.ts';
import { split } from './split.ts';
import { checkGrammar } from './syntax.ts';

const pretty = exampleText('faults');
const minified = JSON.stringify(example('faults'));
const review = JSON.stringify(example('review'));
const verdicts = async (text) => (await inspectAll(text)).map(({ verdict }) => verdict);
const stamped = (text, prefix = '') => text.replace(/^/gm, `${prefix}2026-05-04T10:11:12.1234567Z `);

describe('a file as it really arrives gives the clean file’s report', () => {
  const utf16 = Buffer.from(`\ufeff${pretty}`, 'utf16le');
  test.each([
    ['a byte order mark', `\ufeff${pretty}`],
    ['UTF-16 LE', utf16],
    ['UTF-16 BE', Buffer.from(utf16).swap16()],
    ['CRLF', pretty.replaceAll('\n', '\r\n')],
    ['minified', minified],
    ['gzip', gzipSync(pretty)],
  ])('%s', async (_, content) => {
    const [document, ...others] = await inspectAll(content);
    expect([document.subject.value, others]).toEqual([example('faults'), []]);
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
    ['JSON log lines', `{"level":"info","msg":"go"}\n{"kind":"x","msg":"y"}\n${pretty}{"took":3}\n`, 2],
  ])('%s is set aside, and lines count as given', async (_, text, linesAbove) => {
    const [document, ...others] = await inspectAll(text);
    const lineOfTally = ({ problems }) => problems.find(({ rule }) => rule === 'check/tally').place.line;
    expect([document.subject.value, others]).toEqual([example('faults'), []]);
    expect(rulesOf(document)).toContain('json/surrounding-text');
    expect(lineOfTally(document)).toBe(lineOfTally(await inspectOne(pretty)) + linesAbove);
    expect(Buffer.from(ownBytes(document.document)).toString()).toBe(pretty.trimEnd());
  });
});

describe('several documents', () => {
  test.each([
    ['JSON Lines', `${review}\n\n${minified}\n`],
    ['one after another', review + pretty],
    ['an array', `[${review},\n${pretty}]`],
  ])('%s', async (_, text) => {
    expect(await verdicts(text)).toEqual(['consistent', 'inconsistent']);
  });

  test('a line cut anywhere loses no other line', async () => {
    for (let length = 1; length < review.length; length += 3) {
      expect(
        await verdicts([review, review.slice(0, length), review].join('\n')),
        review.slice(0, length),
      ).toEqual(['consistent', 'unreadable', 'consistent']);
    }
  });

  test.each([
    ['in a CI log', stamped([review, review.slice(0, 30), review].join('\n'))],
    ['after a log prefix', [review, review.slice(0, 30), review].map((line) => `INFO ${line}`).join('\n')],
    ['with an unquoted key', [review, review.replace('"tool"', 'tool'), review].join('\n')],
  ])('a broken line %s is neither lost nor loses others', async (_, text) => {
    expect(await verdicts(text)).toEqual(['consistent', 'unreadable', 'consistent']);
  });

  test('many cut lines stay one document each, and do not add up to a depth', async () => {
    expect(await verdicts(`${review}\n${'{"a":[{"b":[1\n'.repeat(70)}${review}`)).toEqual([
      'consistent',
      ...Array(70).fill('unreadable'),
      'consistent',
    ]);
  });

  test.each([
    `[${review},\n${review}`,
    `${review},\n${review},\n${review}`,
    `{"a":1,,\n"b":\n${review}`,
    `:${review}`,
    `1,${review}`,
  ])('inner report %# is not read', async (text) => {
    expect(await verdicts(text)).toEqual(['unreadable']);
  });

  test('a line that is nearly a report is kept, and not taken for a log line', async () => {
    expect(await verdicts(`${review}\n{"tool":"t"}`)).toEqual(['consistent', 'unrecognised']);
  });

  const batch = JSON.stringify([example('review'), example('review'), example('review')], null, 1);
  test.each([
    ['indented', batch],
    ['unindented', batch.replace(/^ +/gm, '')],
    ['minified', `[${review},${review},${review}]`],
  ])('an %s batch cut at either end is unreadable, and its reports are not read', async (_, text) => {
    for (let cut = 1; cut < text.length; cut += 7) {
      expect(await verdicts(text.slice(0, cut)), `up to ${cut}`).toEqual(['unreadable']);
      if (cut < text.length - 20)
        expect(await verdicts(text.slice(cut)), `from ${cut}`).toEqual(['unreadable']);
    }
  });
});

describe('text that is not JSON', () => {
  test.each([
    ['{"a": [1,\n  2', 2, 4, 'cut short', true],
    ['{"a": "b', 1, 9, 'cut short', true],
    ['{\n  "a": 1,\n}', 2, 9, 'trailing comma', true],
    ['Title\n```\n{\n  // why\n  "a": 1\n}\n```', 4, 3, 'comments', true],
    ['{“a”: 1}', 1, 2, 'curly quote', true],
    ["{'a': 1}", 1, 2, 'double quotes', true],
    ['{"😀":\u200b1}', 1, 7, 'invisible character here, U+200B', true],
    ['{\n\u00a0"a": 1}', 2, 1, 'U+00A0', true],
    ['{"a": True}', 1, 7, 'lower case', true],
    ['{"a": 1\n "b": 2}', 2, 2, 'comma', true],
    ['  "a": {"tool": "t", "rating": 1}\n}', 1, 3, 'start of the document is cut off', false],
    ['Overlay comparison\n  dev-lang/go  1.27  [keep]\n', 1, 1, '--export=run.json', false],
    [' \n', 1, 1, 'empty', false],
    ['> {\n>   "a": 1,\n>   "b": 2\n> }', 2, 5, 'prefix', false],
  ])('%j', async (text, line, column, cause, isRepairable) => {
    const [{ problems, document }, ...others] = await inspectAll(text);
    expect(others).toEqual([]);
    expect(problems).toMatchObject([
      { rule: 'json/syntax', place: { line, column }, message: expect.stringContaining(cause) },
    ]);
    const repaired = await repair(document.source, document.broken.piece);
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
    ['too many documents', () => '{"tool":"t","rating":1}\n'.repeat(50_001), '50,000 documents'],
  ])('%s', async (_, make, limit) => {
    expect(await inspectAll(make())).toMatchObject([
      { verdict: 'unreadable', problems: [{ rule: 'json/limit', message: expect.stringContaining(limit) }] },
    ]);
  });
});

describe('the reader agrees with JSON.parse', () => {
  const texts = fc
    .tuple(fc.jsonValue({ stringUnit: 'binary', maxDepth: 4 }), fc.constantFrom(0, 2, '\t'))
    .map(([value, indent]) => JSON.stringify(value, null, indent));
  const damaged = fc
    .tuple(texts, fc.nat(), fc.nat(3), fc.constantFrom('', ...'{}[]",:\\\n0-.eu t/'.split('')))
    .map(
      ([text, at, length, insert]) =>
        text.slice(0, at % text.length) + insert + text.slice((at % text.length) + length),
    );
  const parse = (text) => {
    try {
      return { value: JSON.parse(text) };
    } catch {
      return undefined;
    }
  };

  test('on what is JSON, and on its value', () => {
    fc.assert(
      fc.property(fc.oneof(texts, damaged, damaged), (text) => {
        const [expected, end] = [parse(text), checkGrammar(text, 0)];
        expect(typeof end === 'number' && skipSpace(text, end) === text.length).toBe(expected !== undefined);
        const pieces = split(text);
        const whole = pieces.find(
          (piece) => 'value' in piece && text.slice(piece.start, piece.end) === text.trim(),
        );
        expect(whole && { value: whole.value }).toEqual(expected);
        for (const piece of pieces.filter((one) => 'value' in one))
          expect(piece.value).toEqual(JSON.parse(text.slice(piece.start, piece.end)));
      }),
      { seed: SEED, numRuns: 5000 },
    );
  });

  test('on how many values there are, and where each stands', () => {
    const pointersOf = (value, at = '') => [
      at,
      ...Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, item]) =>
        pointersOf(item, `${at}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`),
      ),
    ];
    fc.assert(
      fc.property(texts, (text) => {
        const value = JSON.parse(text);
        const pointers = pointersOf(value);
        expect(scan(text, 0)).toMatchObject({ end: text.length, values: pointers.length });
        const spans = findSpans(text, { start: 0, end: text.length }, pointers);
        for (const pointer of pointers)
          expect(JSON.parse(text.slice(spans.get(pointer).start, spans.get(pointer).end))).toEqual(
            valueAt(value, pointer),
          );
      }),
      { seed: SEED, numRuns: 1000 },
    );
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
