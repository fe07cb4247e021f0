import fc from 'fast-check';
import { expect, test } from 'vitest';
import { foldLines } from './folds.ts';
import { parseLines } from './lines.ts';

/** Each line as its role and its text, with brackets around what is marked. */
const draw = (...lines) =>
  parseLines(lines.join('\n')).map(({ role = 'plain', gutter, spans }) => {
    const text = spans.map((span) => (span.isMarked ? `⟦${span.text}⟧` : span.text)).join('');
    return `${role}: ${gutter}${text}`;
  });
const listRoles = (...lines) => draw(...lines).map((line) => line.split(':')[0]);
const listFolds = (...lines) =>
  foldLines(parseLines(lines.join('\n'))).flatMap((block) => (block.fold ? block.lines.length : []));

test.each([
  ['Jest', ['- Expected  - 1', '+ Received  + 1', '', '  {', '-   "tax": 19,', '+   "tax": 20,']],
  ['Node', ['+ actual - expected', '', '+   tax: 20', '-   tax: 19']],
  ['Mocha', ['    + expected - actual', '', '    -tax 20', '    +tax 19']],
  ['mochawesome', ['+ Expected', '- Actual', '', '- tax 20', '+ tax 19']],
  ['PHPUnit', ['--- Expected', '+++ Actual', '@@ @@', "-'tax 19'", "+'tax 20'"]],
  ['RSpec', ['Diff:', '@@ -1 +1 @@', '-tax 19', '+tax 20']],
  ['Go', ['cart_test.go:9: wrong tax (-got +want):', '  -  Tax: 20,', '  +  Tax: 19,']],
  ['pytest', ["E   assert 'tax 20' == 'tax 19'", 'E     - tax 19', 'E     + tax 20']],
  ['NUnit', ['  Expected: "tax 19"', '  But was:  "tax 20"']],
])('a diff of %s gets its sides and its marks without colour codes', (_, lines) => {
  expect(
    draw(...lines)
      .slice(-2)
      .toSorted(),
  ).toEqual([
    expect.stringMatching(/^actual: [^⟦]*⟦20⟧[^⟦]*$/),
    expect.stringMatching(/^expected: [^⟦]*⟦19⟧[^⟦]*$/),
  ]);
});

test('a list is no diff, and neither is a call log after a diff', () => {
  expect(listRoles('E   assert 1 == 2', 'E    +  where 1 = f()')).toEqual(['error', 'error']);
  expect(listRoles('Missing:', '- milk', '+ 3 more')).toEqual(['plain', 'plain', 'plain']);
  expect(listRoles('- Expected', '+ Received', 'Call log:', '  - waiting').at(-1)).toBe('log');
  expect(listRoles('Missing:', '- expected a number', '- milk')).toEqual(['plain', 'plain', 'plain']);
});

test('one character of a long hash is marked alone', () => {
  const hash = 'abcdef0123456789abcdef';
  expect(draw(`Expected: ${hash}1${hash}`, `Actual:   ${hash}2${hash}`)[1]).toBe(
    `actual: Actual:   ${hash}⟦2⟧${hash}`,
  );
});

test('a caret becomes a mark on the code that it points at', () => {
  expect(draw('  3 | pay();', '> 4 | expect(a).toBe(b);', '    |           ^')).toEqual([
    'source:   3 | pay();',
    'failing-source: > 4 | expect(a).⟦toBe⟧(b);',
  ]);
  expect(draw('      4| pay(a);', '       | ^')).toEqual(['failing-source:       4| ⟦pay⟧(a);']);
  expect(draw('ab', '     ^')).toEqual(['plain: ab', 'plain:      ^']);
});

test('colours hold across lines, and one that a theme would hide is dropped', () => {
  const spans = parseLines('\x1b[31ma\nb\x1b[30mc\x1b[97md#x1B[32me\x1b[0m\x1b[2K').flatMap(
    (line) => line.spans,
  );
  expect(spans.map(({ text, colour }) => `${text} ${colour}`)).toEqual([
    'a red',
    'b red',
    'c undefined',
    'd undefined',
    'e green',
  ]);
});

test.each([
  [
    '    at pay (file:///ci/cart.js:3:1)',
    '    at run (/ci/node_modules/a/b.js:1:2)',
    '    at node:internal/timers:4:2',
  ],
  [
    '\tat shop.Cart.pay(Cart.java:3)',
    '\tat org.junit.Assert.fail(Assert.java:8)',
    '\tat java.base/java.lang.Thread.run(Thread.java:8)',
  ],
  [
    '   at Shop.Pay() in C:\\ci\\Cart.cs:line 3',
    '   at System.Reflection.Invoke(Object a)',
    '   at NUnit.Framework.Run()',
  ],
  [
    '  File "/ci/cart.py", line 3, in pay',
    '  File "/usr/lib/python3.12/json.py", line 9, in loads',
    '    return decode(s)',
  ],
  ["./cart.rb:3:in `pay'", "/var/gems/rspec/a.rb:1:in `run'", "/var/gems/rspec/b.rb:1:in `run'"],
  ['\t/ci/cart.go:3 +0x1d', 'testing.tRunner(0xc0, 0x5)', '\t/usr/local/go/src/testing/testing.go:16 +0xfb'],
])('the frames of libraries are folded, but not %j', (...frames) => {
  expect(listRoles(...frames)).toEqual(['frame', 'library', 'library']);
  expect(listFolds(...frames)).toEqual([2]);
});

test('a long text keeps its start and its end', () => {
  expect(listFolds(...Array(1000).fill('a'))).toEqual([940]);
});

test('a call log folds only what it has said before', () => {
  const retry = (count, delay) => [
    `    ${count} × waiting for element to be enabled`,
    '      - element is not enabled',
    `    - waiting ${delay}ms`,
  ];
  const log = ['Call log:', ...retry(2, 20), ...retry(5, 100), '  - element was detached', ...retry(9, 500)];
  const blocks = foldLines(parseLines(log.join('\n')));
  expect(blocks.map(({ fold, lines }) => fold ?? lines[0].text)).toEqual([
    ...log.slice(0, 4),
    'repeated',
    '  - element was detached',
    'repeated',
  ]);
});

test('no text is lost, apart from lines of carets', () => {
  const starts = [
    '',
    '- Expected',
    '+ ',
    '-',
    '> 4 |',
    'E   ',
    'Expected: ',
    'Actual: ',
    'Call log:',
    '  at node:a:1',
  ];
  const line = fc
    .tuple(fc.constantFrom(...starts), fc.stringMatching(/^[a-c 1]{0,8}$/))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 120, size: 'max' }), (lines) => {
      const text = lines.join('\n');
      const drawn = foldLines(parseLines(text))
        .flatMap((block) => block.lines)
        .map(({ gutter, spans }) => gutter + spans.map((span) => span.text).join(''));
      expect(drawn.join('\n')).toBe(text.trimEnd());
    }),
    { seed: 30 },
  );
});
