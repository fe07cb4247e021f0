import { proxy, type Remote, wrap } from 'comlink';
import type { OnProgress, Progress } from '../inspection/inspector.ts';
import type { VersionedInput } from '../model/input.ts';
import type { Listing } from './listing.ts';
import type { QueryArguments, QueryName, QueryResult } from './queries.ts';
import type { EditRequest, EditResult, Workspace } from './workspace.ts';

const WORKER_STOPPED =
  'The background worker stopped, perhaps for lack of memory. What was open is still open.';
const WORKER_NOT_STARTED = 'The browser did not start the background worker.';

export class Cancelled extends Error {}

type StartWorker = (onLost: () => void) => { workspace: Remote<Workspace>; terminate(): void };

/** Starts workers, and reports the loss of one. `create` makes a worker with the given name from worker.ts. */
export function createWorkerStarter(create: (name: string) => Worker): StartWorker {
  return (onLost) => {
    const name = `tallyglass-${Math.random()}`;
    const worker = create(name);
    worker.addEventListener('error', onLost);
    worker.addEventListener('message', ({ data }) => {
      if (data === 'locked') navigator.locks.request(name, onLost).catch(() => {});
    });
    return { workspace: wrap<Workspace>(worker), terminate: () => worker.terminate() };
  };
}

interface Connection extends ReturnType<StartWorker> {
  /** Settles once a new worker has reopened the inputs that were open before it started. */
  restored: Promise<unknown>;
  /** The revision that the worker has of each input, whose content need not be sent again. */
  revisions: Map<string, number>;
  /** The `reject` of each call that is waiting for an answer. */
  rejections: Set<(reason: Error) => void>;
}

const mapRevisions = (inputs: readonly VersionedInput[]) =>
  new Map(inputs.map(({ id, revision }) => [id, revision]));

/** Talks to the worker, and rebuilds it from the page's inputs after it is ended or lost. */
export class WorkerClient {
  #connection: Connection | undefined;
  #committed: readonly VersionedInput[] = [];
  /** Whether the worker may hold inputs that are not committed. */
  #isAhead = false;
  #hasStarted = false;

  constructor(private readonly start: StartWorker) {}

  /** Starts the worker. Doing so early spares the first report the wait for its script. */
  connect(): Connection {
    if (this.#connection) return this.#connection;
    const worker = this.start(() => {
      if (this.#connection?.workspace !== worker.workspace) return;
      this.#end(new Error(this.#hasStarted ? WORKER_STOPPED : WORKER_NOT_STARTED));
    });
    const ignoreProgress = proxy(() => {});
    const restored = worker.workspace.open(this.#committed, ignoreProgress);
    this.#connection = {
      ...worker,
      restored,
      revisions: mapRevisions(this.#committed),
      rejections: new Set(),
    };
    return this.#connection;
  }

  /** The call is rejected if the worker ends first, since it would then never answer. */
  #call<Result>(call: (workspace: Remote<Workspace>) => Promise<Result>): Promise<Result> {
    const { workspace, restored, rejections } = this.connect();
    return new Promise((resolve, reject) => {
      rejections.add(reject);
      void restored
        .then(() => {
          this.#hasStarted = true;
          return call(workspace);
        })
        .then(resolve, reject)
        .finally(() => rejections.delete(reject));
    });
  }

  async #change<Result>(
    call: (workspace: Remote<Workspace>, sendProgress: OnProgress) => Promise<Result>,
    onProgress: OnProgress,
  ): Promise<Result> {
    // Progress has a channel of its own, so some may arrive after the result.
    let isRunning = true;
    this.#isAhead = true;
    const sendProgress = proxy((progress: Progress) => isRunning && onProgress(progress));
    return this.#call((workspace) => call(workspace, sendProgress)).finally(() => (isRunning = false));
  }

  ask = <Name extends QueryName>(name: Name, ...args: QueryArguments<Name>) =>
    this.#call((workspace) => workspace.query(name, ...args)) as Promise<QueryResult<Name>>;

  /** Asks the new worker again after Cancel. Use it for data that the page needs in order to draw. */
  askUntilAnswered = <Name extends QueryName>(
    name: Name,
    ...args: QueryArguments<Name>
  ): Promise<QueryResult<Name>> =>
    this.ask(name, ...args).catch((error: unknown) =>
      error instanceof Cancelled ? this.askUntilAnswered(name, ...args) : Promise.reject(error),
    );

  /** Waits for work outside the worker, such as a download, and rejects if the user presses Cancel. */
  unlessCancelled<Result>(work: Promise<Result>): Promise<Result> {
    return this.#call(() => work);
  }

  /** Has the worker check these inputs. As with `edit`, `rollBack` undoes it unless `commit` follows. */
  async open(inputs: readonly VersionedInput[], onProgress: OnProgress): Promise<Listing> {
    const connection = this.connect();
    const sent = inputs.map((input) =>
      connection.revisions.get(input.id) === input.revision ? { ...input, content: undefined } : input,
    );
    const listing = await this.#change(
      (workspace, sendProgress) => workspace.open(sent, sendProgress),
      onProgress,
    );
    connection.revisions = mapRevisions(inputs);
    return listing;
  }

  async edit(request: EditRequest, onProgress: OnProgress): Promise<EditResult> {
    this.connect().revisions.delete(request.input.id);
    const result = await this.#change<EditResult>(
      (workspace, sendProgress) => workspace.edit(request, sendProgress),
      onProgress,
    );
    this.#isAhead = !('fault' in result);
    return result;
  }

  /** Makes these the inputs that the worker goes back to, and that a new worker starts with. */
  commit(inputs: readonly VersionedInput[]): void {
    this.#committed = inputs;
    this.#isAhead = false;
  }

  async rollBack(): Promise<void> {
    if (!this.#isAhead) return;
    await this.open(this.#committed, () => {});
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
