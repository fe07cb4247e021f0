import { asObject, asText, getMember } from '../../lib/json.ts';
import type { Subject } from '../../model/report.ts';
import type { Section } from '../../model/section.ts';
import {
  EVAL,
  type IdentityClaim,
  identityKey,
  parseIdentity,
} from '../../validators/verification/claims.ts';
import { isOtherReceipt, type VerificationEvidence } from '../../validators/verification/pairing.ts';
import { evalOutcomesSection, evalSubjects } from '../receipt/parts.ts';
import { listClaims } from './claims.ts';

/** Lists the claims that say a model was evaluated, with their pointers. */
export function listModelClaims(report: unknown): { identity: IdentityClaim; pointer: string }[] {
  return listClaims(report).flatMap(({ claim }, index) => {
    const identity = parseIdentity(asText(claim));
    return identity?.suffix === '' ? [{ identity, pointer: `/claims/${index}` }] : [];
  });
}

/** Lists the evals of the report's receipt. The report does not hold them, so each points to its model's claim. */
export function listEvals(report: unknown, evidence: VerificationEvidence | undefined): Subject[] {
  const paired = evidence?.receipt;
  if (!paired || isOtherReceipt(asObject(getMember(report, 'receipt')), paired)) return [];
  const claimPointers = new Map(
    listModelClaims(report).map(({ identity, pointer }) => [identityKey(identity), pointer]),
  );
  return evalSubjects(
    paired.value['results'],
    (result) => claimPointers.get(identityKey(result)) ?? '/receipt',
  );
}

/** Builds the section of the receipt's evals. A failed eval in the page's header links to its row here. */
export function evalsSection(report: unknown, evidence: VerificationEvidence): Section {
  const section = evalOutcomesSection(evidence.receipt?.value['results'], undefined);
  const evals = listEvals(report, evidence);
  // A mismatched claim is itself a failure with the same pointer, and must link to the claim instead.
  const mismatches = listClaims(report).flatMap(({ status }, index) =>
    status === 'mismatch' ? `/claims/${index}` : [],
  );
  const failurePointer = (row: number): string | undefined => {
    const { outcome, pointer = '' } = evals[row] ?? {};
    return outcome === 'failure' && !mismatches.includes(pointer) ? pointer : undefined;
  };
  return { ...section, table: section.table && { ...section.table, failurePointer } };
}

/** True if a report names evals but its receipt is not open. Only the receipt says whether the evals passed. */
export function hasUnseenEvals(report: unknown, evidence: VerificationEvidence | undefined): boolean {
  const stated = asObject(getMember(report, 'receipt'));
  const isReceiptOpen = evidence?.receipt !== undefined && !isOtherReceipt(stated, evidence.receipt);
  const namesEvals =
    listModelClaims(report).length > 0 || listClaims(report).some(({ claim }) => claim === 'results');
  return stated['schema'] === EVAL && namesEvals && !isReceiptOpen;
}
