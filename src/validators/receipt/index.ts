import type { Validator } from '../../model/kind.ts';
import { STANDARD_CLAIMS } from '../verification/claims.ts';
import { pairReceipts } from '../verification/pairing.ts';
import validate from './schema.ts?ajv';

export interface ReceiptEvidence {
  /** The hash is absent where the browser offers no WebCrypto. */
  sha256: string | undefined;
  /** The names of the open reports that were made from this receipt. */
  madeReports: readonly string[];
  /** The names of the reports that are paired with this receipt although they state another hash. */
  otherReports: readonly string[];
  /** The ids of the open reports that the user can pair this receipt with. */
  reportIds: readonly string[];
}

/** A receipt is evidence for a verification, so the rules that read a receipt are in verification/. */
export const receiptValidator: Validator<ReceiptEvidence> = {
  detect: ({ schema }) =>
    typeof schema === 'string' && Object.hasOwn(STANDARD_CLAIMS, schema) ? 'tag' : undefined,
  typicalKeys: [],
  rules: [],
  subjectPaths: ['/results/*/id', '/results/*/status'],
  async gatherEvidence(document, open) {
    const { receipts, reportIds } = await open.once(pairReceipts);
    const { hashes, madeReports = [], otherReports = [] } = receipts.get(document) ?? {};
    const isUnpaired = madeReports.length + otherReports.length === 0;
    return {
      evidence: { sha256: hashes?.bytes, madeReports, otherReports, reportIds: isUnpaired ? reportIds : [] },
    };
  },
  validate: (value, checker) => void checker.schema(validate, value),
};
