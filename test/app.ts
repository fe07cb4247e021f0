import { readFileSync } from 'node:fs';
import { csvParse } from 'd3-dsv';
import { createAppState } from '../src/components/state/app-state.ts';
import { isStale } from '../src/components/state/state.ts';
import { KINDS } from '../src/kinds.ts';
import { DEFAULT_DISCLOSURE } from '../src/model/sensitive.ts';
import { WorkerClient } from '../src/worker/client.ts';
import { createWorkspace } from '../src/worker/workspace.ts';
import { bytesOf } from './sets.ts';
import { fromRoot } from './support.ts';

const tick = () => new Promise((resolve) => setImmediate(resolve));

/** The page's state over a workspace in this thread, with a browser's history, questions and downloads faked. */
export function newApp({ kinds = KINDS, fragment = '', embeddedData } = {}) {
  const history = [{ entry: null, fragment }];
  const user = { network: Promise.resolve(), agrees: true, questions: [], downloads: [] };
  const waiting = [];
  let at = 0;
  let running = 0;
  let isPaused = false;

  const worker = new WorkerClient(() => {
    const real = createWorkspace(kinds);
    let isEnded = false;
    const call =
      (method) =>
      async (...args) => {
        if (isPaused) await new Promise((resume) => waiting.push(resume));
        running++;
        try {
          return isEnded ? undefined : await method(...args);
        } finally {
          running--;
        }
      };
    const workspace = Object.fromEntries(Object.entries(real).map(([name, method]) => [name, call(method)]));
    return { workspace, terminate: () => (isEnded = true) };
  });

  const app = createAppState({
    worker,
    host: {
      confirm: (question) => user.questions.push(question) && user.agrees,
      saveFile: (name, content) => user.downloads.push({ name, content }),
      embeddedData,
      download: async (path) => {
        await user.network;
        return new Blob([readFileSync(fromRoot(`dist/${path}`))]);
      },
      readHistory: () => history[at],
      writeHistory(entry, written = '', mode) {
        if (mode === 'push') history.length = ++at;
        history[at] = { entry, fragment: written };
      },
      isWide: () => true,
      scrollToTop() {},
    },
  });

  /** Waits until nothing moves, which while the worker is paused may be in the middle of a task. */
  async function idle() {
    do await tick();
    while (running > 0);
  }

  return {
    ...app,
    user,
    idle,
    address: () => history[at].fragment,
    tabs: () => app.getState().listing.tabs,
    shown: () => app.getState().page?.document,
    isStale: () => isStale(app.getState()),
    openFile: (content, path = 'report.json') =>
      app.openFiles([{ path, content: new Blob([bytesOf(content)]) }]),

    /** Opens files by path, as those of a dropped folder if their paths have one. */
    openAll: (files) =>
      app.openFiles(
        Object.entries(files).map(([path, content]) => ({
          path,
          content: new Blob([bytesOf(content)]),
          root: /^(.*?)\//.exec(path)?.[1],
        })),
      ),

    /** A table of the page that is showing, as a program reads its CSV. */
    async rows(section, view = {}, type = 'csv') {
      const { route } = app.getState().page;
      const csv = await app.ask('tableFile', { route }, section, view, type);
      return [...csvParse((await csv.text()).replace('\ufeff', ''))];
    },

    /** Types into the editor, and waits for the check that follows the pause. */
    async type(inputId, change, options) {
      await app.loadText(inputId);
      app.edit(inputId, change(app.getState().texts[inputId].latest.text), options);
      await app.checkNow();
    },

    /** Holds every call to the worker, as a large document would. */
    pause: () => (isPaused = true),
    async step() {
      waiting.shift()?.();
      await idle();
    },
    resume() {
      isPaused = false;
      for (const resume of waiting.splice(0)) resume();
      return idle();
    },

    back() {
      at = Math.max(0, at - 1);
      return app.followAddress();
    },

    async saved(inputId) {
      app.save(inputId);
      const { name, content } = user.downloads.pop() ?? {};
      return content && { name, bytes: Buffer.from(await content.arrayBuffer()) };
    },

    async link(disclosure = DEFAULT_DISCLOSURE, view = {}) {
      const { route } = app.getState().page;
      return (await app.ask('share', { route }, { base: 'https://a.example/', view, disclosure })).link;
    },
  };
}
