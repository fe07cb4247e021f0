import { expect, test } from 'vitest';
import { findFailureLocation } from '../renderers/tests/failure-location.ts';

const NAMES = ['cart', 'my cart', '+page', 'größe', 'cart (old)', '[id]'];

/** How each tool prints line 12 of a file. */
const TRACES = {
  'Node, in a function': (name) => [
    `/ci/a b/${name}.test.js`,
    (path) => `Error: no\n    at Object.pay (${path}:12:3)`,
  ],
  'Node, outside one': (name) => [`/ci/a (b)/${name}.test.js`, (path) => `Error: no\n    at ${path}:12:3`],
  'Node, by URL': (name) => [`/ci/${name}.test.js`, (path) => `    at pay (file://${encodeURI(path)}:12:3)`],
  'Node, on Windows': (name) => [
    `C:/a b/${name}.test.js`,
    (path) => `    at ${path.replaceAll('/', '\\')}:12:3`,
  ],
  Vitest: (name) => [`src/${name}.test.js`, (path) => `Error: no\n ❯ pay ${path}:12:3`],
  '.NET': (name) => [
    `C:/a b/${name}Tests.cs`,
    (path) =>
      `   at Shop.Till.Pay() in C:\\Till.cs:line 3\r\n   at Shop.Pays(Int32 a) in ${path.replaceAll('/', '\\')}:line 12`,
  ],
  '.NET in German': (name) => [
    `C:/a (x86)/${name}Tests.cs`,
    (path) => `   bei Shop.Pays(Int32 a) in ${path.replaceAll('/', '\\')}:Zeile 12.`,
  ],
  '.NET in Japanese': (name) => [`/ci/${name}Tests.cs`, (path) => `   場所 Shop.Pays() 場所 ${path}:行 12`],
  'Go’s log': (name) => [`${name}_test.go`, (path) => `    ${path}:9: paying\n    ${path}:12: got 90\n`],
  'Go’s panic': (name) => [
    `/ci/${name}_test.go`,
    (path) =>
      `panic: no\n\t/usr/lib/go/src/testing/testing.go:1 +0x2\n\t${path}:12 +0x1d\n\t${path}:30 +0x1d`,
  ],
  Ruby: (name) => [
    `./spec/${name}_spec.rb`,
    (path) => `/var/gems/a/lib/b_spec.rb:3:in 'c'\n${path}:12:in 'pay'\n${path}:30:in 'block'`,
  ],
  'pytest, of chained errors': (name) => [
    `tests/test_${name}.py`,
    (path) =>
      `E   KeyError\n\n${path}:9: KeyError\n\nDuring handling of the above exception…\n\nE   ValueError\n\n${path}:12: ValueError`,
  ],
  Python: (name) => [
    `/ci/test_${name}.py`,
    (path) => `  File "${path}", line 9, in a\n  File "${path}", line 12, in b\nKeyError`,
  ],
  'a long message': (name) => [
    `/ci/${name}.test.js`,
    (path) => `${'<p>a</p>\n'.repeat(5000)}    at ${path}:12:3`,
  ],
};

test.each(Object.entries(TRACES))('%s', (_, build) => {
  for (const name of NAMES) {
    const [file, print] = build(name);
    const message = print(file);
    expect(findFailureLocation({ message })).toEqual({ file, line: 12 });
    const stated = file.split('/').at(-1);
    expect(findFailureLocation({ message, file: stated, line: 1 })).toEqual({ file: stated, line: 12 });
  }
});

test('an address is no file', () => {
  expect(
    findFailureLocation({ message: 'No answer from http://shop.test:8080/ or db.local:5432' }),
  ).toBeUndefined();
});
