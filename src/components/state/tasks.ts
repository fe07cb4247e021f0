import { proxy } from 'comlink';
import type { Progress } from '../../inspection/inspector.ts';
import { reasonOf } from '../../lib/words.ts';
import { Cancelled } from '../../worker/client.ts';
import type { Listing } from '../../worker/open-documents.ts';
import { setState, worker, type PageInput } from './store.ts';

let queue: Promise<unknown> = Promise.resolve();

export function reportFailure(error: unknown): undefined {
  if (!(error instanceof Cancelled)) setState({ alert: reasonOf(error) });
  return undefined;
}

/** Runs changes to what is open one after another, so that each starts from the last one's result. */
export function enqueue<Result>(task: () => Promise<Result> | Result): Promise<Result | undefined> {
  const outcome = queue
    .then(task)
    .catch(reportFailure)
    .finally(() => setState({ progress: undefined }));
  queue = outcome;
  return outcome;
}

/** Has the worker inspect these inputs. The page takes them on only afterwards, so a failure loses nothing. */
export async function inspectInputs(inputs: readonly PageInput[]): Promise<Listing> {
  let isRunning = true;
  const onProgress = proxy((progress: Progress) => {
    if (isRunning) setState({ progress });
  });
  try {
    return await worker.ask((workspace) => workspace.open(inputs, onProgress));
  } finally {
    isRunning = false;
  }
}
