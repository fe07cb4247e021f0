import { asObject, asText, type JsonObject, member } from '../../lib/json.ts';
import type { Subject } from '../../model/outcome.ts';
import {
  EVAL,
  type IdentityClaim,
  identityKey,
  parseIdentity,
} from '../../validators/verification/claims.ts';
import type { PairedReceipt, VerificationEvidence } from '../../validators/verification/evidence.ts';
import { evalSubjects } from '../receipt/parts.ts';
import { claimsOf } from './claims.ts';

/** Whether the paired receipt's hash differs from the one that the report states. Its outcomes may then be another run's. */
export function isOtherReceipt(stated: JsonObject, { hashes, isRedacted }: PairedReceipt): boolean {
  return (
    !isRedacted &&
    hashes !== undefined &&
    stated['sha256'] !== hashes.bytes &&
    stated['sha256'] !== hashes.formatted
  );
}

/** The claims that a model was evaluated, with their pointers. */
export function modelClaims(report: unknown): { identity: IdentityClaim; pointer: string }[] {
  return claimsOf(report).flatMap(({ claim }, index) => {
    const identity = parseIdentity(asText(claim));
    return identity?.suffix === '' ? [{ identity, pointer: `/claims/${index}` }] : [];
  });
}

/** The evals in the receipt that a report was made from. The report has no evals, so each points to its model's claim. */
export function evalsOf(report: unknown, evidence: VerificationEvidence | undefined): Subject[] {
  const paired = evidence?.receipt;
  if (!paired || isOtherReceipt(asObject(member(report, 'receipt')), paired)) return [];
  const claimPointers = new Map(
    modelClaims(report).map(({ identity, pointer }) => [identityKey(identity), pointer]),
  );
  return evalSubjects(
    paired.value['results'],
    (result) => claimPointers.get(identityKey(result)) ?? '/receipt',
  );
}

/** Whether a report rests on evals whose outcomes nothing shows. It names the models, but only its receipt says how they did. */
export function hasUnseenEvals(report: unknown, evidence: VerificationEvidence | undefined): boolean {
  const stated = asObject(member(report, 'receipt'));
  const isReceiptOpen = evidence?.receipt !== undefined && !isOtherReceipt(stated, evidence.receipt);
  const namesEvals =
    modelClaims(report).length > 0 || claimsOf(report).some(({ claim }) => claim === 'results');
  return stated['schema'] === EVAL && namesEvals && !isReceiptOpen;
}
