import { csvParseRows } from 'd3-dsv';
import { describe, expect, test } from 'vitest';
import { edited, example, inspectOne } from '../../test/support.ts';
import { buildSections } from '../inspection/present.ts';
import { applyElisions } from '../lib/elide.ts';
import { escapeMarkdown } from '../lib/markdown.ts';
import { buildTable } from '../renderers/build.ts';
import { EBUILD_VERSION, versionKey } from '../renderers/run/gentoo-version.ts';
import { arrangeRows } from './arrange.ts';
import { toCsv } from './csv.ts';
import { findDifferingRange, toDisplayValue } from './display-value.ts';
import { toSheet } from './sheet.ts';
import { locateOnPage } from './locate.ts';
import { getRowWindow } from './window.ts';

const columnOf = (type, values) =>
  buildTable(values, {
    emptyText: '',
    identity: String,
    columns: [
      { id: 'a', title: 'A', type, ...(type === 'version' && EBUILD_VERSION), value: (value) => value },
    ],
  });
const sorted = (type, values, descending = false) =>
  arrangeRows(columnOf(type, values), { sort: { column: 'a', descending } }).rows.map((row) => values[row]);
const sectionsFor = async (content) => buildSections(await inspectOne(content), 'page');
const tableFor = async (content, id) =>
  (await sectionsFor(content)).find((section) => section.id === id).table;
const csvOf = (source, view) => toCsv(toSheet({ onScreen: source, redacted: source }, view));
const labels = (source, view, open = []) =>
  getRowWindow(source, { ...view, open }, 0, 100).rows.map(({ label }) => label);

describe('sorting', () => {
  test('versions follow Gentoo', () => {
    const versions =
      '0.9 1 1.0_alpha 1.0_alpha2 1.0_beta1_pre1 1.0_beta1 1.0_pre 1.0_rc1 1.0_rc1-r1 1.0_rc10 1.0 1.0-r1 1.0-r10 1.0_p1 1.0a 1.0.0 1.01 1.1 1.2 1.10 2 9999 20260101 nightly'.split(
        ' ',
      );
    expect(sorted('version', versions.toReversed())).toEqual(versions);
    expect([versionKey('1.010'), versionKey('1-r0'), versionKey('9999 (live only)')]).toEqual([
      versionKey('1.01'),
      versionKey('1'),
      versionKey('9999'),
    ]);
  });

  test('text is natural, numbers and times go by value, and empty values come last both ways', () => {
    expect(sorted('text', ['a10', '', 'B', 'a9'])).toEqual(['a9', 'a10', 'B', '']);
    expect(sorted('number', [null, -2, 10, undefined, 9], true)).toEqual([10, 9, -2, null, undefined]);
    expect(sorted('time', ['2026-01-01T00:30:00Z', '2026-01-01T01:00:00+02:00'])[0]).toBe(
      '2026-01-01T01:00:00+02:00',
    );
  });
});

describe('a compare run', () => {
  test('search and sort cover folded rows and details', async () => {
    const keep = await tableFor(example('compare'), 'keep');
    expect(labels(keep, {})).toHaveLength(4);
    expect(labels(keep, { search: 'QTSVG' })).toEqual(['dev-qt/qtsvg']);
    expect(labels(keep, { search: 'purpose grammars' })).toEqual(['app-editors/helix']);
    expect(labels(keep, { sort: { column: 'package' } })).toHaveLength(17);
  });

  test('a group opens to its members, and a search finds them', async () => {
    const groups = await tableFor(example('compare'), 'keep_groups');
    expect(labels(groups, {}, ['2']).slice(3)).toEqual(['media-libs/mesa', 'dev-util/mesa_clc']);
    expect(labels(groups, { search: 'lld' })).toEqual(['llvm', 'llvm-core/lld']);
  });

  test('search and sort reach into an open group', async () => {
    const groups = await tableFor(example('compare'), 'keep_groups');
    expect(labels(groups, { search: 'qtsvg' }, []).slice(1)).toEqual(['dev-qt/qtsvg']);
    expect(labels(groups, { search: 'qtsvg' }, ['0']).slice(1)).toEqual(['dev-qt/qtsvg']);
    // A search that finds the group, but none of its members, leaves them all.
    expect(labels(groups, { search: '1 in dev-python' }, ['0'])).toContain('dev-qt/qtsvg');
    expect(labels(groups, { sort: { column: 'label' } }, ['2']).slice(2, 4)).toEqual([
      'dev-util/mesa_clc',
      'media-libs/mesa',
    ]);
  });

  test.each([
    ['/payload/keep/3/status', { section: 'keep', row: '3' }],
    ['/payload/keep_groups/1/members/2', { section: 'keep_groups', row: '1.2' }],
    ['/payload/keep_groups', { section: 'keep_groups' }],
    ['/payload/verdicts', { section: 'verdicts' }],
    ['/payload/unread', { section: 'counts' }],
  ])('%s is found on the page', async (pointer, whereabouts) => {
    expect(locateOnPage(await sectionsFor(example('compare')), pointer)).toEqual(whereabouts);
  });

  test('unknown keys and broken parts are still shown', async () => {
    const run = edited(example('compare'), {
      '/payload/redundant/0/age': 3,
      '/payload/verdicts/later': 4,
      '/payload/unknown': 'broken',
    });
    expect(labels(await tableFor(run, 'redundant'), { search: '"age": 3' })).toEqual(['app-misc/fastfetch']);
    expect((await sectionsFor(run)).at(-1).fields.map(({ label, value }) => [label, value])).toEqual([
      ['payload.unknown', 'broken'],
      ['payload.verdicts.later', 4],
    ]);
  });
});

