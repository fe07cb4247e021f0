import type { Acceptance } from '../../model/known-failure.ts';
import { checkEdits, loadText, setLatestText } from './editing.ts';
import { toInputText } from './input-text.ts';
import { fetchPage, replacePage, listFallbackRoutes } from './navigation.ts';
import { isStale } from './state.ts';
import type { Store } from './store.ts';

const FILE_NAME = 'known-failures.json';

async function startFile(store: Store, text: string): Promise<void> {
  const file = { path: FILE_NAME, content: new Blob([text]), isTyped: true };
  const added = store.withNewIds([file]);
  const checked = [...store.state.checked, ...added];
  const listing = await store.inspect(checked);
  const page = await fetchPage(store, listFallbackRoutes(store, listing));
  const texts = {
    ...store.state.texts,
    ...Object.fromEntries(added.map(({ id }) => [id, toInputText(file)])),
  };
  replacePage(store, page, { checked, changes: { listing, texts } });
}

async function editFile(store: Store, inputId: string, text: string): Promise<void> {
  await loadText(store, inputId);
  setLatestText(store, inputId, text);
  await checkEdits(store);
}

export function acceptingActions(store: Store) {
  return {
    /** Adds the failures of some rows to the open file of known failures, or starts one. It is an edit, to be saved. */
    acceptRows: (section: string, keys: readonly string[], acceptance: Acceptance) =>
      store.enqueue(async () => {
        await checkEdits(store);
        const { page } = store.state;
        if (!page) return;
        if (isStale(store.state))
          throw new Error('This page is older than your last edit. Mend the source first.');
        const { inputId, text } = await store.worker.ask(
          'knownFailuresFile',
          page.ref,
          section,
          keys,
          acceptance,
        );
        await (inputId === undefined ? startFile(store, text) : editFile(store, inputId, text));
        store.set({ timesAccepted: (store.state.timesAccepted ?? 0) + 1 });
      }),
  };
}
