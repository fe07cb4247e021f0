import { describeValue } from '../../json-schema/messages.ts';
import { countWhere } from '../../lib/lists.ts';
import { formatList, quote } from '../../lib/words.ts';
import { skip, type Violations } from '../../model/rule.ts';
import { defineRules } from '../define-rules.ts';
import { checkRows, checkUnique, each, indexRows } from '../rows.ts';
import {
  EVAL,
  identityKey,
  isCompared,
  isDuplicateClaim,
  isKnownClaim,
  isFeedClaim,
  parseIdentity,
  REFRESH,
  computeResult,
  STANDARD_CLAIMS,
} from './claims.ts';
import type { Claim, Verification } from './schema.ts';

const RELEASE_ONLY_CLAIMS = new Set(['release_commit', 'version', 'registry_integrity']);
/** The claims whose `actual` repeats the value of their input flag. */
const ECHOED_CLAIMS = new Set(['source_commit', 'release_commit', 'refresh_commit', 'base_sha', 'version']);
const EVAL_OUTCOMES = new Set(['status', 'exit_code', 'report', 'generated']);

function* checkNoRelease(claims: Claim[]): Violations {
  const findClaim = indexRows(claims, ({ claim }) => claim);
  let isReleasedMissing = false;
  yield* each(claims, function* (row, index) {
    const { claim, status } = row;
    const at = `claims/${index}/status`;
    if (RELEASE_ONLY_CLAIMS.has(claim) && status !== 'not-applicable')
      yield {
        at,
        message: `Nothing was released, so ${quote(claim)} should be not-applicable, but it is ${status}.`,
      };
    if (claim === 'released' && !(status === 'mismatch' && row.expected === false && row.actual === true)) {
      const found = `${status}, with ${describeValue(row.expected)} against ${describeValue(row.actual)}`;
      const message = `The “released” claim should be a mismatch of false against true, but is ${found}.`;
      yield { at, message };
    }
    const input = status === 'not-applicable' ? (row.input ?? '') : '';
    if (isReleasedMissing || !/^--(commit|version|package) /.test(input) || findClaim('released')) return;
    isReleasedMissing = true;
    const message = `${quote(input)} was given for a receipt without a release, so a “released” mismatch was expected, but there is none.`;
    yield { at: `claims/${index}/input`, message };
  });
}

