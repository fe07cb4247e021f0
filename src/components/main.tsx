// The base styles come first, so that a component's own win over them.
import './base.css';
import './fonts.css';
import { createWorkerStarter, WorkerClient } from '../worker/client.ts';
import ModuleWorker from '../worker/worker.ts?worker';
import { App, mount } from './app/App.tsx';
import { browserHost } from './app/browser-host.ts';
import { UpdateNotice } from './app/UpdateNotice.tsx';
import { warmUp } from './app/warm-up.tsx';
import { listenToWindow } from './app/window-events.ts';
import { createAppState } from './state/app-state.ts';
import { EditorContext } from './source/editor-context.ts';

const worker = new WorkerClient(createWorkerStarter((name) => new ModuleWorker({ name })));
worker.connect();
const app = createAppState({ worker, host: browserHost });
listenToWindow(app);
// The app works as well if the warm-up fails.
void app.followAddress().then(() => warmUp(app).catch(() => {}));

mount(
  app,
  <EditorContext value={() => import('./source/Editor.tsx')}>
    <App notice={<UpdateNotice />} />
  </EditorContext>,
);
