import { signed } from '../../../test/signing.ts';
import { edited, example, exampleText } from '../../../test/support.ts';

const review = example('review');
const text = exampleText('review');
const MONTH = 2_592_000;
const withFindings = (...findings) => ({ ...review, findings });
const undated = (...times) => ({ ...withFindings(...times.map((at) => ({ at }))), created: undefined });

export default {
  'review/finding-window': {
    valid: [
      withFindings({ at: review.created }, { at: review.created - MONTH }, {}),
      undated(1000, 1000 + MONTH),
    ],
    invalid: [
      [withFindings({ at: review.created + 1 }), '/findings/0/at', '1 second after'],
      [withFindings({ at: review.created - MONTH - 1 }), '/findings/0/at', '30 days and 1 second before'],
      [withFindings({ at: review.created * 1000 }), '/findings/0/at', 'looks like milliseconds'],
      [undated(1001 + MONTH, 1000), '/findings/1/at', 'before the latest finding'],
    ],
  },
  'review/finding-endpoint': {
    valid: [withFindings({ endpoint: 'https://api.example:8443/V1/Search' })],
    invalid: [
      ['http://api.example/', 'not an https address'],
      ['https://API.example/', 'capitals in its host'],
      ['https://api.example/?', 'has a query'],
      ['https://api.example/#', 'has a fragment'],
    ].map(([endpoint, fault]) => [withFindings({ endpoint }), '/findings/0/endpoint', fault]),
  },
  'review/finding-status': {
    valid: [withFindings({ kind: 'rate-limit', status: 200 }, { kind: 'workaround' }, {})],
    invalid: ['error', 'rate-limit', 'breaking-change'].map((kind) => [
      withFindings({ kind }),
      '/findings/0',
      kind,
    ]),
  },
  'review/response-bodies': {
    valid: [{ ...review, signedResponses: [{ request: { method: 'GET' }, status: 200 }] }],
    invalid: [
      [{ ...review, signedResponses: [{ body: '' }] }, '/signedResponses/0/body', 'Signed response 1'],
      [
        { ...review, signedResponses: [{}, { request: { body: null } }] },
        '/signedResponses/1/request/body',
        'request of signed response 2',
      ],
    ],
  },
  'review/signature': {
    valid: [signed(text), signed(text.replaceAll('\n', '\r\n')), { document: text, signature: signed(text) }],
    skipped: [review],
    invalid: [
      [{ ...signed(text), body: text.replace('"rating": 4', '"rating": 5') }, '', 'changed or reformatted'],
      [{ ...signed(text.trimEnd()), body: text }, '', 'a final newline was added'],
      [{ document: text.trimEnd(), signature: signed(text) }, '', 'final newline was lost'],
      [{ document: text, signature: signed(text.replaceAll('\n', '\r\n')) }, '', 'from CRLF to LF'],
      [
        { document: text.replaceAll('\n', '\r\n'), signature: signed(text.trimEnd()) },
        '',
        'from LF to CRLF and a final newline',
      ],
      [{ ...signed(text), key: 'short' }, '', 'key should be 32 bytes'],
    ],
  },
  'review/finding-code': {
    valid: [review],
    invalid: [[edited(review, { '/findings/0/code': 'too many' }), '/findings/0/code', '“too many”']],
  },
};
