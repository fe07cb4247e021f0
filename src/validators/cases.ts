import { edited } from '../../test/support.ts';

/**
 * Returns a function that makes an invalid case by editing a document. Its pointers start after `base`, and the
 * problem is expected at the first edit unless `at` says otherwise.
 */
export function faultsIn(document, base = '/') {
  return (edits, words, at = Object.keys(edits)[0]) => {
    const byPointer = Object.fromEntries(Object.entries(edits).map(([key, value]) => [base + key, value]));
    return [edited(document, byPointer), base + at, words];
  };
}

const REVIEW = '"tool": "t", "rating": 3, "outcome": "success"';
const review = (members) => JSON.stringify({ tool: 't', rating: 4, outcome: 'success', ...members });
const withEvidence = (json) => `{${REVIEW}, "evidence": [${json}]}`;

export default {
  'json/syntax': {
    absent: [`{${REVIEW}}`],
    invalid: [[`{${REVIEW},}`, '', 'trailing comma']],
  },
  'json/limit': {
    absent: ['['.repeat(256) + ']'.repeat(256)],
    invalid: [['['.repeat(257) + ']'.repeat(257), '', '256 levels']],
  },
  'json/duplicate-key': {
    valid: [withEvidence('{"a": {"a": 1}, "A": ":"}, {"a": 1}')],
    invalid: [
      [`{${REVIEW},\n"\\u0074ool": "u"}`, '/tool', 'line 1, column 2 and again at line 2, column 1'],
      [withEvidence('{"__proto__": 1, "__proto__": 2}'), '/evidence/0/__proto__', '“__proto__”'],
    ],
  },
  'json/encoding': {
    valid: [withEvidence('{"a": "é \\ufffd"}')],
    invalid: [[Buffer.from(withEvidence('{"a": "é"}'), 'latin1'), '', 'not UTF-8']],
  },
  'json/surrounding-text': {
    valid: [`\n\t{${REVIEW}}\r\n\r\n`],
    invalid: [[`{${REVIEW}}\ndone`, '', 'set aside']],
  },
  'json/inexact-number': {
    valid: [
      withEvidence(
        '{"a": [1.0, 0.1, -0, 1e21, 1.50E+3, 0.30000000000000004, 9007199254740992, "9007199254740993"]}',
      ),
    ],
    invalid: ['9007199254740993', '0.10000000000000001', '1e999', '-1e-999'].map((digits) => [
      withEvidence(`{"a": ${digits}}`),
      '/evidence/0/a',
      digits,
    ]),
  },
  schema: {
    valid: [review({ title: '😀'.repeat(120) })],
    invalid: [
      [review({ title: '😀'.repeat(121) }), '/title', 'title has 121 characters, but may have at most 120.'],
      [review({ rating: '4' }), '/rating', 'rating must be a whole number from 1 to 5, but is the text “4”.'],
      [review({ rating: 7.5 }), '/rating', 'but is 7.5.'],
      [review({ outcome: 1 }), '/outcome', 'outcome must be “success”, “partial” or “failure”, but is 1.'],
      ['{"tool": "t", "outcome": "success"}', '', 'rating is missing. Expected a whole number from 1 to 5'],
      [
        review({ rating: undefined, Ratnig: 4 }),
        '/Ratnig',
        'Ratnig is not a known key, and rating is missing.',
      ],
      [`{${REVIEW}, "mood": 1}`, '/mood', 'mood is not a key of the document'],
      ['{"body": "{\\"tool\\": 1,}", "key": "", "signature": ""}', '/body', 'trailing comma'],
    ],
  },
};
