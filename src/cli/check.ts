import type { InspectedDocument } from '../inspection/inspected.ts';
import { createInspector } from '../inspection/inspector.ts';
import { KINDS } from '../kinds.ts';
import type { CheckCommand } from './arguments.ts';
import { openInputs } from './files.ts';
import { FORMATTERS } from './formats.ts';
import { warn } from './terminal.ts';

export function exitStatus(documents: readonly InspectedDocument[], failOn: CheckCommand['failOn']): number {
  if (documents.some(({ checks }) => checks.some(({ status }) => status === 'crashed'))) return 2;
  return documents.every(
    ({ verdict }) => verdict === 'consistent' || (verdict === 'inconsistent' && failOn === 'error'),
  )
    ? 0
    : 1;
}

export async function check({ files, format, failOn }: CheckCommand): Promise<number> {
  const { inputs, isComplete } = await openInputs(files);
  const documents = await createInspector({ kinds: KINDS }).inspect(inputs);
  process.stdout.write(FORMATTERS[format](documents));
  for (const { path, ordinal, checks } of documents) {
    for (const { id, status, reason } of checks)
      if (status === 'crashed') warn(`${path}${ordinal}: ${id}: ${reason}`);
  }
  return isComplete ? exitStatus(documents, failOn) : 2;
}
