import { reasonOf } from '../../lib/words.ts';
import { Cancelled, WorkerClient } from '../../worker/client.ts';
import type { Listing, VersionedInput } from '../../worker/inspected-set.ts';
import type { Host } from './host.ts';
import type { InputText } from './input-text.ts';
import { INITIAL_STATE, type State } from './state.ts';

/** Holds the state, and runs the tasks that change what is open. The actions are built on it. */
export class Store {
  readonly worker: WorkerClient;
  readonly host: Host;
  /** Tells this load's history entries from those of an earlier load of the page. */
  readonly pageLoad = Math.random();
  #state = INITIAL_STATE;
  #queue: Promise<unknown> = Promise.resolve();
  readonly #listeners = new Set<() => void>();

  constructor(worker: WorkerClient, host: Host) {
    this.worker = worker;
    this.host = host;
  }

  get state(): State {
    return this.#state;
  }

  set(changes: Partial<State>): void {
    this.#state = { ...this.#state, ...changes };
    if (changes.checked) this.worker.keep(changes.checked);
    for (const listener of this.#listeners) listener();
  }

  /** Changes an input's text, unless the input is closed by now. */
  setText(inputId: string, change: (text: InputText) => Partial<InputText>): void {
    const { texts } = this.#state;
    const text = texts[inputId];
    if (text) this.set({ texts: { ...texts, [inputId]: { ...text, ...change(text) } } });
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  reportFailure = (error: unknown): undefined => {
    if (!(error instanceof Cancelled)) this.set({ alert: reasonOf(error) });
    return undefined;
  };

  /** Runs tasks one after another, so that each starts from the last one's result. A failure gives nothing. */
  enqueue<Result>(task: () => Promise<Result> | Result): Promise<Result | undefined> {
    const outcome = this.#queue
      .then(task)
      .catch(this.reportFailure)
      .finally(async () => {
        await this.worker.rollBack().catch(this.reportFailure);
        if (this.#state.progress) this.set({ progress: undefined });
      });
    this.#queue = outcome;
    return outcome;
  }

  /** Has the worker check these inputs. It goes back to the old ones unless the task then sets `checked`. */
  inspect(inputs: readonly VersionedInput[]): Promise<Listing> {
    return this.worker.inspect(inputs, (progress) => this.set({ progress }));
  }
}
