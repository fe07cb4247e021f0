import { describeValue } from '../../json-schema/messages.ts';
import { countWhere } from '../../lib/lists.ts';
import { formatList, quote } from '../../lib/words.ts';
import { skip, type Violations, type Rule } from '../../model/rule.ts';
import { each, eachDuplicate, indexRows } from '../rows.ts';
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

export const claimRules: Rule<Verification>[] = [
  {
    id: 'verification/result',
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
  {
    id: 'verification/unique-claims',
    severity: 'error',
    description: 'No two claims have the same name.',
    check: ({ claims }) =>
      eachDuplicate(
        claims,
        ({ claim }) => claim,
        ({ claim }, index, first) => ({
          at: `claims/${index}/claim`,
          message: `Claims ${first + 1} and ${index + 1} are both named ${quote(claim)}. Each name may occur once.`,
        }),
      ),
  },
  {
    id: 'verification/claim-values',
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
  {
    id: 'verification/unchecked-input',
    severity: 'error',
    description: 'A claim that was not checked names the input that would check it.',
    check: ({ claims }) =>
      each(claims, (claim, index) => {
        if (claim.status !== 'not-checked' || claim.input !== undefined) return false;
        const message = `${quote(claim.claim)} was not checked, but has no input to say which flag would check it.`;
        return { at: `claims/${index}/input`, message };
      }),
  },
  {
    id: 'verification/checked-at-utc',
    severity: 'warning',
    description: '`receipt.checked_at` is in UTC, with a capital `T` and a final `Z`.',
    *check({ receipt: { checked_at: time } }) {
      if (time === undefined || (time.includes('T') && time.endsWith('Z'))) return;
      const message = `checked_at is ${quote(time)}, but model-eol accepts only UTC, with a capital T and a final Z.`;
      yield { at: 'receipt/checked_at', message };
    },
  },
  {
    id: 'verification/no-release',
    severity: 'warning',
    description:
      'Only a receipt without a release has not-applicable claims or a `released` claim. Its release claims are not-applicable, and any release input gives a `released` mismatch.',
    check({ receipt, claims }) {
      if (receipt.released === false) return checkNoRelease(claims);
      return each(claims, ({ claim, status }, index) => {
        if (status !== 'not-applicable' && claim !== 'released') return false;
        const found =
          status === 'not-applicable' ? `${quote(claim)} is not-applicable` : 'There is a “released” claim';
        const message = `${found}, which needs receipt.released to be false, but it is ${describeValue(receipt.released)}.`;
        return { at: `claims/${index}/status`, message };
      });
    },
  },
  {
    id: 'verification/eval-results',
    severity: 'warning',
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
  {
    id: 'verification/outcome-claim',
    severity: 'warning',
    description:
      'No claim of an eval report is an eval outcome: `status`, `exit_code`, `report` or `generated`.',
    check: ({ receipt, claims }) =>
      each(receipt.schema === EVAL ? claims : [], ({ claim }, index) => {
        if (!EVAL_OUTCOMES.has(parseIdentity(claim)?.suffix.slice(1) ?? claim)) return false;
        const message = `${quote(claim)} is an eval outcome. model-eol never verifies outcomes, so no claim should name one.`;
        return { at: `claims/${index}/claim`, message };
      }),
  },
  {
    id: 'verification/missing-claims',
    severity: 'warning',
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
      yield* each(identities, (identity, index) => {
        if (identity?.suffix !== '' || claims[index]?.status !== 'verified') return false;
        if (digests.has(identityKey(identity))) return false;
        const message = `The model ${quote(identity.id)} is verified, but has no .feed_digest claim.`;
        return { at: `claims/${index}/claim`, message };
      });
    },
  },
  {
    id: 'verification/input-agrees',
    severity: 'warning',
    description: 'A compared commit or version claim has the value of its input flag as `actual`.',
    check: ({ claims }) =>
      each(claims, (claim, index) => {
        if (!ECHOED_CLAIMS.has(claim.claim) || !isCompared(claim) || claim.actual === undefined) return false;
        const given = /^--[\w-]+ (\S+)$/.exec(claim.input ?? '')?.[1];
        if (given === undefined || String(claim.actual).toLowerCase() === given.toLowerCase()) return false;
        const message = `${quote(claim.claim)} was checked with ${quote(given)}, so that should be its actual value, but it is ${describeValue(claim.actual)}.`;
        return { at: `claims/${index}/actual`, message };
      }),
  },
  {
    id: 'verification/unfamiliar-claim',
    severity: 'note',
    description: 'Every claim has a name that model-eol is known to write.',
    check: ({ claims }) =>
      each(claims, ({ claim }, index) => {
        if (isKnownClaim(claim)) return false;
        const message = `The claim ${quote(claim)} is unfamiliar. A newer model-eol may have added it.`;
        return { at: `claims/${index}/claim`, message };
      }),
  },
  {
    id: 'verification/claim-fields',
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
];
