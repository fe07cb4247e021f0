import { WorkerClient } from '../../worker/client.ts';
import { acceptingActions } from './accepting.ts';
import { attachingActions } from './attaching.ts';
import { choosingActions } from './choosing.ts';
import { editingActions } from './editing.ts';
import { exportingActions } from './exporting.ts';
import type { Host } from './host.ts';
import { navigationActions } from './navigation.ts';
import { openingActions } from './opening.ts';
import { servedActions } from './served.ts';
import { Store } from './store.ts';
import { viewingActions } from './viewing.ts';

export type AppState = ReturnType<typeof createAppState>;

/** The page's state and every action on it. It touches no browser API, so unit tests can drive it. */
export function createAppState({ worker, host }: { worker: WorkerClient; host: Host }) {
  const store = new Store(worker, host);
  const choosing = choosingActions(store);
  const navigation = navigationActions(store);
  const viewing = viewingActions(store, navigation);
  const exporting = exportingActions(store);
  return {
    /** An HTML file shows its own documents, and opens, edits and closes none. */
    isStandalone: host.embeddedData !== undefined,
    getState: () => store.state,
    subscribe: (listener: () => void) => store.subscribe(listener),
    ask: worker.askUntilAnswered,
    askUnlessCancelled: worker.ask,
    cancel: () => worker.cancel(),
    showFailure: store.showFailure,
    dismissAlert: () => store.set({ alert: undefined }),
    ...openingActions(store, choosing),
    ...servedActions(store),
    ...attachingActions(store),
    ...choosing,
    ...acceptingActions(store),
    ...editingActions(store),
    ...navigation,
    ...viewing,
    ...exporting,
    linkToRow: (section: string, row: string) => {
      viewing.chooseRow(section, row);
      return exporting.openShare();
    },
  };
}
