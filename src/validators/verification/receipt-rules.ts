import { describeValue } from '../../json-schema/messages.ts';
import { asObjects, getMember, type JsonObject } from '../../lib/json.ts';
import { groupBy } from '../../lib/lists.ts';
import { quote } from '../../lib/words.ts';
import { skip, type Violation, type Violations } from '../../model/rule.ts';
import { defineRules } from '../define-rules.ts';
import { each, indexRows } from '../rows.ts';
import { FIELD_CLAIMS, identityKey, isCompared, isFeedClaim, parseIdentity } from './claims.ts';
import type { PairedReceipt } from './pairing.ts';
import type { Claim, Verification } from './schema.ts';

const COPIED_FIELDS = ['schema', 'state', 'checked_at', 'pending_pr', 'released'] as const;

const needsReceipt = () => skip('It needs the receipt. Drop that file here, or name it beside the report.');

function normaliseUrl(value: unknown): unknown {
  return typeof value === 'string' && URL.canParse(value) ? new URL(value).href : value;
}

/** A finding if a compared claim expects something other than what the receipt records. */
function checkExpected(claim: Claim, index: number, recorded: unknown): Violation | false {
  const { claim: name, expected } = claim;
  const normalise = name === 'refresh_run' ? normaliseUrl : (value: unknown) => value ?? null;
  if (!isCompared(claim) || expected === undefined || normalise(expected) === normalise(recorded))
    return false;
  const message = `${quote(name)} expects ${describeValue(expected)}, but in the receipt it is ${describeValue(recorded)}.`;
  return { at: `claims/${index}/expected`, message };
}

function* checkClaims(claims: Claim[], receipt: JsonObject): Violations {
  const feeds = new Map(asObjects(receipt['feeds']).map((feed) => [feed['path'], feed['sha256']]));
  const results = groupBy(asObjects(receipt['results']), identityKey);
  const hasResult = (name: string): boolean =>
    results.has(identityKey(parseIdentity(name.replace(/\.feed_digest$/, '')) ?? {}));
  const findClaim = indexRows(claims, ({ claim }) => claim);

  yield* each(claims, (claim, index) => {
    const { claim: name } = claim;
    if (isFeedClaim(name)) {
      if (claim.expected === null) return false;
      if (feeds.has(name)) return checkExpected(claim, index, feeds.get(name));
      const message = `The report has a claim for ${quote(name)}, but the receipt lists no such feed.`;
      return { at: `claims/${index}/claim`, message };
    }
    if (FIELD_CLAIMS.has(name)) return checkExpected(claim, index, getMember(receipt, name));
    const identity = parseIdentity(name);
    if (identity?.suffix === '' && isCompared(claim) && claim.expected === true && !hasResult(name)) {
      const message = `The report expects an eval of ${quote(identity.id)}, but the receipt has no result for that model.`;
      return { at: `claims/${index}/claim`, message };
    }
    if (identity?.suffix !== '.feed_digest') return false;
    // A missing result is one mistake, which the model's own claim already names.
    const isReported =
      !hasResult(name) && findClaim(name.slice(0, -identity.suffix.length))?.row.expected === true;
    return !isReported && checkExpected(claim, index, results.get(identityKey(identity))?.[0]['feed_digest']);
  });

  const findFeedClaim = indexRows(claims, ({ claim, expected }) =>
    isFeedClaim(claim) && expected !== null ? claim : '',
  );
  yield* each([...feeds.keys()], (path) => {
    const message = `The receipt lists the feed ${describeValue(path)}, but the report has no claim that expects it.`;
    return !(typeof path === 'string' && path !== '' && findFeedClaim(path)) && { at: 'claims', message };
  });
}

export const receiptRules = defineRules<{ report: Verification; receipt: PairedReceipt | undefined }>({
  'verification/receipt-hash': {
    description: '`receipt.sha256` is the SHA-256 of the receipt’s bytes.',
    *check({ report, receipt }) {
      if (!receipt) return needsReceipt();
      if (!receipt.hashes)
        return skip('Hashing needs WebCrypto, which browsers offer only on https and localhost.');
      const stated = report.receipt.sha256;
      if (stated === receipt.hashes.bytes) return;
      if (receipt.isRedacted)
        return skip('Fields were removed from the receipt before sharing, which changed its hash.');
      const message =
        stated === receipt.hashes.formatted
          ? `Only the formatting of ${quote(receipt.name)} differs: with 2-space indentation and a final newline it has the report’s hash.`
          : `The report was made from a receipt with the hash ${stated}, but ${quote(receipt.name)} has ${receipt.hashes.bytes}.`;
      yield { at: 'receipt/sha256', message };
    },
  },
  'verification/receipt-values': {
    description:
      'What the report copies or expects from the receipt is what the receipt holds, and no feed or eval is missing.',
    *check({ report, receipt }) {
      if (!receipt) return needsReceipt();
      if (receipt.lacksValues) return skip('It needs fields of the receipt that a schema keeps private.');
      yield* each(COPIED_FIELDS, (key) => {
        const [stated, recorded] = [report.receipt[key], getMember(receipt.value, key) ?? undefined];
        const message = `receipt.${key} is ${describeValue(stated)} in the report, but ${describeValue(recorded)} in ${quote(receipt.name)}.`;
        return stated !== recorded && { at: `receipt/${key}`, message };
      });
      yield* checkClaims(report.claims, receipt.value);
    },
  },
});
