import { canHash, sha256 } from '../../lib/bytes.ts';
import { asObject, type JsonObject, asText, getMember } from '../../lib/json.ts';
import { groupBy } from '../../lib/lists.ts';
import { baseName, folderName } from '../../lib/paths.ts';
import type { Gathered, OpenDocument, OpenDocuments } from '../../model/evidence.ts';

/** A form lists at most this many documents to choose from. */
const MAX_OPTIONS = 200;

export interface ReceiptHashes {
  bytes: string;
  /** The hash of the receipt with 2-space indentation and a final newline, which is how model-eol writes it. */
  formatted: string;
}

interface OpenReceipt {
  document: OpenDocument;
  /** The hashes are absent on a page served over plain http, which has no WebCrypto. */
  hashes: ReceiptHashes | undefined;
  /** The names of the reports that state this receipt's hash. */
  madeReports: string[];
  /** The names of the reports that are paired with this receipt but state another hash. */
  otherReports: string[];
}

export interface Pair {
  receipt: OpenReceipt;
  /** `kept` means paired before an edit, or shared in one link. A `guess` rests on a file name or a schema. */
  by: 'choice' | 'hash' | 'kept' | 'guess';
}

async function hashReceipt(receipt: OpenDocument): Promise<ReceiptHashes | undefined> {
  if (!canHash()) return undefined;
  const formatted = `${JSON.stringify(JSON.parse(receipt.text()), null, 2)}\n`;
  return {
    bytes: await sha256(receipt.bytes()),
    formatted: await sha256(new TextEncoder().encode(formatted)),
  };
}

/** What a report states about its receipt under this key. */
const readStated = (report: OpenDocument, key: string): string =>
  asText(getMember(report.publicValue()['receipt'], key));

/** What a report and a receipt that belong together may have in common, other than a hash. */
const CLUES = [
  {
    fromReport: (report: OpenDocument) => baseName(readStated(report, 'path')),
    fromReceipt: (receipt: OpenDocument) => baseName(receipt.path).replace(/\.gz$/i, ''),
  },
  {
    fromReport: (report: OpenDocument) => readStated(report, 'schema'),
    fromReceipt: (receipt: OpenDocument) => asText(receipt.publicValue()['schema']),
  },
];
/** A receipt is looked for first in the report's folder, and then anywhere. */
const SEARCH_AREAS = [({ path }: OpenDocument) => folderName(path), () => ''];

/** Pairs the remaining reports and receipts by a clue, but only where no third document shares that clue. */
function guessPairs(
  reports: readonly OpenDocument[],
  receipts: readonly OpenReceipt[],
  pairs: Map<OpenDocument, Pair>,
): void {
  const taken = new Set([...pairs.values()].map(({ receipt }) => receipt));
  for (const { fromReport, fromReceipt } of CLUES) {
    for (const getArea of SEARCH_AREAS) {
      const candidates = groupBy(
        receipts,
        ({ document }) => `${getArea(document)}\n${fromReceipt(document)}`,
      );
      for (const [clue, [report, rival]] of groupBy(
        reports,
        (one) => `${getArea(one)}\n${fromReport(one)}`,
      )) {
        const [receipt, other] = candidates.get(clue) ?? [];
        if (
          !receipt ||
          other ||
          rival ||
          pairs.has(report) ||
          report.choices.partner === null ||
          taken.has(receipt) ||
          receipt.madeReports.length > 0
        )
          continue;
        pairs.set(report, { receipt, by: 'guess' });
        taken.add(receipt);
      }
    }
  }
}

/** Finds each open report's receipt: the one that the user chose, else by hash, else the one from before an edit, else by a guess. */
export async function pairReceipts(open: OpenDocuments) {
  const reports = open.ofKind('verification');
  const receipts: OpenReceipt[] = [];
  for (const document of open.ofKind('receipt'))
    receipts.push({ document, hashes: await document.once(hashReceipt), madeReports: [], otherReports: [] });
  const byId = new Map<string | null | undefined, OpenReceipt>(
    receipts.map((receipt) => [receipt.document.id, receipt]),
  );
  const byBytes = groupBy(receipts, ({ hashes }) => hashes?.bytes);
  const byFormatted = groupBy(receipts, ({ hashes }) => hashes?.formatted);
  const findByHash = (report: OpenDocument): OpenReceipt[] => [
    ...new Set([byBytes, byFormatted].flatMap((index) => index.get(readStated(report, 'sha256')) ?? [])),
  ];

  const pairs = new Map<OpenDocument, Pair>();
  for (const report of receipts.length > 0 ? reports : []) {
    const originals = findByHash(report);
    for (const { madeReports } of originals) madeReports.push(report.name);
    const exact = byBytes.get(readStated(report, 'sha256')) ?? originals;
    const kept = byId.get(report.earlierPartners.find((id) => byId.has(id)));
    const beside = exact.find(({ document }) => folderName(document.path) === folderName(report.path));
    const [chosen, original] = [
      byId.get(report.choices.partner),
      exact.find((receipt) => receipt === kept) ?? beside ?? exact[0],
    ];
    if (chosen) pairs.set(report, { receipt: chosen, by: 'choice' });
    else if (original) pairs.set(report, { receipt: original, by: 'hash' });
    else if (kept && report.choices.partner !== null) pairs.set(report, { receipt: kept, by: 'kept' });
  }
  if (receipts.length > 0) guessPairs(reports, receipts, pairs);
  for (const [report, { receipt }] of pairs)
    if (!findByHash(report).includes(receipt)) receipt.otherReports.push(report.name);

  // The receipts that no report was made from are the likeliest choice.
  const unclaimedFirst = receipts.toSorted((a, b) => a.madeReports.length - b.madeReports.length);
  return {
    pairs,
    receipts: new Map(receipts.map((receipt) => [receipt.document, receipt])),
    reportIds: reports.slice(0, MAX_OPTIONS).map(({ id }) => id),
    receiptIds: unclaimedFirst.slice(0, MAX_OPTIONS).map(({ document }) => document.id),
  };
}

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

/** True if the paired receipt's hash is not the one in the report. Its outcomes may then be another run's. */
export function isOtherReceipt(stated: JsonObject, { hashes, isRedacted }: PairedReceipt): boolean {
  if (isRedacted || !hashes) return false;
  return stated['sha256'] !== hashes.bytes && stated['sha256'] !== hashes.formatted;
}

export interface VerificationEvidence {
  receipt?: PairedReceipt;
  /** The ids of the open receipts that the user can choose instead of the paired one. */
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
    missing: isOtherReceipt(asObject(getMember(report.publicValue(), 'receipt')), receipt)
      ? 'its receipt'
      : undefined,
    isGuess: pair.by === 'guess',
  };
}
