import type { JsonObject } from '../../lib/json.ts';
import type { Gathered, OpenDocument, OpenDocuments } from '../../model/evidence.ts';
import { pairReceipts, type Pair, type ReceiptHashes } from './pairing.ts';

export interface PairedReceipt {
  name: string;
  value: JsonObject;
  hashes: ReceiptHashes | undefined;
  pairedBy: Pair['by'];
  /** True if fields were removed from the receipt before it was shared, which changed its hash. */
  isRedacted: boolean;
  /** Whether a user's schema hides some of `value`. */
  lacksValues: boolean;
}

export interface VerificationEvidence {
  receipt?: PairedReceipt;
  /** The ids of the open receipts that the reader can choose instead of the paired one. */
  receiptIds: readonly string[];
}

export async function gatherReceipt(
  report: OpenDocument,
  open: OpenDocuments,
): Promise<Gathered<VerificationEvidence>> {
  const { pairs, receiptIds } = await open.once(pairReceipts);
  const pair = pairs.get(report);
  if (!pair) return { evidence: { receiptIds }, missing: 'its receipt' };
  const { document, hashes } = pair.receipt;
  const receipt: PairedReceipt = {
    name: document.name,
    value: document.publicValue(),
    hashes,
    pairedBy: pair.by,
    isRedacted: Boolean(document.provenance.removed?.length),
    lacksValues: document.lacksValues(),
  };
  return {
    evidence: {
      receipt,
      receiptIds: pair.by === 'hash' ? [] : receiptIds.filter((id) => id !== document.id),
    },
    partners: [document.id],
    isGuess: pair.by === 'guess',
  };
}
