import { proxy, type Remote } from 'comlink';
import type { Progress } from '../inspection/inspector.ts';
import type { Listing, VersionedInput } from './inspected-set.ts';
import type { Workspace } from './workspace.ts';

export class Cancelled extends Error {}

export type Question<Answer> = (workspace: Remote<Workspace>) => Promise<Answer>;

export type StartWorker = (onLost: () => void) => { workspace: Remote<Workspace>; terminate(): void };

interface Connection extends ReturnType<StartWorker> {
  /** It settles once the worker has the inputs that were open before it started. */
  restored: Promise<unknown>;
  /** The inputs that the worker has, whose contents need not be sent again. */
  inputs: readonly VersionedInput[];
  rejections: Set<(reason: Error) => void>;
}

/** Talks to the worker, and rebuilds it from the page's inputs after it is ended or lost. */
export class WorkerClient {
  readonly #start: StartWorker;
  #connection: Connection | undefined;
  #kept: readonly VersionedInput[] = [];
  #isAhead = false;
  #hasStarted = false;

  constructor(start: StartWorker) {
    this.#start = start;
  }

  /** Starts the worker. Doing so early spares the first report the wait for its script. */
  connect(): Connection {
    if (this.#connection) return this.#connection;
    const worker = this.#start(() => {
      if (this.#connection?.workspace !== worker.workspace) return;
      this.#end(
        new Error(
          this.#hasStarted
            ? 'The background worker stopped, perhaps for lack of memory. What was open is still open.'
            : 'The browser did not start the background worker.',
        ),
      );
    });
    const restored = worker.workspace.open(
      this.#kept,
      proxy(() => {}),
    );
    return (this.#connection = { ...worker, restored, inputs: this.#kept, rejections: new Set() });
  }

  ask<Answer>(question: Question<Answer>): Promise<Answer> {
    const { workspace, restored, rejections } = this.connect();
    return new Promise((resolve, reject) => {
      rejections.add(reject);
      void restored
        .then(() => {
          this.#hasStarted = true;
          return question(workspace);
        })
        .then(resolve, reject)
        .finally(() => rejections.delete(reject));
    });
  }

  /** Has the worker inspect these inputs. They last only if `keep` follows, so a failure loses nothing. */
  async inspect(
    inputs: readonly VersionedInput[],
    onProgress: (progress: Progress) => void,
  ): Promise<Listing> {
    const connection = this.connect();
    const revisions = new Map(connection.inputs.map(({ id, revision }) => [id, revision]));
    const sent = inputs.map((input) =>
      revisions.get(input.id) === input.revision ? { ...input, content: undefined } : input,
    );
    let isRunning = true;
    this.#isAhead = true;
    try {
      const listing = await this.ask((workspace) =>
        workspace.open(
          sent,
          proxy((progress: Progress) => isRunning && onProgress(progress)),
        ),
      );
      connection.inputs = inputs;
      return listing;
    } finally {
      isRunning = false;
    }
  }

  /** Makes these the inputs that a new worker starts with. */
  keep(inputs: readonly VersionedInput[]): void {
    this.#kept = inputs;
    this.#isAhead = false;
  }

  /** Takes the worker back to the kept inputs, if it has inspected others since. */
  async rollBack(): Promise<void> {
    if (!this.#isAhead) return;
    await this.inspect(this.#kept, () => {});
    this.#isAhead = false;
  }

  cancel(): void {
    this.#end(new Cancelled());
    this.connect();
  }

  #end(reason: Error): void {
    const connection = this.#connection;
    this.#connection = undefined;
    this.#isAhead = false;
    connection?.terminate();
    for (const reject of connection?.rejections ?? []) reject(reason);
  }
}
