import { asList, isList, isObject } from '../lib/json.ts';
import { LIMITS } from '../lib/limits.ts';
import { groupBy } from '../lib/lists.ts';
import type { StoredFile } from '../model/attachment-file.ts';
import { openBundle } from '../model/bundle.ts';
import { Quota } from './quota.ts';
import { detectFileType, readFileHead } from './bytes.ts';
import { getDocumentText, type ParsedDocument, readInput } from './documents.ts';
import {
  type FilesToOpen,
  type GivenFile,
  findHiddenPath,
  isAttachedCopy,
  isNamedAsJson,
  joinLists,
  type PassedOverFile,
  toUnreadableList,
} from './file-list.ts';
import { DAMAGED_GZIP } from './gunzip.ts';
import { isHtmlFile, readHtmlFile } from './html-file.ts';
import { hasReportKeys, type Recogniser } from './log-text.ts';
import { upgradeBundle } from './old-links.ts';
import { mayHoldXml } from './other-syntax.ts';
import { InputError, limitError } from './input-error.ts';
import { readZip, type ZipEntry } from './zip.ts';

// Reads files, zips and HTML files to decide which of them hold reports. `file-list.ts` decides what it can by name.

interface Context {
  recogniser: Recogniser;
  quota: Quota;
}

const opened = (file: GivenFile): FilesToOpen => ({ files: [file], passedOver: [] });
const passOver = (path: string, why: PassedOverFile['why']): FilesToOpen => ({
  files: [],
  passedOver: [{ path, why }],
});

/** A test's trace is a zip of JSON files, none of which is a report. */
const isTrace = ({ path }: GivenFile): boolean => /(^|[/\\])trace\.zip$/.test(path);

const isUnreadReport = (document: ParsedDocument, recogniser: Recogniser): boolean =>
  Boolean(
    document.isReadable
      ? recogniser.describeUnreadJson(document.value)
      : document.broken?.piece.isUnreadReport,
  );

/** True for a report, even a cut-off or oversized one, and for an object or list that is the whole file. */
function mayBeReport(document: ParsedDocument, path: string, recogniser: Recogniser): boolean {
  if (document.isReadable) {
    const { value, isWholeInput } = document;
    const isReport = [value, ...asList(value)].some(recogniser.match) || isUnreadReport(document, recogniser);
    return isReport || (isWholeInput && !isAttachedCopy(path) && (isObject(value) || isList(value)));
  }
  const { broken, rule, message } = document;
  if (isUnreadReport(document, recogniser)) return true;
  if (broken?.piece.is) return broken.piece.is === 'report';
  // A runner that crashes leaves an empty file.
  if (/\.(xml|trx)(\.gz)?$/i.test(path)) return true;
  return broken
    ? hasReportKeys(getDocumentText({ ...broken, isWholeInput: false }), recogniser)
    : rule === 'json/limit' || message === DAMAGED_GZIP;
}

async function lookIntoHtml(file: GivenFile, { recogniser, quota }: Context): Promise<FilesToOpen> {
  const carried = await readHtmlFile(file.content, quota);
  const bundle = openBundle(await upgradeBundle(carried, recogniser));
  for (const { content } of bundle.inputs)
    quota.spend('documents', (await readInput(content, recogniser, quota)).documents.length);
  const attachments = carried.encodedAttachments.map((content, carriedAs) => ({
    path: `${file.path}/`,
    carriedAs,
    content,
    isEncoded: true,
  }));
  return { ...opened({ ...file, bundle }), attachments };
}

/** True if the first bytes show a report in XML. Such a file opens, whole or not, so it need not be parsed to decide that. */
async function startsAsXmlReport({ content }: GivenFile, recogniser: Recogniser): Promise<boolean> {
  const head = (await readFileHead(content)).replace(/^\xef\xbb\xbf/, '');
  return mayHoldXml(head) && (await import('./xml/split.ts')).startsWithReport(head, recogniser);
}

