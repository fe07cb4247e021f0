import { getByteLength } from '../lib/bytes.ts';
import { LIMITS } from '../lib/limits.ts';
import { countBy, groupBy } from '../lib/lists.ts';
import { baseName, folderName, sortByPath } from '../lib/paths.ts';
import { formatList, plural } from '../lib/words.ts';
import type { AttachmentFile } from '../model/attachment-file.ts';
import type { OpenedBundle } from '../model/bundle.ts';
import type { Input, NewInput } from '../model/input.ts';
import { readProvenanceFromName } from '../model/provenance.ts';
import { isTestOutput, mayBeAttachment } from './attachments.ts';
import { limitError, InputError } from './input-error.ts';

// Decides, by their paths alone, which files of a drop, a folder or a zip are opened, and in what order.

/** A file that the user gave, directly or inside a folder or zip. A hidden or empty folder has a path that ends in a slash. */
export interface GivenFile {
  path: string;
  content: Blob;
  /** The path of the folder or zip that it was found in. */
  root?: string;
  refusal?: Input['refusal'];
  /** True if it was reached through a symbolic link, which could lead to any file. */
  isLinked?: boolean;
  /** Its documents, if it is an HTML file that Tallyglass wrote. */
  bundle?: OpenedBundle;
}

/** The reasons to skip a file, each with its words for the summary and its remark for the list of paths. */
export const PASS_OVER_REASONS = {
  hidden: { one: 'hidden folder or file', many: 'hidden folders or files', remark: 'hidden' },
  ignored: { one: 'ignored folder or file', many: 'ignored folders or files', remark: 'ignored' },
  empty: { one: 'empty folder', many: 'empty folders', remark: 'empty' },
  'not text': { one: 'file that is not text', many: 'files that are not text', remark: 'not text' },
  'no report': {
    one: 'text file without a report',
    many: 'text files without a report',
    remark: 'holds no report',
  },
  link: { one: 'symbolic link', many: 'symbolic links', remark: 'a symbolic link' },
  zip: {
    one: 'inner zip, which opens when it is given by itself',
    many: 'inner zips, which open when they are given by themselves',
    remark: 'a zip inside a folder or zip',
  },
  copy: {
    one: 'HTML file of the same reports',
    many: 'HTML files of the same reports',
    remark: 'an HTML file of the reports beside it',
  },
  attachment: { one: 'possible attachment', many: 'possible attachments', remark: 'a possible attachment' },
};

export interface PassedOverFile {
  path: string;
  why: keyof typeof PASS_OVER_REASONS;
}

export interface FilesToOpen {
  files: GivenFile[];
  passedOver: PassedOverFile[];
  /** All the files that a report may name as its attachments. */
  attachments?: AttachmentFile[];
}

/** True if the extension says JSON. Such a file is opened even if it is broken. */
export function isNamedAsJson(path: string): boolean {
  return /\.(?:jsonl?|ndjson|sarif)(?:\.gz)?$/i.test(path);
}

/** True for Playwright's copy of a file that a test attached. It is opened only if it is a report. */
export const isAttachedCopy = (path: string): boolean =>
  /[/\\]attachments[/\\][^/\\]*-[\da-f]{40}\.\w+$/.test(path);

/**
 * The first hidden folder on `path` below `root`, if any. macOS's `__MACOSX` and `._` files count as hidden, and so does
 * the `.last-run.json` that Playwright leaves in every folder of results.
 */
export function findHiddenPath(path: string, root: string): string | undefined {
  const match = /[/\\](?:(?:\.[^/\\]+|__MACOSX)(?=[/\\])|\._[^/\\]*$|\.last-run\.json$)/.exec(
    path.slice(root.length),
  );
  return match ? path.slice(0, root.length + match.index + match[0].length) : undefined;
}

/** Gives the first folder on `path` below `root`, or the file itself, that the user wants left out. */
export type FindIgnored = (path: string, root?: string) => string | undefined;

