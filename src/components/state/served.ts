import type { FileData } from '../../lib/bytes.ts';
import { groupBy } from '../../lib/lists.ts';
import { baseName, toUniqueNames } from '../../lib/paths.ts';
import type { RemoteFile } from '../../model/attachment-file.ts';
import { documentId, type NewInput, updateDocuments } from '../../model/input.ts';
import { mapRoute, OVERVIEW } from '../../model/route.ts';
import type { ServedInput } from '../../model/served.ts';
import { addInputs } from './adding.ts';
import { isUnsaved, toInputText } from './input-text.ts';
import { fetchPage, writeHistoryEntry, replacePage, listFallbackRoutes } from './navigation.ts';
import type { DiskChanges, State } from './state.ts';
import type { Store } from './store.ts';

// The files that the `tallyglass` command was given, which it serves under a secret path.

type Served = NonNullable<State['served']>;

const getFolderUrl = (secret: string): string => `files/${encodeURIComponent(secret)}/`;

async function fetchList({ host }: Store, secret: string): Promise<ServedInput[]> {
  return JSON.parse(await (await host.download(`${getFolderUrl(secret)}inputs`)).text()) as ServedInput[];
}

/** The command's attachments as of its last listing, beside those that were dropped on the page. */
async function fetchAttachments(store: Store, secret: string): Promise<State['attachmentFiles']> {
  const folder = getFolderUrl(secret);
  const listed = JSON.parse(await (await store.host.download(`${folder}attachments`)).text()) as RemoteFile[];
  return [
    ...store.state.attachmentFiles.filter((file) => !('url' in file)),
    ...listed.map((file) => ({ ...file, url: folder + file.url })),
  ];
}

async function download(store: Store, secret: string, { number, ...input }: ServedInput): Promise<NewInput> {
  store.set({ progress: { stage: 'reading', name: baseName(input.path), fraction: 0 } });
  return { ...input, content: await store.host.download(getFolderUrl(secret) + number) };
}

export const openServedFiles = (store: Store, secret: string) =>
  store.enqueue(async () => {
    const listed = await fetchList(store, secret);
    const attachmentFiles = await fetchAttachments(store, secret);
    const inputs: NewInput[] = [];
    for (const input of listed) inputs.push(await download(store, secret, input));
    const ids = await addInputs(store, inputs, { history: 'replace' });
    const opened = new Map(
      listed.map(({ number, path }, index) => [number, { path, inputId: ids[index] ?? '' }]),
    );
    store.set({ served: { secret, opened }, attachmentFiles });
    writeHistoryEntry(store, 'replace');
  });

/** Compares the served files with the open ones: which to open, which to close, and which to keep for their edits. */
function compareWithDisk({ texts }: State, { opened }: Served, listed: readonly ServedInput[]) {
  const numbers = new Set(listed.map(({ number }) => number));
  const outdated = [...opened].flatMap(([number, file]) => (numbers.has(number) ? [] : { number, ...file }));
  const byEdited = groupBy(outdated, ({ inputId }) => isUnsaved(texts[inputId]));
  const [edited = [], dropped = []] = [byEdited.get(true), byEdited.get(false)];
  const fresh = listed.filter(
    ({ number, path }) => !opened.has(number) && !edited.some((file) => file.path === path),
  );
  const [freshPaths, droppedPaths] = [fresh, dropped].map((files) => new Set(files.map(({ path }) => path)));
  const paths = [...new Set([...listed, ...outdated].map(({ path }) => path))];
  const names = new Map(toUniqueNames(paths).map((name, index) => [paths[index], name]));
  const listNames = (files: readonly { path: string }[]): string[] =>
    files.map(({ path }) => names.get(path) ?? path);
  const isFolderOfDropped = (folder: string): boolean => dropped.some(({ path }) => path.startsWith(folder));
  const diskChanges: DiskChanges = {
    // A folder that was deleted is listed with its refusal, and is no new file.
    added: listNames(
      fresh.filter(({ path, refusal }) => !droppedPaths?.has(path) && !(refusal && isFolderOfDropped(path))),
    ),
    changed: listNames(fresh.filter(({ path }) => droppedPaths?.has(path))),
    gone: listNames(dropped.filter(({ path, inputId }) => !freshPaths?.has(path) && inputId in texts)),
    edited: listNames(edited),
  };
  return { fresh, dropped, edited, diskChanges };
}