/** Opens a file of a folder or zip if it may hold a report, and skips it otherwise. */
async function openIfReport(file: GivenFile, context: Context): Promise<FilesToOpen> {
  const { recogniser, quota } = context;
  const { path, content } = file;
  if (!isNamedAsJson(path)) {
    const type = await detectFileType(content);
    if (type !== 'text') return passOver(path, type === 'zip' ? type : 'not text');
    if (await isHtmlFile(content)) return lookIntoHtml(file, context);
  }
  const { documents, stored } = await readInput(content, recogniser, quota);
  // A file that cannot be read may hold a report, so it opens as an unreadable one.
  const isOpened =
    (isNamedAsJson(path) && !isAttachedCopy(path)) ||
    !stored ||
    documents.some((document) => mayBeReport(document, path, recogniser));
  quota.spend('documents', isOpened ? documents.length : 0);
  if (isOpened) return opened(file);
  return passOver(path, documents[0]?.source ? 'no report' : 'not text');
}

/** Hidden folders that never hold a user's reports, and the files that macOS and Playwright add. */
const NEVER_OPENED = /[/\\](?:\.git|__MACOSX|\._[^/\\]*|\.last-run\.json)$/;

interface ZipContext extends Context {
  /** The path of the zip. */
  root: string;
  /** The outermost zip, and the entries that lead from there to this zip. */
  stored: Required<Pick<StoredFile, 'content' | 'entries'>>;
}

/** The names of the entries that are read in a zip that stays closed. */
const SEARCHED_NAME = /\.(xml|tap|jsonl?|ndjson|zip)$/i;

/** Finds the reports in a format that is not read, in a zip that stays closed. No report beside it can be their copy. */
async function findUnreadReports(zip: GivenFile, context: Context, depth = 0): Promise<GivenFile[]> {
  const { recogniser, quota } = context;
  const found: GivenFile[] = [];
  for (const entry of await readZip(zip.content, quota)) {
    const path = `${zip.path}/${entry.path}`;
    if (entry.isLink || !SEARCHED_NAME.test(path) || findHiddenPath(path, zip.path)) continue;
    quota.spend('files', 1);
    const file = { path, root: zip.root, content: await entry.read() };
    if (/\.zip$/i.test(path)) {
      if (depth < LIMITS.innerZips) found.push(...(await findUnreadReports(file, context, depth + 1)));
      continue;
    }
    const { documents } = await readInput(file.content, recogniser, quota);
    if (documents.some((document) => isUnreadReport(document, recogniser))) found.push(file);
  }
  return found;
}

/** Passes over an inner zip, but for its reports in a format that is not read. A zip that cannot be read has none. */
async function passOverZip(zip: GivenFile, context: Context): Promise<FilesToOpen> {
  const files = await findUnreadReports(zip, context).catch((error: unknown) => {
    if (error instanceof InputError) return [];
    throw error;
  });
  return { ...passOver(zip.path, 'zip'), files };
}

/** Opens one folder of a zip. Inner zips, and then hidden folders, open only if nothing else does. */
async function lookIntoEntries(
  entries: readonly ZipEntry[],
  folder: string,
  context: ZipContext,
): Promise<FilesToOpen> {
  const { quota, root, stored } = context;
  const locate = (path: string) => ({ ...stored, entries: [...stored.entries, path.slice(root.length + 1)] });
  const byHidden = groupBy(entries, ({ path }) => findHiddenPath(path, folder));
  const shown = byHidden.get(undefined) ?? [];
  quota.spend('files', shown.length);

  // A damaged entry fails alone. If a limit was exceeded, `spend` throws again, and the whole zip fails.
  const refuseOne = (path: string) => (error: unknown) => {
    quota.spend('documents', 1);
    return toUnreadableList(path, error);
  };
  const lists: FilesToOpen[] = [];
  const innerZips = new Map<number, GivenFile>();
  for (const entry of shown) {
    const { path } = entry;
    const file = { path, root, content: await entry.read() };
    const list = entry.isLink
      ? passOver(path, 'link')
      : await openIfReport(file, context).catch(refuseOne(path));
    if (list.passedOver[0]?.why === 'zip') innerZips.set(lists.length, file);
    lists.push(list);
  }
  const attachments = shown.flatMap(({ path, isLink }) => (isLink ? [] : { path, root, ...locate(path) }));
  const opensNothing = (): boolean => lists.every(({ files }) => files.length === 0);
  // Beside reports, an inner zip is most often a copy of them or a test's trace.
  const opensInnerZips = opensNothing();
  const searchContext = { ...context, quota: quota.copy() };
  for (const [index, file] of innerZips)
    lists[index] =
      opensInnerZips && !isTrace(file)
        ? await lookIntoZip(file, context, locate(file.path)).catch(refuseOne(file.path))
        : await passOverZip(file, searchContext);
  const opensHidden = opensNothing();
  for (const [path, inside] of byHidden) {
    if (path === undefined) continue;
    const isOpened = opensHidden && !NEVER_OPENED.test(path);
    lists.push(isOpened ? await lookIntoEntries(inside, path, context) : passOver(path, 'hidden'));
  }
  return joinLists([...lists, { files: [], passedOver: [], attachments }]);
}

