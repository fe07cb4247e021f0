import { type GivenFile, listFiles } from '../../intake/file-list.ts';
import type { AttachmentFile, AttachmentPath, RemoteFile, StoredFile } from '../../model/attachment-file.ts';
import type { Store } from './store.ts';

// The files that the open reports may name as attachments. The page keeps only handles to them, and reads on demand.

export type KeptFile = AttachmentFile | RemoteFile;

/** What the worker needs in order to match the files. Sending the files themselves would be slow. */
export const toPaths = (files: readonly KeptFile[]): AttachmentPath[] =>
  files.map(({ path, root, arrival, addedTo, carriedAs }) => ({ path, root, arrival, addedTo, carriedAs }));

export const fetchStoredFile = async (
  { host }: Store,
  file: KeptFile | undefined,
): Promise<StoredFile | undefined> =>
  file && 'url' in file ? { content: await host.download(file.url), isEncoded: file.isEncoded } : file;

/** Ties files to the drop that brought an input. They replace that drop's earlier files of the same paths. */
export function keepFiles(store: Store, files: readonly KeptFile[], inputId: string | undefined): void {
  const { checked, attachmentFiles } = store.state;
  const { arrival } = checked.find(({ id }) => id === inputId)?.origin ?? {};
  const getKey = ({ path, addedTo = '' }: KeptFile): string => `${addedTo}\0${path}`;
  const keys = new Set(files.map(getKey));
  const earlier = attachmentFiles.filter((file) => file.arrival !== arrival || !keys.has(getKey(file)));
  store.set({ attachmentFiles: [...earlier, ...files.map((file) => ({ ...file, arrival }))] });
}

/** Adds files to the reports on the page, if those name any of them. Returns false if they name none. */
export async function attachToPage(store: Store, files: readonly KeptFile[]): Promise<boolean> {
  const { page, checked } = store.state;
  const added = files.map((file) => ({ ...file, addedTo: page?.document?.id }));
  if (!page || !(await store.worker.ask('suppliesAttachments', page.route, toPaths(added)))) return false;
  keepFiles(store, added, page.document?.inputId ?? checked.at(-1)?.id);
  store.set({ alert: undefined });
  return true;
}

export function attachingActions(store: Store) {
  return {
    fetchStoredFile: (file: KeptFile | undefined) => fetchStoredFile(store, file),
    saveFile: (name: string, content: Blob) => store.host.saveFile(name, content),

    /** Takes the attachments from a folder, and opens none of its reports. */
    addAttachments: (given: readonly GivenFile[]) =>
      store.enqueue(async () => {
        const { attachments } = await listFiles(given, async () => ({ files: [], passedOver: [] }));
        if (!(await attachToPage(store, attachments)))
          throw new Error('None of this report’s attachments is in that folder.');
      }),
  };
}
