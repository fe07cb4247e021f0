import { markAsUtf8 } from '../../lib/xml-encoding.ts';
import {
  describePassedOver,
  type GivenFile,
  hasReports,
  listInputs,
  listFiles,
} from '../../intake/file-list.ts';
import { documentId, getInputId, updateDocuments, type NewInput } from '../../model/input.ts';
import { documentRoute, type Route } from '../../model/route.ts';
import { findLinkFragment } from '../../sharing/find-link.ts';
import { fromShortFragment } from '../../sharing/short-link.ts';
import { findNearestRoute } from '../../worker/nearest-route.ts';
import { addInputs } from './adding.ts';
import { attachToPage, keepFiles } from './attaching.ts';
import type { choosingActions } from './choosing.ts';
import { toInputText } from './input-text.ts';
import { getHistoryEntry, fetchLinkedPage, fetchPage, toScrollRequest, showPage } from './navigation.ts';
import { openServedFiles } from './served.ts';
import { getView } from './state.ts';
import type { Store } from './store.ts';

const FILES_PER_TASK = 40;

/**
 * Reads each File's size, with pauses. Chromium waits for the disk on that first read, which would stall the page.
 */
async function preloadSizes(files: readonly GivenFile[]): Promise<number[]> {
  const sizes: number[] = [];
  for (const { content } of files)
    if (sizes.push(content.size) % FILES_PER_TASK === 0) await new Promise((next) => setTimeout(next));
  return sizes;
}

