import { expose } from 'comlink';
import { KINDS } from '../kinds.ts';
import { createWorkspace } from './workspace.ts';

expose(createWorkspace(KINDS));

// A worker that dies sends no event, but it does release its locks, which client.ts waits for.
if ('locks' in navigator) {
  // A page without an origin, as in a sandbox, is refused the lock.
  navigator.locks.request(self.name, () => new Promise(() => self.postMessage('locked', {}))).catch(() => {});
}
