import { getMember } from '../../lib/json.ts';
import { isOneOf } from '../../lib/lists.ts';
import { formatList, plural, quote } from '../../lib/words.ts';
import { skip } from '../../model/rule.ts';
import { defineRules } from '../define-rules.ts';
import { checkRows, each, unlessBroken } from '../rows.ts';
import type { Review } from './schema.ts';
import type { SignatureResult } from './signature.ts';

const DAY = 86_400;
const WINDOW = 30 * DAY;
/** As seconds this is the year 5138; as milliseconds, 1973. */
const LOOKS_LIKE_MILLISECONDS = 1e11;

function formatSeconds(seconds: number): string {
  const days = Math.floor(seconds / DAY);
  const rest = seconds % DAY;
  if (days === 0) return plural(rest, 'second');
  return rest === 0 || days > 30
    ? plural(days, 'day')
    : `${plural(days, 'day')} and ${plural(rest, 'second')}`;
}

function hintAtMilliseconds(...times: number[]): string {
  const suspect = times.find((time) => time >= LOOKS_LIKE_MILLISECONDS);
  return suspect === undefined ? '' : ` ${suspect} looks like milliseconds, but the format counts seconds.`;
}

/** Tests the raw text, since parsing a URL lower-cases its host and drops an empty query. */
function listEndpointFaults(endpoint: string): string[] {
  const host = /^[^:/]*:\/\/(?:[^/?#]*@)?([^/?#]*)/.exec(endpoint)?.[1] ?? '';
  const faults = [
    !(endpoint.startsWith('https://') && host) && 'is not an https address',
    /\p{Lu}/u.test(host.replace(/%[\dA-F]{2}/gi, '')) && 'has capitals in its host',
    endpoint.includes('?') && 'has a query',
    endpoint.includes('#') && 'has a fragment',
  ];
  return faults.filter((fault) => fault !== false);
}

export const rules = defineRules<{ review: Review; signature: SignatureResult | undefined }>({
  'review/finding-window': {
    description:
      'Each finding falls in the 30 days before `created`. Without `created`, the findings span at most 30 days.',
    check({ review: { created, findings = [] } }) {
      // A time that the schema rejected is left out. Including it could only widen the span.
      const times = Array.from(
        findings.keys(),
        (index) => unlessBroken(() => findings[index]?.at) ?? -Infinity,
      );
      const latest = created ?? Math.max(...times);
      const anchor = created === undefined ? 'the latest finding' : 'the review was created';
      return checkRows(findings, 'findings/*/at', ({ at }, index) => {
        if (at === undefined || (at <= latest && at >= latest - WINDOW)) return false;
        const distance = `${formatSeconds(Math.abs(latest - at))} ${at > latest ? 'after' : 'before'} ${anchor}`;
        return `Finding ${index + 1} is dated ${distance}. Its time should be from ${latest - WINDOW} to ${latest}, the 30 days before.${hintAtMilliseconds(at, latest)}`;
      });
    },
  },
  'review/finding-endpoint': {
    description: 'A finding’s endpoint is https, with a lower-case host and no query or fragment.',
    check: ({ review }) =>
      checkRows(review.findings, 'findings/*/endpoint', ({ endpoint }) => {
        const faults = endpoint === undefined ? [] : listEndpointFaults(endpoint);
        if (faults.length === 0) return false;
        return `The endpoint ${quote(endpoint ?? '')} ${formatList(faults)}. It should be https, with a lower-case host and no “?” or “#”.`;
      }),
  },
  'review/finding-status': {
    description: 'An `error`, `rate-limit` or `breaking-change` finding has an HTTP status.',
    check: ({ review }) =>
      checkRows(review.findings, 'findings/*/status', ({ kind, status }, index) => {
        if (status !== undefined || !isOneOf(['error', 'rate-limit', 'breaking-change'], kind)) return false;
        return `Finding ${index + 1} is of kind ${kind}, so it needs a “status”: the HTTP status of the answer.`;
      }),
  },
  'review/response-bodies': {
    description: 'No signed response, nor its request, carries a body.',
    needs: ['signed-responses'],
    check: ({ review }) =>
      each(review.signedResponses, function* (response, index) {
        const advice = 'has a body, but should carry none. Remove it.';
        if ('body' in response)
          yield { at: `signedResponses/${index}/body`, message: `Signed response ${index + 1} ${advice}` };
        if (getMember(response['request'], 'body') !== undefined) {
          const message = `The request of signed response ${index + 1} ${advice}`;
          yield { at: `signedResponses/${index}/request/body`, message };
        }
      }),
  },
  'review/signature': {
    description: 'The Ed25519 signature verifies over the review’s exact bytes.',
    needs: ['signature'],
    *check({ signature }) {
      if (!signature) return skip('It needs the key and the signature that were sent with the review.');
      if (signature.state === 'redacted')
        return skip('Fields were removed before sharing, and the signature covered them.');
      if (signature.state === 'unavailable')
        return skip('It needs Ed25519 from WebCrypto, which is not available here.');
      if (signature.state === 'malformed') {
        const size = signature.part === 'key' ? '32 bytes (43 characters)' : '64 bytes (86 characters)';
        yield { at: '', message: `The ${signature.part} should be ${size} of base64url, but is not.` };
      } else if (signature.state === 'invalid') {
        const cause =
          signature.cause ??
          'The review was changed or reformatted after signing, or the key is another one.';
        yield { at: '', message: `The signature does not match these bytes. ${cause}` };
      }
    },
  },
  'review/finding-code': {
    severity: 'note',
    description: 'A finding’s `code` holds no white space.',
    check: ({ review }) =>
      checkRows(review.findings, 'findings/*/code', ({ code = '' }) => {
        if (!/\s/.test(code)) return false;
        return `The code ${quote(code)} holds white space. A short token was expected; prose goes in the note.`;
      }),
  },
});
