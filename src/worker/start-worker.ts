import { wrap } from 'comlink';
import type { StartWorker } from './client.ts';
import type { Workspace } from './workspace.ts';

/** Starts workers, and reports the loss of one. `create` makes a worker with the given name from worker.ts. */
export function createWorkerStarter(create: (name: string) => Worker): StartWorker {
  return (onLost) => {
    const name = `tallyglass-${Math.random()}`;
    const worker = create(name);
    worker.addEventListener('error', onLost);
    worker.addEventListener('message', ({ data }) => {
      if (data === 'locked') navigator.locks.request(name, onLost).catch(() => {});
    });
    return { workspace: wrap<Workspace>(worker), terminate: () => worker.terminate() };
  };
}
