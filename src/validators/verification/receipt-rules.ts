import { asObjects, member, type JsonObject } from '../../lib/json.ts';
import { quote } from '../../lib/words.ts';
import { groupBy } from '../../lib/lists.ts';
import { skip, type Findings, type Rule } from '../../model/rule.ts';
import { describeValue } from '../schema-messages.ts';
import type { PairedReceipt } from '../../model/kind.ts';
import { FIELD_CLAIMS, identityKey, isCompared, isFeedClaim, parseIdentity } from './claims.ts';
import type { Claim, Verification } from './schema.ts';

const COPIED_FIELDS = ['schema', 'state', 'checked_at', 'pending_pr', 'released'] as const;

const needsReceipt = () => skip('It needs the receipt. Drop that file here, or name it beside the report.');

function normaliseUrl(value: unknown): unknown {
  return typeof value === 'string' && URL.canParse(value) ? new URL(value).href : value;
}

function* checkClaims(claims: Claim[], receipt: JsonObject): Findings {
  const feeds = new Map(asObjects(receipt['feeds']).map((feed) => [feed['path'], feed['sha256']]));
  const results = groupBy(asObjects(receipt['results']), identityKey);
  const unclaimedFeeds = new Set(feeds.keys());

  for (const [index, claim] of claims.entries()) {
    const { claim: name, expected } = claim;
    const identity = parseIdentity(name);
    let recorded: unknown;
    if (isFeedClaim(name)) {
      if (expected === null) continue;
      unclaimedFeeds.delete(name);
      if (!feeds.has(name)) {
        yield {
          at: `claims/${index}/claim`,
          message: `The report has a claim for ${quote(name)}, but the receipt lists no such feed.`,
        };
        continue;
      }
      recorded = feeds.get(name);
    } else if (FIELD_CLAIMS.has(name)) recorded = member(receipt, name);
    else if (identity?.suffix === '.feed_digest')
      recorded = results.get(identityKey(identity))?.[0]?.['feed_digest'];
    else continue;

    const normalise = name === 'refresh_run' ? normaliseUrl : (value: unknown) => value ?? null;
    if (!isCompared(claim) || expected === undefined || normalise(expected) === normalise(recorded)) continue;
    const message = `${quote(name)} expects ${describeValue(expected)}, but in the receipt it is ${describeValue(recorded)}.`;
    yield { at: `claims/${index}/expected`, message };
  }
  for (const path of unclaimedFeeds) {
    yield {
      at: 'claims',
      message: `The receipt lists the feed ${describeValue(path)}, but the report has no claim that expects it.`,
    };
  }
}

export const receiptRules: Rule<{ report: Verification; receipt: PairedReceipt | undefined }>[] = [
  {
    id: 'verification/receipt-hash',
    severity: 'warning',
    description: '`receipt.sha256` is the SHA-256 of the receipt’s bytes.',
    *check({ report, receipt }) {
      if (!receipt) return needsReceipt();
      if (!receipt.hashes)
        return skip('Hashing needs WebCrypto, which browsers offer only on https and localhost.');
      const stated = report.receipt.sha256;
      if (stated === receipt.hashes.bytes) return;
      const message =
        stated === receipt.hashes.formatted
          ? `Only the formatting of ${quote(receipt.name)} differs: with 2-space indentation and a final newline it has the report’s hash.`
          : `The report was made from a receipt with the hash ${stated}, but ${quote(receipt.name)} has ${receipt.hashes.bytes}.`;
      yield { at: 'receipt/sha256', message };
    },
  },
  {
    id: 'verification/receipt-values',
    severity: 'warning',
    description:
      'What the report copies or expects from the receipt is what the receipt holds, and no feed is dropped.',
    *check({ report, receipt }) {
      if (!receipt) return needsReceipt();
      for (const key of COPIED_FIELDS) {
        const [stated, recorded] = [report.receipt[key], member(receipt.value, key) ?? undefined];
        if (stated === recorded) continue;
        const message = `receipt.${key} is ${describeValue(stated)} in the report, but ${describeValue(recorded)} in ${quote(receipt.name)}.`;
        yield { at: `receipt/${key}`, message };
      }
      yield* checkClaims(report.claims, receipt.value);
    },
  },
];