const readText = (content: FileData): Promise<string> => new Blob([content]).text();

/** The ids of the inputs that were made on the page, and have since been saved as one of these files. */
async function findSavedInputs(
  { checked, texts, served }: State,
  files: readonly NewInput[],
): Promise<string[]> {
  const servedIds = new Set([...(served?.opened.values() ?? [])].map(({ inputId }) => inputId));
  const ids: string[] = [];
  for (const { id, path, content } of checked) {
    const file = files.find((candidate) => baseName(candidate.path) === path);
    if (
      file &&
      !servedIds.has(id) &&
      !isUnsaved(texts[id]) &&
      (await readText(file.content)) === (await readText(content))
    )
      ids.push(id);
  }
  return ids;
}

/** Opens new and changed files and closes deleted ones. A changed file keeps the choices made for it. */
async function applyDiskChanges(store: Store, served: Served): Promise<void> {
  const listed = await fetchList(store, served.secret);
  const attachmentFiles = await fetchAttachments(store, served.secret);
  const { fresh, dropped, edited } = compareWithDisk(store.state, served, listed);
  const downloaded: NewInput[] = [];
  for (const input of fresh) downloaded.push(await download(store, served.secret, input));
  const added = store.withNewIds(downloaded);
  const opened = new Map(served.opened);
  for (const { number } of dropped) opened.delete(number);
  fresh.forEach(({ number, path }, index) => opened.set(number, { path, inputId: added[index]?.id ?? '' }));

  // The served files come first, in the command's order, and all other inputs follow.
  const droppedIds = new Set([
    ...dropped.map(({ inputId }) => inputId),
    ...(await findSavedInputs(store.state, downloaded)),
  ]);
  const kept = new Map(
    [...store.state.checked, ...added].flatMap((input) =>
      droppedIds.has(input.id) ? [] : [[input.id, input]],
    ),
  );
  const inOrder = listed.flatMap(({ number, path, origin }) => {
    const input = kept.get((opened.get(number) ?? edited.find((file) => file.path === path))?.inputId ?? '');
    return input && kept.delete(input.id) ? { ...input, origin: { arrival: 0, ...origin } } : [];
  });
  const successors = new Map(
    dropped.flatMap(({ inputId, path }) => {
      const next = added.find((input) => input.path === path);
      return next ? [[documentId(inputId, 0), documentId(next.id, 0)] as const] : [];
    }),
  );
  const earlier = new Map(store.state.checked.map((input) => [documentId(input.id, 0), input]));
  const checked = updateDocuments(
    [...inOrder, ...kept.values()],
    [...successors].map(([before, after]) => ({
      id: after,
      choices: earlier.get(before)?.choices?.[before],
      editMemory: earlier.get(before)?.editMemory?.[before],
    })),
  );

  const listing = await store.inspect(checked);
  const routes = listFallbackRoutes(store, listing).map((route) =>
    mapRoute(route, (id) => successors.get(id) ?? id),
  );
  const page = await fetchPage(store, routes.length > 0 ? routes : [OVERVIEW]);
  // An edit that was typed meanwhile must not be closed with its file.
  if ([...droppedIds].some((id) => isUnsaved(store.state.texts[id]))) return applyDiskChanges(store, served);
  const texts = Object.fromEntries([
    ...Object.entries(store.state.texts).filter(([id]) => !droppedIds.has(id)),
    ...downloaded.map((input, index) => [added[index]?.id, toInputText(input)]),
  ]) as State['texts'];
  const next = { ...served, opened };
  const { diskChanges } = compareWithDisk({ ...store.state, texts }, next, listed);
  return replacePage(store, page, {
    checked,
    changes: { listing, texts, attachmentFiles, served: { ...next, diskChanges } },
  });
}

export function servedActions(store: Store) {
  return {
    /** Asks the command which files have changed on disk, and notes if it no longer answers. */
    checkDisk: async (): Promise<void> => {
      const { secret } = store.state.served ?? {};
      const listed = secret === undefined ? undefined : await fetchList(store, secret).catch(() => undefined);
      const { served } = store.state;
      const diskChanges = listed && served && compareWithDisk(store.state, served, listed).diskChanges;
      if (served) store.set({ served: { ...served, diskChanges, hasStopped: !listed } });
    },

    applyDiskChanges: () =>
      store.enqueue(() => store.state.served && applyDiskChanges(store, store.state.served)),
  };
}