describe('text stays text', () => {
  test('in a CSV, where negative numbers stay numbers', () => {
    const cells = csvParseRows(
      csvOf(columnOf('text', ['=1+1', '+x', '@SUM(A1)', '-2+3', ' =A1', -0.02, 'a,"b"\nc', '\u001b[8m']), {}),
    ).flat();
    expect(cells).toEqual([
      '\ufeffA',
      "'=1+1",
      "'+x",
      "'@SUM(A1)",
      "'-2+3",
      "' =A1",
      '-0.02',
      'a,"b"\nc',
      '<U+001B>[8m',
    ]);
  });

  test('in a CSV that is split at semicolons, with rows that end in CRLF', () => {
    expect(csvOf(columnOf('text', ['x;=1+1;', 'a; b', 'c\n@d']), {})).toBe(
      '\ufeffA\r\nx;\'=1+1;\r\na; b\r\n"c\n\'@d"\r\n',
    );
  });

  test.each([
    ['a  b', 'a &nbsp;b'],
    ['<img src=x> &amp;', '&lt;img src=x&gt; &amp;amp;'],
    ['a | b\n# c', 'a \\| b<br>\\# c'],
    ['![x](https://a.example)', '\\!\\[x\\](https\\://a.example)'],
    ['- *a* `@team@b', '\\- \\*a\\* &#96;`@team@b`'],
    ['1. \u202eb', '1\\. &lt;U+202E&gt;b'],
  ])('in Markdown: %j', (text, escaped) => {
    expect(escapeMarkdown(text)).toBe(escaped);
  });

  test('in a link, unless it is http or https', () => {
    const hrefs = ['javascript:alert(1)', ' https://a.example', 'data:,x', 'HTTP://a.example'].map(
      (text) => toDisplayValue(text, { type: 'link' }, 99).href,
    );
    expect(hrefs).toEqual([undefined, undefined, undefined, 'http://a.example/']);
  });
});

test('odd keys are ordinary columns, and a long number keeps its digits', async () => {
  const text =
    '{"tool":"t","rating":1,"outcome":"success","evidence":[{"__proto__":{"n":1e999},"constructor":"c","a.b":9007199254740993,"":"e"},{}]}';
  expect(csvParseRows(csvOf(await tableFor(text, 'evidence'), {}).slice(1))).toEqual([
    ['__proto__', 'constructor', 'a.b', '""'],
    ['{"n": 1e999}', 'c', '9007199254740993', 'e'],
    ['', '', '', ''],
  ]);
});

test('a mismatch is marked from its first differing character to its last', () => {
  expect([
    findDifferingRange('1.2.3', '1.4.3'),
    findDifferingRange('a😀', 'a😁'),
    findDifferingRange('a', 'a'),
  ]).toEqual([[2, 3], [1, 3], undefined]);
});

test('long numbers sort by their digits', async () => {
  const values = [
    '9007199254740993',
    '9007199254740992',
    '-9007199254740992',
    '-9007199254740993',
    '2e400',
    '1e400',
  ];
  const observed = values.map((value) => `{"metric": "${value}", "value": ${value}}`).join();
  const metrics = await tableFor(`{"tool": "t", "rating": 1, "observed": [${observed}]}`, 'observed');
  expect(labels(metrics, { sort: { column: 'value' } })).toEqual(
    [3, 2, 1, 0, 5, 4].map((index) => values[index]),
  );
});

test('keys that are whole numbers keep the order of the source', async () => {
  const sections = await sectionsFor(
    '{"b": {"58": 1, "M": 2, "52": {"9": 3, "1": 4}}, "7": [{"x": {"2": 0, "1": 0}}]}',
  );
  expect(sections[1].fields.map(({ label }) => label)).toEqual(['b[58]', 'b.M', 'b[52][9]', 'b[52][1]']);
  expect(csvOf(sections[0].table, {})).toContain('x[2],x[1]');
});

test('a search finds an accent however it is written', () => {
  const words = columnOf('text', ['Caf\u00e9', 'cafe\u0301', 'tea']);
  for (const search of ['caf\u00e9', 'CAFE\u0301']) expect(labels(words, { search })).toHaveLength(2);
});

test('a name that is shortened keeps what tells it from its neighbours', () => {
  const [head, tail] = ['a'.repeat(70), 'z'.repeat(70)];
  const names = [`${head}-one-${tail}`, `${head}-two-${tail}`, `${tail}${head}-1`, `${tail}${head}-2`];
  const short = getRowWindow(columnOf('code', names), {}, 0, 9).rows.map(({ cells: { a } }) =>
    applyElisions(a.text, a.elided),
  );
  expect(short).toEqual(
    [/a…a+-one-z+…z/, /a…a+-two-z+…z/, /z…a+-1$/, /z…a+-2$/].map((pattern) => expect.stringMatching(pattern)),
  );
});

test('a table can list its last row first, and its rows keep their numbers', () => {
  const runs = { ...columnOf('text', ['b', 'c', 'a', 'ab']), listsLastFirst: true };
  const keys = (source, view) => getRowWindow(source, view, 0, 9).rows.map(({ key }) => key);
  expect(keys(runs, {})).toEqual(['3', '2', '1', '0']);
  expect(keys(runs, { search: 'a' })).toEqual(['3', '2']);
  expect(keys({ ...runs, fold: { label: '', includes: (row) => row === 1 } }, {})).toEqual(['3', '2', '0']);
  expect(labels(runs, { sort: { column: 'a', descending: false } })).toEqual(['a', 'ab', 'b', 'c']);
  expect(csvParseRows(csvOf(runs, {})).slice(1).flat()).toEqual(['ab', 'a', 'c', 'b']);
});
