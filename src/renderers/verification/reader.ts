import { asObject, getMember, toPlainText } from '../../lib/json.ts';
import { countWhere } from '../../lib/lists.ts';
import type { Fact } from '../../model/overview.ts';
import type { Reader, Subject } from '../../model/report.ts';
import { computeResult } from '../../validators/verification/claims.ts';
import { isOtherReceipt, type VerificationEvidence } from '../../validators/verification/pairing.ts';
import { asStatus } from '../build.ts';
import { listClaims, claimSubject, resultTone } from './claims.ts';
import { listEvals, listModelClaims } from './evals.ts';

function pairingStatus(report: unknown, evidence: VerificationEvidence | undefined): string {
  if (!evidence?.receipt) return 'not open';
  return isOtherReceipt(asObject(getMember(report, 'receipt')), evidence.receipt) ? 'another' : 'paired';
}

const PAIRING = asStatus({ 'not open': 'warn', another: 'bad' });

function listFacts(
  report: unknown,
  evals: readonly Subject[],
  evidence: VerificationEvidence | undefined,
): Fact[] {
  const claims = listClaims(report);
  const countClaims = (wanted: string): number => countWhere(claims, ({ status }) => status === wanted);
  const countEvals = (outcome: Subject['outcome']): number | undefined =>
    evals.length > 0 ? countWhere(evals, (subject) => subject.outcome === outcome) : undefined;
  return [
    { id: 'result', title: 'Result', type: 'status', tone: resultTone, value: computeResult(claims) },
    { id: 'verified', title: 'Verified', type: 'number', value: countClaims('verified') },
    { id: 'mismatch', title: 'Mismatch', type: 'number', value: countClaims('mismatch') },
    { id: 'not-checked', title: 'Not checked', type: 'number', value: countClaims('not-checked') },
    { id: 'receipt', title: 'Receipt', ...PAIRING, value: pairingStatus(report, evidence) },
    { id: 'evals_passed', title: 'Evals passed', type: 'number', value: countEvals('success') },
    { id: 'evals_failed', title: 'Evals failed', type: 'number', value: countEvals('failure') },
  ];
}

export const verificationReader: Reader<VerificationEvidence> = {
  read(report, { evidence }) {
    const [claims, evals] = [listClaims(report), listEvals(report, evidence)];
    const withoutMismatches = claims.filter(({ status }) => status !== 'mismatch');
    // A report names its models, but only its receipt says how their evals went.
    const models = listModelClaims(report).map(({ identity, pointer }): Subject => ({
      name: toPlainText(identity.id),
      outcome: 'other',
      status: 'unknown',
      tone: 'warn',
      pointer,
    }));
    return {
      tools: ['model-eol'],
      subjects: [...claims.map(claimSubject), ...evals],
      outcomeWithoutFailures: computeResult(withoutMismatches) === 'verified' ? 'success' : 'incomplete',
      facts: listFacts(report, evals, evidence),
      gridSubjects: [...evals, ...models],
    };
  },
  overview: {
    id: 'verifications',
    title: 'Verifications',
    grid: { id: 'models', title: 'Models by report', noun: 'Model' },
  },
};
