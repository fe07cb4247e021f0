import { isList, isObject } from '../lib/json.ts';
import { LIMITS } from '../lib/limits.ts';
import { groupBy } from '../lib/lists.ts';
import { openBundle } from '../model/bundle.ts';
import { Allowance } from './allowance.ts';
import { sortOfFile } from './bytes.ts';
import { documentText, type ParsedDocument, readInput } from './documents.ts';
import {
  type FilesToOpen,
  type GivenFile,
  hiddenPart,
  isNamedAsJson,
  joinLists,
  type PassedOverFile,
  refusedList,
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
function mayBeReport(document: ParsedDocument, path: string, recogniser: Recogniser): boolean {
  if (document.isReadable) {
    const { value, isWholeInput } = document;
    return [value].flat().some(recogniser.match) || (isWholeInput && (isObject(value) || isList(value)));
  }
  const { broken, rule, message } = document;
  if (broken?.piece.is) return broken.piece.is === 'report';
  // A runner that crashes leaves an empty file.
  if (/\.xml(\.gz)?$/i.test(path)) return true;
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
async function openIfReport(file: GivenFile, search: Search): Promise<FilesToOpen> {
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
    isNamedAsJson(path) || !stored || documents.some((document) => mayBeReport(document, path, recogniser));
  allowance.spend('documents', isOpened ? documents.length : 0);
  if (isOpened) return opened(file);
  return passOver(path, documents[0]?.source ? 'no report' : 'not text');
}

/** Hidden folders that never hold a user's reports, and the files that macOS adds. */
const NEVER_OPENED = /[/\\](?:\.git|__MACOSX|\._[^/\\]*)$/;

interface ZipSearch extends Search {
  /** The path of the zip, and how many zips it is inside of. */
  root: string;
  depth: number;
}

/** Opens what lies in one folder of a zip. Inner zips, and then hidden folders, open only if nothing else does. */
async function lookIntoEntries(
  entries: readonly ZipEntry[],
  folder: string,
  search: ZipSearch,
): Promise<FilesToOpen> {
  const { allowance, root, depth } = search;
  const byHidden = groupBy(entries, ({ path }) => hiddenPart(path, folder));
  const shown = byHidden.get(undefined) ?? [];
  allowance.spend('files', shown.length);

  // A damaged file is refused by itself, but one that passes a limit takes the whole zip with it.
  const refuseOne = (path: string) => (error: unknown) => {
    allowance.spend('documents', 1);
    return refusedList(path, error);
  };
  const lists: FilesToOpen[] = [];
  const innerZips = new Map<number, GivenFile>();
  for (const entry of shown) {
    const { path } = entry;
    const file = { path, root, content: await entry.read() };
    const list = entry.isLink
      ? passOver(path, 'link')
      : await openIfReport(file, search).catch(refuseOne(path));
    if (list.passedOver[0]?.why === 'zip') innerZips.set(lists.length, file);
    lists.push(list);
  }
  const opensNothing = (): boolean => lists.every(({ files }) => files.length === 0);
  // Beside reports, an inner zip is most often a copy of them or a test's trace.
  if (opensNothing())
    for (const [index, file] of innerZips)
      lists[index] = await lookIntoZip(file, search, depth + 1).catch(refuseOne(file.path));
  const opensHidden = opensNothing();
  for (const [path, inside] of byHidden) {
    if (path === undefined) continue;
    const isOpened = opensHidden && !NEVER_OPENED.test(path);
    lists.push(isOpened ? await lookIntoEntries(inside, path, search) : passOver(path, 'hidden'));
  }
  return joinLists(lists);
}

async function lookIntoZip(
  { path: root, content }: GivenFile,
  search: Search,
  depth = 0,
): Promise<FilesToOpen> {
  if (depth > LIMITS.innerZips) throw overLimit('innerZips', 'The zip');
  const entries = (await readZip(content, search.allowance)).map((entry) => ({
    ...entry,
    path: `${root}/${entry.path}`,
  }));
  return lookIntoEntries(entries, root, { ...search, root, depth });
}

/** Opens a file that was given by itself, whether or not it holds a report. */
async function openLooseFile(
  file: GivenFile,
  isLastResort: boolean,
  recogniser: Recogniser,
): Promise<FilesToOpen> {
  const sort = await sortOfFile(file.content);
  if (sort === 'zip') return lookIntoZip(file, { recogniser, allowance: new Allowance('The zip') });
  if (sort === 'text' && (await isHtmlFile(file.content)))
    return lookIntoHtml(file, { recogniser, allowance: new Allowance('The HTML file') });
  return sort === 'text' || isLastResort ? opened(file) : passOver(file.path, 'not text');
}

/**
 * Unpacks zips and HTML files, and passes over what holds no report.
 * @param files files that were given by themselves, or some of one folder's
 * @param isLastResort whether nothing else opens, so that what would be passed over is tried: a folder's zips, or a
 * file that is not text, which then gets its own message
 */
export async function lookInto(
  files: readonly GivenFile[],
  isLastResort: boolean,
  recogniser: Recogniser,
): Promise<FilesToOpen> {
  let folderAllowance = new Allowance('The folder');
  // Only what opens is counted, so that one huge archive does not cost a folder its reports.
  const openWithinFolderLimit = async (file: GivenFile): Promise<FilesToOpen> => {
    const search = { recogniser, allowance: folderAllowance.copy() };
    const isZipToOpen = isLastResort && (await sortOfFile(file.content)) === 'zip';
    const list = await (isZipToOpen ? lookIntoZip(file, search) : openIfReport(file, search));
    if (list.files.length > 0) folderAllowance = search.allowance;
    return list;
  };
  const lists: FilesToOpen[] = [];
  for (const file of files) {
    const list =
      file.root === undefined ? openLooseFile(file, isLastResort, recogniser) : openWithinFolderLimit(file);
    lists.push(await list.catch((error: unknown) => refusedList(file.path, error)));
  }
  return joinLists(lists);
}
