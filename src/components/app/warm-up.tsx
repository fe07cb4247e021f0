import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { WorkerClient } from '../../worker/client.ts';
import { PageLayout } from '../page/PageLayout.tsx';
import { type AppState, createAppState } from '../state/app-state.ts';
import { AppContext } from '../state/hooks.ts';
import { browserHost } from './browser-host.ts';

const SAMPLE = 'examples/compare.json';

/** Stands in for the worker, which does not have the sample open. */
const startSilentWorker = () => ({
  workspace: { open: () => new Promise(() => {}) } as never,
  terminate() {},
});

/**
 * Checks and draws an example out of sight while the start page is idle. Code, styles and fonts are slow on their
 * first use, and the first report then does not pay for that.
 */
export async function warmUp(app: AppState): Promise<void> {
  const isIdle = (): boolean => !app.getState().page && !app.getState().progress;
  const content = isIdle() && (await browserHost.download(SAMPLE));
  const page = content && isIdle() && (await app.ask('samplePage', { path: SAMPLE, content }));
  if (!page || !isIdle()) return;

  // The sample has a state of its own, and is gone within this task, so nothing else can see it.
  const holder = document.body.appendChild(document.createElement('div'));
  const root = createRoot(holder);
  const state = createAppState({ worker: new WorkerClient(startSilentWorker), host: browserHost });
  flushSync(() =>
    root.render(
      <AppContext value={state}>
        <PageLayout page={page} />
      </AppContext>,
    ),
  );
  holder.getBoundingClientRect();
  root.unmount();
  holder.remove();
}