export function openingActions(
  store: Store,
  { answerForm }: Pick<ReturnType<typeof choosingActions>, 'answerForm'>,
) {
  const { worker, host } = store;
  let isOpeningTypedText = false;

  /** Separates new inputs from those that are open already. An HTML file counts as open only if all its inputs are. */
  async function withoutRepeats(byFile: readonly NewInput[][]) {
    const ids = store.state.checked.length > 0 ? await worker.ask('openCopies', byFile.flat()) : [];
    const [fresh, repeatedIds]: [NewInput[][], string[][]] = [[], []];
    let next = 0;
    for (const inputs of byFile) {
      const open = ids.slice(next, (next += inputs.length)).filter((id) => id !== undefined);
      if (open.length === inputs.length) repeatedIds.push(open);
      else fresh.push(inputs);
    }
    return { fresh: fresh.flat(), repeatedIds: repeatedIds.flat() };
  }

  /** A File stops being readable once it changes on disk, so the page takes a copy of the bytes that were read. */
  async function detachFromDisk(inputIds: readonly string[]): Promise<void> {
    const copies = await worker.ask('storedBytes', inputIds);
    const { checked, texts } = store.state;
    const detached = checked.map((input) => ({ ...input, content: copies.get(input.id) ?? input.content }));
    store.commit(detached, {
      texts: Object.fromEntries(
        Object.entries(texts).map(([id, text]) => [
          id,
          { ...text, original: copies.get(id) ?? text.original },
        ]),
      ),
    });
  }

  /** The link goes into the address, so that a reload opens it again. `replace` is for one that is already there. */
  const openLink = (fragment: string, history: 'push' | 'replace') =>
    store.enqueue(async () => {
      store.set({ progress: { stage: 'reading', name: 'the link', fraction: 0 } });
      const { inputs, ...link } = await worker.ask('bundle', 'link', fragment);
      return addInputs(store, inputs, { history, link: { ...link, fragment } });
    });

  /** In an HTML file: opens the embedded documents on the first call, then goes to the page that the fragment names. */
  const followShortLink = (data: string, fragment: string) =>
    store.enqueue(async () => {
      const isFirst = !store.state.embedded;
      if (isFirst) {
        const { inputs, ...link } = await worker.ask('bundle', 'html', data);
        const [id] = await addInputs(store, inputs, { history: 'replace', link });
        keepFiles(store, host.embeddedAttachments ?? [], id);
        const { checked, page } = store.state;
        store.set({ embedded: page && { checked, route: page.route } });
      }
      const linked = fromShortFragment(fragment);
      const route = linked?.route ?? store.state.embedded?.route;
      if (!route || (isFirst && !linked)) return;
      const { page, changes } = await fetchLinkedPage(store, [route], linked?.view);
      if (!page) throw new Error('The link names a page that this file does not have.');
      showPage(store, page, { history: 'replace', changes });
      if (linked?.isCut)
        throw new Error('This link was cut short, so it opens the page without its row, search or order.');
    });

  function pastedName(text: string): string {
    const extension = /^\s*</.test(text) ? 'xml' : 'json';
    const taken = new Set(store.state.checked.map(({ path }) => path));
    let name = `pasted.${extension}`;
    for (let number = 2; taken.has(name); number++) name = `pasted-${number}.${extension}`;
    return name;
  }

  /** Takes pasted or typed text: a permalink, the answer to a form that is showing, or a document. */
  async function openText(text: string, { isTyped = false } = {}): Promise<unknown> {
    const fragment = findLinkFragment(text);
    if (fragment) return openLink(fragment, 'push');
    const asking = store.state.page?.sections.find(({ forms }) =>
      forms.some((form) => form.type === 'text' && form.takesPastes?.test(text)),
    );
    if (asking) return answerForm(asking.id, text, { keepsOthers: true });
    return store.enqueue(() =>
      addInputs(store, [{ path: pastedName(text), content: new Blob([markAsUtf8(text)]), isTyped }]),
    );
  }

  return {
    openText,

    /** Opens files, folders and zips. It takes a promise too, because listing a dropped folder takes a while. */
    openFiles: (listed: readonly GivenFile[] | Promise<GivenFile[]>) =>
      store.enqueue(async () => {
        store.set({ progress: { stage: 'reading', name: 'the files', fraction: 0 } });
        const given = await listed;
        await preloadSizes(given);
        const { files, passedOver, attachments } = await listFiles(given, (others, isLastResort) =>
          worker.ask('reportsInFiles', others, isLastResort),
        );
        if (!hasReports(files) && (await attachToPage(store, attachments))) return;
        if (files.length === 0)
          throw new Error(
            `No report was found there. ${passedOver.length > 0 ? describePassedOver(passedOver) : ''}`,
          );

        const { fresh, repeatedIds } = await withoutRepeats(listInputs({ files, passedOver }));
        const link = files.length === 1 ? files[0]?.bundle : undefined;
        const ids = await addInputs(store, fresh, { passedOver, repeatedIds, link });
        keepFiles(store, attachments, ids[0] ?? repeatedIds[0]);
        store.set({ progress: undefined });
        await detachFromDisk(ids);
      }),

    /** Opens the known reports that are nested in a page's unrecognised documents. */
    openWrapped: (route: Route) =>
      store.enqueue(async () => addInputs(store, await worker.ask('wrappedReports', route))),

    /** Drafts a schema for a page's unrecognised documents, applies it, and shows it beside the first of them. */
    draftSchema: (route: Route) =>
      store.enqueue(async () => {
        const { path, text, documentIds } = await worker.ask('schemaDraft', route);
        const [first] = documentIds;
        if (!first) return;
        const draft = { path, content: new Blob([text]), isTyped: true };
        const [added] = store.withNewIds([draft]);
        if (!added) return;
        const schema = documentId(added.id, 0);
        const checked = updateDocuments(
          [...store.state.checked, added],
          documentIds.map((id) => ({ id, choices: { schema } })),
        );
        const listing = await store.inspect(checked);
        const texts = { ...store.state.texts, [added.id]: toInputText(draft) };
        const changes = { listing, texts, isSourceOpen: true, showsSchema: true, sourceJump: undefined };
        // The lines of a log are documents, and one green line would say nothing of the others.
        const lines = documentIds.filter((id) => getInputId(id) === getInputId(first));
        const shown = (await worker.ask('firstFailing', lines)) ?? first;
        showPage(store, await fetchPage(store, [documentRoute(shown)]), {
          history: 'push',
          checked,
          changes,
        });
      }),

    /** Opens an example, or an example set at its history. */
    openExample: (paths: readonly string[]) =>
      store.enqueue(async () => {
        const inputs = await Promise.all(
          paths.map(async (path) => ({ path, content: await host.download(`examples/${path}`) })),
        );
        return addInputs(store, inputs);
      }),

    setTypedText: (typedText: string) => store.set({ typedText }),

    openTypedText: async (): Promise<void> => {
      const { typedText } = store.state;
      if (isOpeningTypedText || typedText.trim() === '') return;
      isOpeningTypedText = true;
      const isOpened = await openText(typedText, { isTyped: true });
      isOpeningTypedText = false;
      if (isOpened && store.state.typedText === typedText) store.set({ typedText: '' });
    },

    /** Shows what the address asks for, at the start and after Back, Forward or a new fragment. */
    followAddress: (): Promise<unknown> => {
      const entry = getHistoryEntry(store);
      const { entry: anyEntry, fragment } = host.readHistory();
      const parameters = new URLSearchParams(fragment);
      const secret = parameters.get('open');
      if (!entry && host.embeddedData !== undefined) return followShortLink(host.embeddedData, fragment);
      if (!entry && fragment === '' && anyEntry?.route) store.set({ wasReloaded: true });
      if (!entry && parameters.has('doc')) return openLink(fragment, 'replace');
      if (!entry && secret) return openServedFiles(store, secret);
      return store.enqueue(async () => {
        // The entry's document may have been closed since.
        const page = await fetchPage(
          store,
          entry?.route ? [entry.route, findNearestRoute(store.state.listing)] : [],
        );
        const changes = { scrollRequest: page && toScrollRequest(getView(store.state, page.route)) };
        showPage(store, page, { history: 'replace', linkedInputs: entry?.linkedInputs, changes });
      });
    },
  };
}