export const listFoldersAbove = (path: string): string[] =>
  [...path.matchAll(/[/\\]/g)].map(({ index }) => path.slice(0, index + 1));

export function joinLists(lists: readonly FilesToOpen[]): FilesToOpen {
  return {
    files: lists.flatMap(({ files }) => files),
    passedOver: lists.flatMap(({ passedOver }) => passedOver),
    attachments: lists.flatMap(({ attachments = [] }) => attachments),
  };
}

/** Turns an `InputError` into a list of one unreadable file. Any other error is thrown again. */
export function toUnreadableList(path: string, error: unknown): FilesToOpen {
  if (!(error instanceof InputError)) throw error;
  const refusal = { rule: error.rule, message: error.message };
  return { files: [{ path, content: new Blob([]), refusal }], passedOver: [] };
}

/** True for an HTML file made from the reports beside it: each of its documents matches one by name and size. */
function isHtmlCopy({ bundle, root }: GivenFile, files: readonly GivenFile[]): boolean {
  if (!bundle || root === undefined) return false;
  const beside = groupBy(
    files.filter((file) => file.root === root),
    ({ path }) => baseName(path),
  );
  return bundle.inputs.every(({ path, content, provenance }) => {
    const name = path.replace(/ #\d+$/, '');
    const mayDiffer = name !== path || Boolean(provenance?.removed?.length);
    return beside
      .get(baseName(name))
      ?.some(
        (file) => file.path.endsWith(name) && (mayDiffer || file.content.size === getByteLength(content)),
      );
  });
}

type LookInto = (files: GivenFile[], isLastResort: boolean) => Promise<FilesToOpen>;

/**
 * Accepts files that are named as JSON, and passes the others to `lookInto`. A folder's gzip files go there too, so
 * that their unpacked sizes count toward the folder's limit.
 */
async function chooseFiles(
  files: readonly GivenFile[],
  isLastResort: boolean,
  lookInto: LookInto,
): Promise<FilesToOpen> {
  const byName = groupBy(
    files,
    ({ path, root, refusal }) =>
      refusal !== undefined ||
      (isNamedAsJson(path) && (root === undefined || !(/\.gz$/i.test(path) || isAttachedCopy(path)))),
  );
  const named = { files: byName.get(true) ?? [], passedOver: [] };
  const others = byName.get(false);
  return others ? joinLists([named, await lookInto(others, isLastResort)]) : named;
}

async function listFolder(
  root: string,
  files: readonly GivenFile[],
  lookInto: LookInto,
): Promise<FilesToOpen> {
  const byHiddenPath = groupBy(files, ({ path }) => findHiddenPath(path, root));
  const shown = byHiddenPath.get(undefined) ?? [];
  const hidden = [...byHiddenPath.keys()].flatMap((path): PassedOverFile[] =>
    path === undefined ? [] : [{ path, why: 'hidden' }],
  );
  if (shown.length > LIMITS.files) return toUnreadableList(root, limitError('files', 'The folder'));
  let list = await chooseFiles(shown, false, lookInto);
  if (list.files.length === 0 && list.passedOver.some(({ why }) => why === 'zip'))
    list = await lookInto(shown, true);
  return joinLists([list, { files: [], passedOver: hidden }]);
}

function withoutIgnored({ files, passedOver }: FilesToOpen, findIgnored: FindIgnored): FilesToOpen {
  const byIgnored = groupBy(files, ({ path, root }) => findIgnored(path, root));
  const ignored = [...byIgnored.keys()].flatMap((path): PassedOverFile[] =>
    path === undefined ? [] : [{ path, why: 'ignored' }],
  );
  return { files: byIgnored.get(undefined) ?? [], passedOver: [...passedOver, ...ignored] };
}

/** A zip other than a trace may hold reports, so the user is told that it stayed closed. */
const isKeptAsAttachment = (file: AttachmentFile): boolean =>
  isTestOutput(file) && mayBeAttachment(file) && !/(?<!trace)\.zip$/i.test(file.path);

/** Chooses the files to open from one drop or one command, in the natural order of their paths. */
export async function listFiles(
  given: readonly GivenFile[],
  lookInto: LookInto,
  findIgnored: FindIgnored = () => undefined,
): Promise<Required<FilesToOpen>> {
  const wanted = withoutIgnored({ files: [...given], passedOver: [] }, findIgnored);
  const lists: FilesToOpen[] = [];
  for (const [root, files] of groupBy(wanted.files, (file) => file.root))
    lists.push(
      await (root === undefined
        ? chooseFiles(files, given.length === 1, lookInto)
        : listFolder(root, files, lookInto)),
    );
  // What a zip holds is known only now, and so is which of its entries are ignored or are empty folders.
  const all = withoutIgnored(joinLists(lists), findIgnored);
  const attachments = [
    ...wanted.files.filter(({ isLinked, refusal }) => !isLinked && !refusal),
    ...lists.flatMap((list) => list.attachments ?? []).filter(({ path, root }) => !findIgnored(path, root)),
  ];
  const testOutput = new Set(attachments.filter(isKeptAsAttachment).map(({ path }) => path));
  const skipped = all.passedOver.map(({ path, why }): PassedOverFile => {
    const ignored = why !== 'ignored' && findIgnored(path, given[0]?.root ?? given[0]?.path);
    if (ignored) return { path: ignored, why: 'ignored' };
    if (why === 'hidden') return { path, why };
    return { path, why: testOutput.has(path) ? 'attachment' : path.endsWith('/') ? 'empty' : why };
  });
  const byCopy = groupBy(all.files, (file) => isHtmlCopy(file, all.files));
  const copies = (byCopy.get(true) ?? []).map(({ path }): PassedOverFile => ({ path, why: 'copy' }));
  return {
    files: sortByPath(byCopy.get(false) ?? []),
    passedOver: sortByPath([...wanted.passedOver, ...skipped, ...copies]),
    attachments,
  };
}

/** False if all that would open is JSON that tests attached. */
export const hasReports = (files: readonly GivenFile[]): boolean =>
  files.some(({ path }) => !isAttachedCopy(path));

/** Lists the inputs of each file. An HTML file's documents get paths under its path, as a zip's entries do. */
export function listInputs({ files, passedOver: all }: FilesToOpen): NewInput[][] {
  // A file or a folder without a report may be a missing run if its path has a number, so the history is told about it.
  const listTraces = ({ path, why }: PassedOverFile): string[] => {
    if (why !== 'hidden' && why !== 'ignored') return why === 'copy' ? [] : [path];
    const folder = folderName(path.replace(/\/$/, ''));
    return usedFolders.has(folder) ? [] : [folder];
  };
  const usedFolders = new Set(files.flatMap(({ path }) => listFoldersAbove(path)));
  const passedOver = all.flatMap(listTraces).filter((path) => /\d/.test(path));
  return files.map(
    ({ path, root, content, refusal, bundle }) =>
      bundle?.inputs.map((input) => ({
        ...input,
        path: `${path}/${input.path}`,
        origin: { root: input.linkData?.placement ? path : root, passedOver },
      })) ?? [
        { path, content, refusal, provenance: readProvenanceFromName(path), origin: { root, passedOver } },
      ],
  );
}

export function describePassedOver(passedOver: readonly PassedOverFile[]): string {
  const counts = countBy(passedOver, ({ why }) => why);
  const parts = Object.entries(PASS_OVER_REASONS).flatMap(([why, { one, many }]) =>
    counts.has(why) ? plural(counts.get(why) ?? 0, one, many) : [],
  );
  // Attachments are the last reason. No report was read from them, but a failure may show them.
  const kept = counts.has('attachment') ? [`Kept ${parts.pop()}.`] : [];
  return [...(parts.length > 0 ? [`Passed over ${formatList(parts)}.`] : []), ...kept].join(' ');
}
