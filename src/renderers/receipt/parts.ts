import { asObjects, toPlainText, type JsonObject } from '../../lib/json.ts';
import type { Subject } from '../../model/report.ts';
import type { Section } from '../../model/section.ts';
import { EVAL, REFRESH, RELEASE } from '../../validators/verification/claims.ts';
import { buildListTable, createToneLookup } from '../build.ts';

type EvalResult = Record<
  'publisher' | 'id' | 'via' | 'feed_digest' | 'status' | 'exit_code' | 'report',
  unknown
>;

const LABELS = new Map<unknown, string>([
  [RELEASE, 'Release receipt'],
  [REFRESH, 'Feed refresh receipt'],
  [EVAL, 'Eval receipt'],
]);

export const stateTone = createToneLookup({ clean: 'good', pending: 'warn' });

export function receiptLabel(schema: unknown): string {
  return LABELS.get(schema) ?? 'Receipt';
}

export function evalOutcomesSection(results: unknown, at: string | undefined): Section {
  return {
    id: 'evals',
    title: 'Eval outcomes',
    intro: 'As the receipt records them. model-eol does not verify outcomes.',
    table: buildListTable<EvalResult>(results, at, {
      emptyText: 'The receipt records no evals.',
      identity: ({ publisher, id, via }) => [publisher, id, via ?? ''].map(toPlainText).join(' ').trim(),
      emphasis: ({ status }) => (status === 'pass' ? undefined : 'bad'),
      columns: [
        { id: 'id', title: 'Model id', type: 'code' },
        { id: 'publisher', title: 'Publisher', type: 'code' },
        { id: 'via', title: 'Via', type: 'code' },
        {
          id: 'status',
          title: 'Outcome',
          type: 'status',
          tone: (word) => (word === 'pass' ? 'good' : 'bad'),
        },
        { id: 'exit_code', title: 'Exit code', type: 'number' },
        {
          id: 'report',
          title: 'Report',
          type: 'output',
          placement: 'below',
          format: (text) => text ?? undefined,
        },
        { id: 'feed_digest', title: 'Feed digest', type: 'hash', placement: 'details' },
      ],
    }),
  };
}

/** @param getPointer returns an eval's pointer, which differs between a receipt and its report */
export function evalSubjects(
  results: unknown,
  getPointer: (result: JsonObject, index: number) => string,
): Subject[] {
  return asObjects(results).map((result, index) => {
    const { id, status, exit_code: code, report } = result;
    const ending = `The eval’s status is ${toPlainText(status) || 'missing'}${typeof code === 'number' ? `, with exit code ${code}` : ''}.`;
    return {
      name: toPlainText(id),
      outcome: status === 'pass' ? 'success' : 'failure',
      status: toPlainText(status) || 'no status',
      reason: toPlainText(report ?? '') || ending,
      pointer: getPointer(result, index),
    };
  });
}
