import { expect, test } from 'vitest';
import { toUniqueNames } from '../lib/paths.ts';
import { assignDocumentIds } from './identity.ts';

/** The ids after an edit. Each letter is a document's text, and a capital in `before` is a closed one. */
function serialsAfter(before, ...edits) {
  const fingerprints = (letters) => Array.from(letters.toLowerCase(), (letter) => letter.charCodeAt(0));
  const choices = Object.fromEntries(
    Array.from(before, (letter, serial) => [`a:${serial}`, { isClosed: /[A-Z]/.test(letter) }]),
  );
  let lineage;
  for (const letters of [before, ...edits])
    lineage = assignDocumentIds({ id: 'a', choices, lineage }, fingerprints(letters));
  return lineage.present.map(({ id }) => id.slice(2)).join('');
}

test.each([
  ['an edit', ['abc', 'axc'], '012'],
  ['a deletion', ['abc', 'bc'], '12'],
  ['an insertion', ['abc', 'xabc'], '3012'],
  ['a move', ['abc', 'cab'], '201'],
  ['a deletion and an edit at once', ['abc', 'bx'], '12'],
  ['a deletion that is undone', ['Abc', 'bc', 'abc'], '012'],
  ['an edit of one among equals', ['Aaa', 'axa'], '012'],
  ['a deletion among equals, which takes the closed one', ['Aaa', 'aa'], '12'],
  ['an edit of a closed document, which opens it anew', ['Abc', 'xbc'], '312'],
  ['an edit of every document', ['Abc', 'xyz'], '312'],
  ['the deletion of all that are open', ['Abc', 'a'], '3'],
])('documents keep their ids through %s', (_, texts, serials) => {
  expect(serialsAfter(...texts)).toBe(serials);
});

test('a document is named by the shortest end of its path that tells it apart', () => {
  expect(
    toUniqueNames(['/n/1/a.json', '/n/2/a.json', 'a.json', 'C:\\x\\b.json', 'c.json', 'c.json']),
  ).toEqual(['1/a.json', '2/a.json', 'a.json', 'b.json', 'c.json', 'c.json (2)']);
});
