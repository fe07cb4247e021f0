// The entry of an HTML file: the same app, with the file's own documents.
import './base.css';
import './print/plain-page.css';
import { ATTACHMENT_CLASS, DATA_ID } from '../intake/html-file.ts';
import { VIEWER_FILE } from '../sharing/html-file.ts';
import { createWorkerStarter, WorkerClient } from '../worker/client.ts';
import InlineWorker from '../worker/worker.ts?worker&inline';
import { App, mount } from './app/App.tsx';
import { browserHost } from './app/browser-host.ts';
import { createAppState } from './state/app-state.ts';

const attachments = [...document.getElementsByClassName(ATTACHMENT_CLASS)];

const app = createAppState({
  worker: new WorkerClient(createWorkerStarter((name) => new InlineWorker({ name }))),
  host: {
    ...browserHost,
    embeddedData: document.getElementById(DATA_ID)?.textContent ?? '',
    embeddedAttachments: attachments.map((_, number) => ({
      path: '',
      carriedAs: number,
      url: String(number),
      isEncoded: true,
    })),
    // This page asks only for the viewer, to write another file, and for its own attachments.
    download: async (path) =>
      new Blob(
        path === VIEWER_FILE
          ? [...document.querySelectorAll('[data-viewer]')].map(({ outerHTML }) => outerHTML)
          : [attachments[Number(path)]?.textContent ?? ''],
      ),
  },
});
addEventListener('popstate', () => void app.followAddress());

// The plain page stays until there is a report to take its place.
void app.followAddress().then(() => {
  const { page, alert } = app.getState();
  if (page) mount(app, <App />);
  else
    document.querySelector('h1')?.after(
      Object.assign(document.createElement('p'), {
        role: 'alert',
        textContent: `The viewer could not start. If this host blocks it, download the file and open it from disk. (${alert})`,
      }),
    );
});
