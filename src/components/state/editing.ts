import { toBlob } from '../../lib/bytes.ts';
import { baseName } from '../../lib/paths.ts';
import { type VersionedInput, withEdit } from '../../model/input.ts';
import type { Problem } from '../../model/problem.ts';
import { toDownloadName } from '../../model/provenance.ts';
import { isSameRoute } from '../../model/route.ts';
import { getLatestContent, withText, type TextVersion } from './input-text.ts';
import { getHistoryEntry, buildPageRequest, writeHistoryEntry, replacePage } from './navigation.ts';
import { isStale, listUncheckedInputs, type State } from './state.ts';
import { Store } from './store.ts';

const TYPING_PAUSE = 150;

const UNDECODABLE =
  'Some bytes of this file were not UTF-8, and show as � (U+FFFD). Saving your edits writes that mark in their place, so those characters are lost. Save anyway?';

/** The checked input, with its newest text in place of the checked text. */
function withLatestText({ checked, texts }: State, inputId: string): VersionedInput | undefined {
  const [input, text] = [checked.find(({ id }) => id === inputId), texts[inputId]];
  if (!input || !text) return undefined;
  const { revision, provenance } = text.latest;
  return { ...input, revision, provenance, content: getLatestContent(text) };
}

/** Has the worker check one edited input. If that fails, the old page stays and is marked stale. */
async function checkEdit(store: Store, inputId: string): Promise<void> {
  const edited = withLatestText(store.state, inputId);
  const { latest, staleCause } = store.state.texts[inputId] ?? {};
  if (!edited || (staleCause?.fault && staleCause.revision === edited.revision)) return;
  const setStaleCause = (fault?: Problem): void =>
    store.setText(inputId, () => ({ staleCause: { inputId, revision: edited.revision, fault } }));
  try {
    store.set({ progress: { stage: 'checking', name: baseName(edited.path), fraction: 0 } });
    const { deletedPage, page: shown } = store.state;
    const wanted =
      deletedPage && isSameRoute(deletedPage.replacedBy, shown?.route) ? deletedPage.route : shown?.route;
    // Text that is not JSON is rejected, so that the last good page stays and its documents keep their ids.
    const acceptsFault = latest?.showsEvenIfUnreadable === true;
    const request = buildPageRequest(store.state, wanted && shown ? [wanted, shown.route] : []);
    const result = await store.worker.edit(
      { input: edited, acceptsFault, page: request },
      store.showProgress,
    );
    if ('fault' in result) return setStaleCause(result.fault);

    const { edit, listing, page } = result;
    const isDeleted = wanted && page && !isSameRoute(wanted, page.route);
    // The source pane stays as it is, even if the edit deleted the document that was showing.
    const { checked, isSourceOpen, sourceJump } = store.state;
    replacePage(store, page, {
      checked: withEdit(checked, { ...edit, input: edited }),
      changes: {
        listing,
        isSourceOpen,
        sourceJump,
        deletedPage: isDeleted ? { route: wanted, replacedBy: page.route } : undefined,
      },
    });
    return store.setText(inputId, () => ({ staleCause: undefined }));
  } catch (error) {
    setStaleCause();
    throw error;
  }
}

/** Checks every input that has unchecked edits. Call it only from inside `store.enqueue`. */
export async function checkEdits(store: Store): Promise<void> {
  for (const inputId of listUncheckedInputs(store.state)) await checkEdit(store, inputId);
}

/** Stores an edit without checking it. The first edit also takes the link out of the address bar. */
export function setLatestText(
  store: Store,
  inputId: string,
  text: string,
  change?: Partial<TextVersion>,
  isUndoOrRedo = false,
): void {
  const wasOriginal = store.state.texts[inputId]?.latest.revision === 0;
  store.setText(inputId, (input) => withText(input, text, change, isUndoOrRedo));
  if (!isStale(store.state, [inputId])) store.setText(inputId, () => ({ staleCause: undefined }));
  if (wasOriginal) writeHistoryEntry(store, 'replace', getHistoryEntry(store)?.linkedInputs);
}

/** Fetches an input's text for editing, unless the page has it already. */
export async function loadText(store: Store, inputId: string): Promise<void> {
  if (store.state.texts[inputId]?.latest.text !== undefined) return;
  const text = await store.worker.ask('sourceText', inputId);
  store.setText(inputId, ({ latest }) => {
    const original = { ...latest, text };
    return latest.text === undefined ? { latest: original, checkpoints: [original] } : {};
  });
}

export function editingActions(store: Store) {
  let pause: ReturnType<typeof setTimeout> | undefined;

  function checkNow(): Promise<void> {
    clearTimeout(pause);
    return store.enqueue(() => checkEdits(store));
  }

  return {
    checkNow,

    canRepair: async (inputId: string, offset: number): Promise<boolean> => {
      const input = withLatestText(store.state, inputId);
      return input !== undefined && store.worker.ask('canRepair', input.content, offset);
    },

    loadText: (inputId: string) => loadText(store, inputId).catch(store.showFailure),

    /** Takes the editor's text at once, and checks it after a pause in the typing. */
    edit: (inputId: string, text: string, { replacesAll = false, isUndoOrRedo = false } = {}): void => {
      // A text that is replaced whole is a new document, so it no longer counts as redacted or repaired.
      const change = replacesAll || text.trim() === '' ? { provenance: {} } : {};
      setLatestText(store, inputId, text, change, isUndoOrRedo);
      clearTimeout(pause);
      pause = setTimeout(() => void checkNow(), TYPING_PAUSE);
    },

    repair: (inputId: string, offset: number) =>
      store.enqueue(async () => {
        await loadText(store, inputId);
        const broken = store.state.texts[inputId]?.latest;
        const input = withLatestText(store.state, inputId);
        if (!broken || !input) return;
        store.set({ progress: { stage: 'repairing', name: baseName(input.path), fraction: 0 } });
        const repaired = await store.worker.ask('repairedText', inputId, input.content, offset);
        if (!repaired) throw new Error('No repair was found for this text. Mend it in the source.');
        // A repair of an older text would undo what was typed since.
        if (store.state.texts[inputId]?.latest !== broken) return;
        const showsEvenIfUnreadable = !isStale(store.state, [inputId]);
        const repairedIds = [...(broken.provenance.repairedIds ?? []), ...repaired.repairedIds];
        setLatestText(store, inputId, repaired.text, {
          provenance: { ...broken.provenance, repairedIds },
          beforeRepair: { ...broken, showsEvenIfUnreadable },
        });
        await checkEdits(store);
      }),

    undoRepair: (inputId: string): Promise<void> => {
      const text = store.state.texts[inputId]?.latest.beforeRepair?.text;
      if (text !== undefined) setLatestText(store, inputId, text, {}, true);
      return checkNow();
    },

    /** Downloads the text that is on screen, whole, private fields included. */
    save: (inputId: string): void => {
      const input = store.state.texts[inputId];
      if (!input) return;
      const { revision, text = '', provenance } = input.latest;
      if (revision > 0 && text.includes('\ufffd') && !store.host.confirm(UNDECODABLE)) return;
      // Edited text is no longer gzipped.
      const path = revision > 0 ? input.path.replace(/\.gz$/i, '') : input.path;
      store.host.saveFile(toDownloadName(path, provenance), toBlob(getLatestContent(input)));
      store.setText(inputId, () => ({ savedRevision: revision }));
    },
  };
}
