import { proxy, wrap, type Remote } from 'comlink';
import type { OpenInput } from './open-documents.ts';
import type { Workspace } from './workspace.ts';

export class Cancelled extends Error {}

interface Connection {
  worker: Worker;
  remote: Remote<Workspace>;
  /** Settles once the worker has the inputs that were open before it started. */
  restored: Promise<unknown>;
  rejections: Set<(reason: Error) => void>;
}

/** Talks to the worker, and rebuilds it from the page's Blobs after it is ended or lost. */
export class WorkerClient {
  #connection: Connection | undefined;
  readonly #openInputs: () => readonly OpenInput[];

  constructor(openInputs: () => readonly OpenInput[]) {
    this.#openInputs = openInputs;
  }

  /** Starts the worker before it is needed, so that the first report does not wait for its script. */
  connect(): Connection {
    if (this.#connection) return this.#connection;
    const name = `tallyglass-${Math.random()}`;
    const worker = new Worker(
      new URL('./worker.ts', import.meta.url),
      /* @vite-ignore */ { type: 'module', name },
    );
    const remote = wrap<Workspace>(worker);
    const restored = remote.open(
      this.#openInputs(),
      proxy(() => {}),
    );
    const connection: Connection = { worker, remote, restored, rejections: new Set() };
    const lose = (): void => {
      if (this.#connection !== connection) return;
      this.#end(
        new Error('The background worker stopped, perhaps for lack of memory. What was open is still open.'),
      );
    };
    worker.addEventListener('error', lose);
    worker.addEventListener('message', ({ data }) => {
      if (data === 'locked') void navigator.locks.request(name, lose);
    });
    this.#connection = connection;
    return connection;
  }

  ask<Answer>(question: (workspace: Remote<Workspace>) => Promise<Answer>): Promise<Answer> {
    const { remote, restored, rejections } = this.connect();
    return new Promise((resolve, reject) => {
      rejections.add(reject);
      void restored
        .then(() => question(remote))
        .then(resolve, reject)
        .finally(() => rejections.delete(reject));
    });
  }

  cancel(): void {
    this.#end(new Cancelled());
    this.connect();
  }

  #end(reason: Error): void {
    const connection = this.#connection;
    this.#connection = undefined;
    connection?.worker.terminate();
    for (const reject of connection?.rejections ?? []) reject(reason);
  }
}
