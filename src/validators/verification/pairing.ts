import type { Bytes } from '../../intake/bytes.ts';
import { asObject, asText, member } from '../../lib/json.ts';
import type { RenderContext } from '../../model/section.ts';
import { groupBy } from '../../lib/lists.ts';
import type { PairedReceipt } from '../../model/kind.ts';
import { ownBytes, type Readable } from '../../intake/documents.ts';
import type { Candidate } from '../../inspection/inspected.ts';

interface Pairing {
  context: Pick<RenderContext, 'receipt' | 'sha256' | 'pairedWith'>;
  receiptId?: string;
  /** Changes whenever the pairing does. */
  fingerprint: unknown;
}

const hashings = new WeakMap<Readable, Promise<PairedReceipt['hashes']>>();

async function sha256(bytes: Bytes): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

async function hash(document: Readable): Promise<PairedReceipt['hashes']> {
  // A page served over plain http has no WebCrypto.
  if (!('subtle' in crypto)) return undefined;
  const formatted = new TextEncoder().encode(`${JSON.stringify(document.value, null, 2)}\n`);
  return { bytes: await sha256(ownBytes(document)), formatted: await sha256(formatted) };
}

const baseName = (path: string): string => path.split(/[/\\]/).at(-1) ?? path;

/** Pairs each verification with a receipt: by hash, else by file name, else as the only one of its schema. */
export async function pairReceipts(candidates: readonly Candidate[]): Promise<Map<Candidate, Pairing>> {
  const pairings = new Map<Candidate, Pairing>();
  const receipts: { candidate: Candidate; receipt: PairedReceipt }[] = [];
  for (const candidate of candidates) {
    const { document } = candidate;
    if (candidate.kind?.id !== 'receipt' || !document.isReadable) continue;
    if (!hashings.has(document)) hashings.set(document, hash(document));
    const hashes = await hashings.get(document);
    receipts.push({ candidate, receipt: { name: candidate.label, value: asObject(document.value), hashes } });
    pairings.set(candidate, { context: { sha256: hashes?.bytes }, fingerprint: null });
  }
  const byHash = groupBy(receipts, ({ receipt }): unknown => receipt.hashes?.bytes ?? null);
  const byFormattedHash = groupBy(receipts, ({ receipt }): unknown => receipt.hashes?.formatted ?? null);
  const byName = groupBy(receipts, ({ candidate }) => baseName(candidate.label));
  const bySchema = groupBy(receipts, ({ receipt }) => receipt.value['schema']);

  for (const report of candidates) {
    if (report.kind?.id !== 'verification' || !report.document.isReadable) continue;
    const stated = asObject(member(report.document.value, 'receipt'));
    const sameSchema = bySchema.get(stated['schema']);
    const [match] =
      byHash.get(asText(stated['sha256'])) ??
      byFormattedHash.get(asText(stated['sha256'])) ??
      byName.get(baseName(asText(stated['path']))) ??
      (sameSchema?.length === 1 ? sameSchema : []);
    if (!match) continue;
    const { candidate, receipt } = match;
    const fingerprint = [candidate.id, receipt.name, receipt.hashes ?? receipt.value];
    pairings.set(report, { context: { receipt }, receiptId: candidate.id, fingerprint });
    pairings.set(candidate, {
      context: { sha256: receipt.hashes?.bytes, pairedWith: report.label },
      fingerprint: report.label,
    });
  }
  return pairings;
}
