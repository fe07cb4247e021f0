import { explainFailure } from '../../lib/load-failure.ts';
import { type NewInput, type VersionedInput, withIds } from '../../model/input.ts';
import { Cancelled, WorkerClient } from '../../worker/client.ts';
import type { Listing } from '../../worker/listing.ts';
import type { Host } from './host.ts';
import type { InputText } from './input-text.ts';
import { INITIAL_STATE, type State } from './state.ts';

/** Any part of the state but `checked`, which only `commit` may change. */
export type Changes = Partial<Omit<State, 'checked'>>;

/** Holds the state, and runs the tasks that change what is open. The actions are built on it. */
export class Store {
  /** Tells this load's history entries from those of an earlier load of the page. */
  readonly pageLoad = Math.random();
  #state = INITIAL_STATE;
  #nextInputId = 1;
  #queue: Promise<unknown> = Promise.resolve();
  readonly #listeners = new Set<() => void>();

  constructor(
    readonly worker: WorkerClient,
    readonly host: Host,
  ) {}

  get state(): State {
    return this.#state;
  }

  set(changes: Changes): void {
    this.#state = { ...this.#state, ...changes };
    for (const listener of this.#listeners) listener();
  }

  /**
   * Makes the inputs that the worker has just checked the open ones. The other changes are drawn in the same update.
   */
  commit(checked: readonly VersionedInput[], changes: Changes): void {
    this.worker.commit(checked);
    // Attachments close with the last input that they came with, or the next run's report could show them.
    const arrivals = new Set(checked.flatMap(({ origin }) => [origin?.arrival, undefined]));
    const { attachmentFiles: files } = this.#state;
    const kept = files.filter(({ arrival }) => arrivals.has(arrival));
    this.#state = { ...this.#state, checked, attachmentFiles: kept.length < files.length ? kept : files };
    this.set(changes);
  }

  withNewIds(inputs: readonly NewInput[]): VersionedInput[] {
    const firstId = this.#nextInputId;
    this.#nextInputId += inputs.length;
    return withIds(inputs, firstId).map((input) => ({ ...input, revision: 0 }));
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

  showProgress = (progress: State['progress']): void => this.set({ progress });

  showFailure = (error: unknown): undefined => {
    if (!(error instanceof Cancelled)) this.set({ alert: explainFailure(error) });
    return undefined;
  };

  /**
   * Runs tasks one at a time, each on the state that the last one left. A failure shows an alert and gives
   * undefined.
   */
  enqueue<Result>(task: () => Promise<Result> | Result): Promise<Result | undefined> {
    const outcome = this.#queue
      .then(task)
      .catch(this.showFailure)
      .finally(async () => {
        await this.worker.rollBack().catch(this.showFailure);
        if (this.#state.progress) this.set({ progress: undefined });
      });
    this.#queue = outcome;
    return outcome;
  }

  /** Has the worker check these inputs. The worker goes back to the old inputs unless the task calls `commit`. */
  inspect(inputs: readonly VersionedInput[]): Promise<Listing> {
    return this.worker.open(inputs, this.showProgress);
  }
}