export const claimRules = defineRules<Verification>({
  'verification/result': {
    severity: 'error',
    description:
      '`result` is `mismatch` if any claim is, `verified` if some claim is verified and none is unchecked, and `partial` otherwise.',
    *check({ claims, result }) {
      const expected = computeResult(claims);
      if (result === expected) return;
      const counts = ['verified', 'mismatch', 'not-checked'].map(
        (status) => `${countWhere(claims, (claim) => claim.status === status)} ${status}`,
      );
      const message = `The result says ${result}, but the claims (${counts.join(', ')}) make it ${expected}.`;
      yield { at: 'result', message };
    },
  },
  'verification/unique-claims': {
    severity: 'error',
    description: 'No two claims have the same name.',
    check: ({ claims }) =>
      checkUnique(
        claims,
        'claims/*/claim',
        ({ claim }) => claim,
        ({ claim }, numbers) => `Claims ${numbers} are both named ${quote(claim)}. Each name may occur once.`,
      ),
  },
  'verification/claim-values': {
    severity: 'error',
    description: 'A verified claim’s two values are equal, and a mismatch’s two values differ.',
    check: ({ claims }) =>
      each(claims, ({ claim, status, expected, actual }, index) => {
        if (expected === undefined || actual === undefined) return false;
        const at = `claims/${index}/actual`;
        if (status === 'verified' && expected !== actual) {
          const values = `expected ${describeValue(expected)} and actual ${describeValue(actual)}`;
          return { at, message: `${quote(claim)} is verified, but its values differ: ${values}.` };
        }
        if (status !== 'mismatch' || expected !== actual) return false;
        const message = `${quote(claim)} is a mismatch, but both its values are ${describeValue(actual)}.`;
        return { at, message };
      }),
  },
  'verification/unchecked-input': {
    severity: 'error',
    description: 'A claim that was not checked names the input that would check it.',
    check: ({ claims }) =>
      checkRows(claims, 'claims/*/input', (claim) => {
        if (claim.status !== 'not-checked' || claim.input !== undefined) return false;
        return `${quote(claim.claim)} was not checked, but has no input to say which flag would check it.`;
      }),
  },
  'verification/checked-at-utc': {
    description: '`receipt.checked_at` is in UTC, with a capital `T` and a final `Z`.',
    *check({ receipt: { checked_at: time } }) {
      if (time === undefined || (time.includes('T') && time.endsWith('Z'))) return;
      const message = `checked_at is ${quote(time)}, but model-eol accepts only UTC, with a capital T and a final Z.`;
      yield { at: 'receipt/checked_at', message };
    },
  },
  'verification/no-release': {
    description:
      'Only a receipt without a release has not-applicable claims or a `released` claim. Its release claims are not-applicable, and any release input gives a `released` mismatch.',
    check({ receipt, claims }) {
      if (receipt.released === false) return checkNoRelease(claims);
      return checkRows(claims, 'claims/*/status', ({ claim, status }) => {
        if (status !== 'not-applicable' && claim !== 'released') return false;
        const found =
          status === 'not-applicable' ? `${quote(claim)} is not-applicable` : 'There is a “released” claim';
        return `${found}, which needs receipt.released to be false, but it is ${describeValue(receipt.released)}.`;
      });
    },
  },
  'verification/eval-results': {
    description:
      'A `results` claim is not-checked and stands in for all per-model claims. A `(duplicate N)` claim is a mismatch.',
    check({ claims }) {
      const findBySuffix = indexRows(claims, ({ claim }) => parseIdentity(claim)?.suffix ?? 'no identity');
      return each(claims, ({ claim, status }, index) => {
        const at = `claims/${index}/status`;
        if (claim === 'results' && status !== 'not-checked')
          return {
            at,
            message: `The “results” claim is a placeholder and should be not-checked, but is ${status}.`,
          };
        if (claim === 'results' && findBySuffix(''))
          return {
            at,
            message: 'The “results” claim stands in for the per-model claims, but those are listed too.',
          };
        if (status === 'mismatch' || !isDuplicateClaim(parseIdentity(claim))) return false;
        const message = `${quote(claim)} marks a duplicate and should be a mismatch, but is ${status}.`;
        return { at, message };
      });
    },
  },
  'verification/outcome-claim': {
    description:
      'No claim of an eval report is an eval outcome: `status`, `exit_code`, `report` or `generated`.',
    check: ({ receipt, claims }) =>
      checkRows(receipt.schema === EVAL ? claims : [], 'claims/*/claim', ({ claim }) => {
        if (!EVAL_OUTCOMES.has(parseIdentity(claim)?.suffix.slice(1) ?? claim)) return false;
        return `${quote(claim)} is an eval outcome. model-eol never verifies outcomes, so no claim should name one.`;
      }),
  },
  'verification/missing-claims': {
    description:
      'A verified report has every claim that its kind of receipt always gets, and a `.feed_digest` claim for each verified model.',
    *check({ receipt, claims, result }) {
      if (result !== 'verified') return;
      const names = claims.map(({ claim }) => claim);
      if (!names.every(isKnownClaim))
        return skip('A claim name is unfamiliar, so the expected set is not known.');
      const missing = STANDARD_CLAIMS[receipt.schema].filter((name) => !names.includes(name));
      if (receipt.schema === REFRESH && !names.some(isFeedClaim)) missing.push('a feeds/NAME.json claim');
      if (missing.length > 0) {
        const message = `The result is verified, but the report lacks ${formatList(missing)}, which this kind of receipt always gets.`;
        yield { at: 'claims', message };
      }
      const identities = names.map(parseIdentity);
      const digests = new Set(
        identities.flatMap((found) => (found?.suffix === '.feed_digest' ? identityKey(found) : [])),
      );
      yield* checkRows(identities, 'claims/*/claim', (identity, index) => {
        if (identity?.suffix !== '' || claims[index]?.status !== 'verified') return false;
        if (digests.has(identityKey(identity))) return false;
        return `The model ${quote(identity.id)} is verified, but has no .feed_digest claim.`;
      });
    },
  },
  'verification/input-agrees': {
    description: 'A compared commit or version claim has the value of its input flag as `actual`.',
    check: ({ claims }) =>
      checkRows(claims, 'claims/*/actual', (claim) => {
        if (!ECHOED_CLAIMS.has(claim.claim) || !isCompared(claim) || claim.actual === undefined) return false;
        const given = /^--[\w-]+ (\S+)$/.exec(claim.input ?? '')?.[1];
        if (given === undefined || String(claim.actual).toLowerCase() === given.toLowerCase()) return false;
        return `${quote(claim.claim)} was checked with ${quote(given)}, so that should be its actual value, but it is ${describeValue(claim.actual)}.`;
      }),
  },
  'verification/unfamiliar-claim': {
    severity: 'note',
    description: 'Every claim has a name that model-eol is known to write.',
    check: ({ claims }) =>
      checkRows(claims, 'claims/*/claim', ({ claim }) => {
        if (isKnownClaim(claim)) return false;
        return `The claim ${quote(claim)} is unfamiliar. A newer model-eol may have added it.`;
      }),
  },
  'verification/claim-fields': {
    severity: 'note',
    description: 'A compared claim has both values and an input, and other claims have no values.',
    check: ({ claims }) =>
      each(claims, (claim, index) => {
        const odd = isCompared(claim)
          ? (['expected', 'actual', 'input'] as const).filter((key) => claim[key] === undefined)
          : (['expected', 'actual'] as const).filter((key) => claim[key] !== undefined);
        if (odd.length === 0) return false;
        const fault = isCompared(claim)
          ? `was compared, but lacks ${formatList(odd)}`
          : `was not compared, but has ${formatList(odd)}`;
        return { at: `claims/${index}/${odd[0]}`, message: `${quote(claim.claim)} ${fault}.` };
      }),
  },
});