async function lookIntoZip(
  { path: root, content }: GivenFile,
  context: Context,
  stored: ZipContext['stored'] = { content, entries: [] },
): Promise<FilesToOpen> {
  if (stored.entries.length > LIMITS.innerZips) throw limitError('innerZips', 'The zip');
  const listed = await readZip(content, context.quota);
  const entries = listed.map((entry) => ({ ...entry, path: `${root}/${entry.path}` }));
  return lookIntoEntries(entries, root, { ...context, root, stored });
}

/** Opens a file that was given by itself, whether or not it holds a report. */
async function openLooseFile(
  file: GivenFile,
  isLastResort: boolean,
  recogniser: Recogniser,
): Promise<FilesToOpen> {
  const type = await detectFileType(file.content);
  if (type === 'zip') return lookIntoZip(file, { recogniser, quota: new Quota('The zip') });
  if (type === 'text' && (await isHtmlFile(file.content)))
    return lookIntoHtml(file, { recogniser, quota: new Quota('The HTML file') });
  return type === 'text' || isLastResort ? opened(file) : passOver(file.path, 'not text');
}

/**
 * Unpacks zips and HTML files, and skips files that hold no report.
 * @param files files that were given directly, or files of one folder
 * @param isLastResort true if nothing else can be opened. A folder's zips are then opened too, and so is a binary
 * file, so that the user gets its error message.
 */
export async function lookInto(
  files: readonly GivenFile[],
  isLastResort: boolean,
  recogniser: Recogniser,
): Promise<FilesToOpen> {
  let folderQuota = new Quota('The folder');
  // Only opened files count toward the limit, so one huge archive does not keep the folder's reports from opening.
  const openWithinFolderLimit = async (file: GivenFile): Promise<FilesToOpen> => {
    if (await startsAsXmlReport(file, recogniser)) return opened(file);
    const context = { recogniser, quota: folderQuota.copy() };
    const isZipToOpen = isLastResort && !isTrace(file) && (await detectFileType(file.content)) === 'zip';
    const list = await (isZipToOpen ? lookIntoZip(file, context) : openIfReport(file, context));
    if (list.files.length > 0) folderQuota = context.quota;
    return !isZipToOpen && list.passedOver[0]?.why === 'zip' ? passOverZip(file, context) : list;
  };
  const lists: FilesToOpen[] = [];
  for (const file of files) {
    const list =
      file.root === undefined ? openLooseFile(file, isLastResort, recogniser) : openWithinFolderLimit(file);
    lists.push(await list.catch((error: unknown) => toUnreadableList(file.path, error)));
  }
  // Reports that are not read must not keep the rest of a folder of zips closed.
  const opening = lists.filter((list) => list.files.length > 0);
  const areAllInZips = opening.length > 0 && opening.every(({ passedOver }) => passedOver[0]?.why === 'zip');
  return areAllInZips && !isLastResort && files[0]?.root !== undefined
    ? lookInto(files, true, recogniser)
    : joinLists(lists);
}
