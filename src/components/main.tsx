// The base styles come first, so that a component's own win over them.
import './base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { WorkerClient } from '../worker/client.ts';
import { startWorker } from '../worker/start-worker.ts';
import { App } from './app/App.tsx';
import { browserHost } from './app/browser-host.ts';
import { listenToWindow } from './app/window-events.ts';
import { PageContext } from './state/hooks.ts';
import { createPageState } from './state/page-state.ts';

const worker = new WorkerClient(startWorker);
worker.connect();
const page = createPageState({ worker, host: browserHost });
listenToWindow(page);
void page.followAddress();

const root = document.querySelector('#root');
if (!root) throw new Error('index.html has no #root.');
createRoot(root).render(
  <StrictMode>
    <PageContext value={page}>
      <App />
    </PageContext>
  </StrictMode>,
);
