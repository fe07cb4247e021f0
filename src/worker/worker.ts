import { expose } from 'comlink';
import { createWorkspace } from './workspace.ts';

expose(createWorkspace());

// A worker that dies sends no event, but it does release its locks. See client.ts.
if ('locks' in navigator) {
  void navigator.locks.request(self.name, () => new Promise(() => self.postMessage('locked', {})));
}
