import { wrap } from 'comlink';
import type { StartWorker } from './client.ts';
import type { Workspace } from './workspace.ts';

export const startWorker: StartWorker = (onLost) => {
  const name = `tallyglass-${Math.random()}`;
  const worker = new Worker(
    new URL('./worker.ts', import.meta.url),
    /* @vite-ignore */ { type: 'module', name },
  );
  worker.addEventListener('error', onLost);
  worker.addEventListener('message', ({ data }) => {
    if (data === 'locked') void navigator.locks.request(name, onLost);
  });
  return { workspace: wrap<Workspace>(worker), terminate: () => worker.terminate() };
};
