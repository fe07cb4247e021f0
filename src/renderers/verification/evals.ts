import { asObject, asText, type JsonObject, member } from '../../lib/json.ts';
import type { Subject } from '../../model/outcome.ts';
import { type IdentityClaim, identityKey, parseIdentity } from '../../validators/verification/claims.ts';
import type { PairedReceipt, VerificationEvidence } from '../../validators/verification/evidence.ts';
import { evalSubjects } from '../receipt/parts.ts';
import { claimsOf } from './claims.ts';

/** A receipt paired by name or schema may be another run's, and its outcomes must not pass for this one's. */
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

/** The evals of a report's own receipt. An eval is not in the report, so it points to the claim about its model. */
export function evalsOf(report: unknown, evidence: VerificationEvidence | undefined): Subject[] {
  const paired = evidence?.receipt;
  if (!paired || isOtherReceipt(asObject(member(report, 'receipt')), paired)) return [];
  const places = new Map(
    modelClaims(report).map(({ identity, pointer }) => [identityKey(identity), pointer]),
  );
  return evalSubjects(paired.value['results'], (result) => places.get(identityKey(result)) ?? '/receipt');
}
