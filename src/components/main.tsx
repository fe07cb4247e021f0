import { EditorContext } from './source/editor-context.ts';

// The base styles come first, so that a component's own win over them.
import './base.css';
import './fonts.css';
import { lazy } from 'react';
import { WorkerClient } from '../worker/client.ts';
import { starterOf } from '../worker/start-worker.ts';
import ModuleWorker from '../worker/worker.ts?worker';
import { App } from './app/App.tsx';
import { browserHost } from './app/browser-host.ts';
import { mount } from './app/mount.tsx';
import { UpdateOffer } from './app/UpdateOffer.tsx';
import { listenToWindow } from './app/window-events.ts';
import { createPageState } from './state/page-state.ts';

// If the editor cannot be loaded, as when offline too early, the lines around a place still show.
const Editor = lazy(() =>
  import('./source/Editor.tsx').then(
    (module) => ({ default: module.Editor }),
    async () => ({ default: (await import('./later.ts')).Excerpt }),
  ),
);

const worker = new WorkerClient(starterOf((name) => new ModuleWorker({ name })));
worker.connect();
const page = createPageState({ worker, host: browserHost });
listenToWindow(page);
void page.followAddress();

mount(
  page,
  <EditorContext value={Editor}>
    <App notice={<UpdateOffer />} />
  </EditorContext>,
);
