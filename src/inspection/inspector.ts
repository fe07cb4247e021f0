import { readDocuments, type Document } from '../intake/documents.ts';
import { examine } from './examine.ts';
import type { Candidate, Input, InspectedDocument } from './inspected.ts';
import { pairReceipts } from '../validators/verification/pairing.ts';
import { checkSignature } from '../validators/review/signature.ts';
import { toSubject } from '../intake/content.ts';
import { KINDS } from '../kinds.ts';

export interface Progress {
  stage: 'reading' | 'checking';
  name: string;
  /** From 0 to 1, over all inputs. */
  fraction: number;
}

const PROGRESS_EVERY = 1000;

// Opening one more input must not repeat the work for those already open.
const readings = new WeakMap<Blob, Promise<Document[]>>();
const examined = new WeakMap<Document, { circumstances: string; inspected: InspectedDocument }>();

async function candidatesOf(input: Input): Promise<Candidate[]> {
  const reading = readings.get(input.content) ?? readDocuments(input.content);
  readings.set(input.content, reading);
  const documents = await reading;
  return documents.flatMap((document, index): Candidate[] => {
    const choices = input.choices?.[index] ?? {};
    if (choices.closed) return [];
    const kind = document.isReadable
      ? (document.kind ?? KINDS.find(({ id }) => id === choices.kind))
      : undefined;
    const label = documents.length > 1 ? `${input.name} #${index + 1}` : input.name;
    return [{ id: `${input.id}:${index}`, input, index, label, choices, document, kind }];
  });
}

/** The whole pipeline. It takes all open inputs at once, because one can be evidence for another. */
export async function inspect(
  inputs: readonly Input[],
  onProgress?: (progress: Progress) => void,
): Promise<InspectedDocument[]> {
  const candidates: Candidate[] = [];
  for (const [done, input] of inputs.entries()) {
    onProgress?.({ stage: 'reading', name: input.name, fraction: 0.05 + (0.6 * done) / inputs.length });
    for (const candidate of await candidatesOf(input)) candidates.push(candidate);
  }

  const pairings = await pairReceipts(candidates);
  const results: InspectedDocument[] = [];
  for (const [done, candidate] of candidates.entries()) {
    const { document, input, choices } = candidate;
    if (done % PROGRESS_EVERY === 0) {
      onProgress?.({
        stage: 'checking',
        name: input.name,
        fraction: 0.65 + (0.35 * done) / candidates.length,
      });
    }
    const pairing = pairings.get(candidate);
    const circumstances = JSON.stringify([
      candidate.id,
      candidate.label,
      choices,
      input.removed,
      input.repaired,
      pairing?.fingerprint,
    ]);
    let known = examined.get(document);
    if (known?.circumstances !== circumstances) {
      const subject = document.isReadable ? toSubject(document, candidate.kind) : undefined;
      const signature = subject && (await checkSignature(subject, choices.signature));
      const context = {
        name: candidate.label,
        wrapped: subject?.wrapper !== undefined,
        signature,
        ...pairing?.context,
      };
      known = {
        circumstances,
        inspected: examine({ ...candidate, subject, context, receiptId: pairing?.receiptId }),
      };
      examined.set(document, known);
    }
    results.push(known.inspected);
  }
  return results;
}
