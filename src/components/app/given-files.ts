import { type GivenFile, findHiddenPath } from '../../intake/file-list.ts';
import { LIMITS } from '../../lib/limits.ts';

export function toGivenFile(file: File): GivenFile {
  const path = file.webkitRelativePath || file.name;
  return { path, content: file, root: file.webkitRelativePath ? path.split('/')[0] : undefined };
}

const isFolder = (entry: FileSystemEntry): entry is FileSystemDirectoryEntry => entry.isDirectory;

/** `readEntries` returns only a batch at a time. */
async function readAllEntries(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}

/** Lists a dropped folder's files. It enters no hidden folder, and stops just past the limit on files. */
async function listFilesInFolder(top: FileSystemDirectoryEntry): Promise<GivenFile[]> {
  const root = top.name;
  const files: GivenFile[] = [];
  let count = 0;
  const visit = async (entry: FileSystemEntry, path: string): Promise<void> => {
    const slashed = isFolder(entry) ? `${path}/` : path;
    try {
      const isHidden = findHiddenPath(slashed, root);
      const children = isFolder(entry) && !isHidden ? await readAllEntries(entry) : undefined;
      if (isHidden || children?.length === 0) files.push({ path: slashed, root, content: new Blob([]) });
      else if (children) await Promise.all(children.map((child) => visit(child, slashed + child.name)));
      else if (count++ <= LIMITS.files) {
        const content = await new Promise<File>((resolve, reject) =>
          (entry as FileSystemFileEntry).file(resolve, reject),
        );
        files.push({ path, root, content });
      }
    } catch {
      // It may contain a report, so it is listed as unreadable instead of being left out.
      const message = `This ${isFolder(entry) ? 'folder' : 'file'} could not be read. Check that it is still there and that you may read it.`;
      files.push({ path, root, content: new Blob([]), refusal: { rule: 'json/syntax', message } });
    }
  };
  await visit(top, root);
  return files;
}

/** Lists the dropped files and folders. Call it during the drop event, after which the browser clears the data. */
export async function listDroppedFiles({ items }: DataTransfer): Promise<GivenFile[]> {
  const lists = [...items].map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry && isFolder(entry)) return listFilesInFolder(entry);
    return file ? [toGivenFile(file)] : [];
  });
  return (await Promise.all(lists)).flat();
}

/** Shows the folder picker. Its input is removed afterwards, since scripts expect the page to have one file input. */
export function pickFolder(onPick: (files: GivenFile[]) => unknown): void {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    webkitdirectory: true,
    hidden: true,
  });
  for (const type of ['change', 'cancel']) input.addEventListener(type, () => input.remove());
  input.addEventListener('change', () => onPick([...(input.files ?? [])].map(toGivenFile)));
  document.body.append(input);
  input.click();
}
