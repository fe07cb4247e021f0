import { lazily } from '../lib/memo.ts';
import { InspectedSet } from './inspected-set.ts';
import { expose } from 'comlink';
import { createInspector } from '../inspection/inspector.ts';
import { KINDS } from '../kinds.ts';
import { createWorkspace } from './workspace.ts';

type Methods = Record<string | symbol, ((...args: never[]) => unknown) | undefined>;

const inspector = createInspector({ kinds: KINDS });
const documents = new InspectedSet(inspector);
// No first report needs the exports, so their code loads when one of them is first asked for.
const loadExports = lazily(async (): Promise<Methods> =>
  (await import('./exports.ts')).createExports(documents),
);
expose(
  new Proxy<Methods>(createWorkspace(inspector, documents), {
    get: (own, name) => own[name] ?? (async (...args: never[]) => (await loadExports())[name]?.(...args)),
  }),
);

// A worker that dies sends no event, but it does release its locks, which start-worker.ts waits for.
if ('locks' in navigator) {
  // A page without an origin, as in a sandbox, is refused the lock.
  navigator.locks.request(self.name, () => new Promise(() => self.postMessage('locked', {}))).catch(() => {});
}
