import { isList, isObject } from '../lib/json.ts';
import { LIMITS } from '../lib/limits.ts';
import { sharedFolder } from '../lib/paths.ts';
import { openBundle } from '../model/bundle.ts';
import { Allowance } from './allowance.ts';
import { sortOfFile } from './bytes.ts';
import { documentText, type ParsedDocument, readInput } from './documents.ts';
import {
  type FilesToOpen,
  type GivenFile,
  isNamedAsJson,
  joinLists,
  type PassedOverFile,
  refusedList,
  splitByHidden,
} from './file-list.ts';
import { DAMAGED_GZIP } from './gunzip.ts';
import { isHtmlFile, readHtmlFile } from './html-file.ts';
import { hasReportKeys, type Recogniser } from './log-text.ts';
import { overLimit } from './refusal.ts';
import { readZip, type ZipEntry } from './zip.ts';

interface Search {
  recogniser: Recogniser;
  allowance: Allowance;
}

const opened = (file: GivenFile): FilesToOpen => ({ files: [file], passedOver: [] });
const passOver = (path: string, why: PassedOverFile['why']): FilesToOpen => ({
  files: [],
  passedOver: [{ path, why }],
});

/**
 * Whether a file with this document should open. A cut-off or oversized report does, so that it is not hidden, and
 * so does a file that is all JSON.
 */
function mayBeReport(document: ParsedDocument, recogniser: Recogniser): boolean {
  if (document.isReadable) {
    const { value, isWholeInput } = document;
    return [value].flat().some(recogniser.match) || (isWholeInput && (isObject(value) || isList(value)));
  }
  const { broken, rule, message } = document;
  return broken
    ? hasReportKeys(documentText({ ...broken, isWholeInput: false }), recogniser)
    : rule === 'json/limit' || message === DAMAGED_GZIP;
}

async function lookIntoHtml(file: GivenFile, { recogniser, allowance }: Search): Promise<FilesToOpen> {
  const bundle = openBundle(await readHtmlFile(file.content, allowance));
  for (const { content } of bundle.inputs)
    allowance.spend('documents', (await readInput(content, recogniser, allowance)).documents.length);
  return opened({ ...file, bundle });
}

/** Opens or passes over one file of a folder or zip. */
async function lookIntoFound(file: GivenFile, search: Search): Promise<FilesToOpen> {
  const { recogniser, allowance } = search;
  const { path, content } = file;
  if (!isNamedAsJson(path)) {
    const sort = await sortOfFile(content);
    if (sort !== 'text') return passOver(path, sort === 'zip' ? sort : 'not text');
    if (await isHtmlFile(content)) return lookIntoHtml(file, search);
  }
  const { documents, stored } = await readInput(content, recogniser, allowance);
  // A file that cannot be read may hold a report, so it opens as an unreadable one.
  const isOpened =
    isNamedAsJson(path) || !stored || documents.some((document) => mayBeReport(document, recogniser));
  allowance.spend('documents', isOpened ? documents.length : 0);
  if (isOpened) return opened(file);
  return passOver(path, documents[0]?.source ? 'no report' : 'not text');
}

/** The folder that all of a zip's files are in. It is what was zipped, so it opens even if it is hidden. */
function zippedFolder(entries: readonly ZipEntry[]): string {
  const paths = entries.map(({ path }) => path).filter((path) => !path.includes('/__MACOSX/'));
  return sharedFolder(paths).slice(0, -1);
}

/** @param depth how many zips this one is inside of */
async function lookIntoZip(
  { path: root, content }: GivenFile,
  search: Search,
  depth = 0,
): Promise<FilesToOpen> {
  if (depth > LIMITS.innerZips) throw overLimit('innerZips', 'The zip');
  const { allowance } = search;
  const entries = (await readZip(content, allowance)).map((entry) => ({
    ...entry,
    path: `${root}/${entry.path}`,
  }));
  const [shown, hidden] = splitByHidden(entries, zippedFolder(entries) || root);
  allowance.spend('files', shown.length);

  // A damaged file is refused by itself, but one that passes a limit takes the whole zip with it.
  const refuseOne = (path: string) => (error: unknown) => {
    allowance.spend('documents', 1);
    return refusedList(path, error);
  };
  const lists: FilesToOpen[] = [{ files: [], passedOver: hidden }];
  const innerZips = new Map<number, GivenFile>();
  for (const entry of shown) {
    const { path } = entry;
    const file = { path, root, content: await entry.read() };
    const list = entry.isLink
      ? passOver(path, 'link')
      : await lookIntoFound(file, search).catch(refuseOne(path));
    if (list.passedOver[0]?.why === 'zip') innerZips.set(lists.length, file);
    lists.push(list);
  }
  // Beside reports, an inner zip is most often a copy of them or a test's trace.
  if (lists.every(({ files }) => files.length === 0))
    for (const [index, file] of innerZips)
      lists[index] = await lookIntoZip(file, search, depth + 1).catch(refuseOne(file.path));
  return joinLists(lists);
}

async function lookIntoGiven(
  file: GivenFile,
  isAlone: boolean,
  recogniser: Recogniser,
): Promise<FilesToOpen> {
  const sort = await sortOfFile(file.content);
  if (sort === 'zip') return lookIntoZip(file, { recogniser, allowance: new Allowance('The zip') });
  if (sort === 'text' && (await isHtmlFile(file.content)))
    return lookIntoHtml(file, { recogniser, allowance: new Allowance('The HTML file') });
  return sort === 'text' || isAlone ? opened(file) : passOver(file.path, 'not text');
}

/**
 * Unpacks zips and HTML files, and passes over what holds no report.
 * @param files files that were given by themselves, or some of one folder's
 * @param isAlone whether there is nothing else to open. A folder's zips are then opened, and so is a file of any
 * sort that was given by itself, so that it gets its own message.
 */
export async function lookInto(
  files: readonly GivenFile[],
  isAlone: boolean,
  recogniser: Recogniser,
): Promise<FilesToOpen> {
  let folderAllowance = new Allowance('The folder');
  // Only what opens is counted, so that one huge archive does not cost a folder its reports.
  const lookIntoFolderFile = async (file: GivenFile): Promise<FilesToOpen> => {
    const search = { recogniser, allowance: folderAllowance.copy() };
    const isZipToOpen = isAlone && (await sortOfFile(file.content)) === 'zip';
    const list = await (isZipToOpen ? lookIntoZip(file, search) : lookIntoFound(file, search));
    if (list.files.length > 0) folderAllowance = search.allowance;
    return list;
  };
  const lists: FilesToOpen[] = [];
  for (const file of files) {
    const list =
      file.root === undefined ? lookIntoGiven(file, isAlone, recogniser) : lookIntoFolderFile(file);
    lists.push(await list.catch((error: unknown) => refusedList(file.path, error)));
  }
  return joinLists(lists);
}
