import { decodeBase64, findFileType, mayBeAttachment, OUTPUT_FOLDER } from '../intake/attachments.ts';
import { groupBy } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';
import { folderName } from '../lib/paths.ts';
import { valueAt } from '../lib/pointer.ts';
import type { AttachmentPath } from '../model/attachment-file.ts';
import type { Attachment } from '../model/failure.ts';
import { FULL_DISCLOSURE, REMOVED } from '../model/sensitive.ts';
import type { InspectedDocument } from './inspected.ts';
import { type Audience, readReport } from './present.ts';

// Finds the attachments that a report names, among the files that the user gave. A stated path is only compared with
// the paths of those files, and is never opened.

/** Where an attachment is. `file` is an index into the given files, and `missing` says why there is none. */
export type FoundAttachment = { file: number } | { isInReport: true } | MissingAttachment;

export interface MissingAttachment {
  missing: 'not given' | 'unclear' | 'not read' | 'left out';
  /** The folder to add, if that can help. */
  folder?: string;
}

export interface AttachmentWithCopy extends Attachment {
  copyPath?: string;
}

const ACTUAL = /-actual(?=\.\w+$)/;

/**
 * Playwright states an expected image by its path among the project's snapshots, just before the actual image. That
 * file is rarely given and may have changed since, so the copy beside the actual image is looked for first.
 */
export const addCopyPaths = (ofAttempt: readonly Attachment[]): AttachmentWithCopy[] =>
  ofAttempt.map((attachment, index) => {
    const { name, path = '' } = attachment;
    const { name: nextName = '', path: nextPath = '' } = ofAttempt[index + 1] ?? {};
    const isExpected = /-expected\.\w+$/.test(name) || /-snapshots[/\\]/.test(path);
    return isExpected && ACTUAL.test(nextPath) && findFileType(nextPath) === findFileType(path)
      ? {
          ...attachment,
          name: nextName.replace(ACTUAL, '-expected'),
          copyPath: nextPath.replace(ACTUAL, '-expected'),
        }
      : attachment;
  });

/** The attachments of a document's failed and flaky tests. */
export const listAttachments = (document: InspectedDocument, audience: Audience): AttachmentWithCopy[] =>
  readReport(document, audience).subjects.flatMap(({ attempts = [] }) =>
    attempts.flatMap(({ attachments }) => addCopyPaths(attachments)),
  );

/** Tells an attachment from the others of its document. A baseline image is known by the copy of its own attempt. */
export function getAttachmentKey(attachment: AttachmentWithCopy): string {
  return attachment.bodyPointer ?? attachment.copyPath ?? attachment.path ?? '';
}

function getBody({ content }: InspectedDocument, { bodyPointer }: Attachment): string | undefined {
  const body = bodyPointer === undefined ? undefined : valueAt(content?.value, bodyPointer);
  return typeof body === 'string' && body !== REMOVED ? body : undefined;
}

/** The bytes of an attachment that is inside its report. */
export function readBody(document: InspectedDocument, attachment: Attachment): Blob {
  const body = getBody(document, attachment) ?? '';
  return new Blob([attachment.isBase64 ? decodeBase64(body.replace(/^data:[^,]*,/, '')) : body]);
}

const toSteps = (path: string): string[] => path.split(/[/\\]/).filter((step) => step !== '' && step !== '.');
const getEnding = (path: string, length: number): string => toSteps(path).slice(-length).join('/');

function countShared(a: readonly string[], b: readonly string[]): number {
  let count = 0;
  while (count < a.length && a[count] === b[count]) count++;
  return count;
}

const listStatedPaths = (document: InspectedDocument): string[] => [
  ...new Set(
    listAttachments(document, FULL_DISCLOSURE).flatMap(({ path, copyPath }) =>
      [copyPath ?? [], path ?? []].flat(),
    ),
  ),
];

/** The outermost folder of test output on a stated path, or else the file's own folder. */
function findFolderToAdd(path: string): string | undefined {
  const folders = toSteps(path).slice(0, -1);
  return (
    folders.find((folder) => OUTPUT_FOLDER.test(folder)) ?? folders.findLast((folder) => folder !== '..')
  );
}

const ADDED_TO_IT = Number.MAX_SAFE_INTEGER;

/** How many folders a file shares with a report. It is -1 if the two were not given together. */
function measureNearness({ id, path, origin }: InspectedDocument, file: AttachmentPath): number {
  if (file.addedTo === id) return ADDED_TO_IT;
  return origin.arrival === file.arrival ? countShared(toSteps(folderName(path)), toSteps(file.path)) : -1;
}

/** True if the paths part at folders with different numbers, such as `run-7` and `run-8`. */
function isInOtherRun({ path }: InspectedDocument, file: AttachmentPath, endingLength: number): boolean {
  const [ours, theirs] = [toSteps(folderName(path)), toSteps(file.path).slice(0, -endingLength)];
  const at = countShared(ours, theirs);
  const [a, b] = [ours[at], theirs[at]].map((folder) => folder?.match(/\d+/g)?.join());
  return a !== undefined && b !== undefined && a !== b;
}

/** Makes a function that finds the attachments of any of these documents. */
export function createAttachmentFinder(
  documents: readonly InspectedDocument[],
  files: readonly AttachmentPath[],
) {
  const numbered = files.map((file, index) => ({ ...file, index, steps: toSteps(file.path).toReversed() }));
  const carried = groupBy(numbered, ({ carriedAs }) => carriedAs);
  const given = carried.get(undefined)?.filter(mayBeAttachment) ?? [];
  const byName = groupBy(given, ({ path }) => getEnding(path, 1));
  // Every test has a `test-failed-1.png`, so the folder must fit too, unless the file was given without a folder.
  const byEnding = groupBy(given, ({ path, root = folderName(path) }) =>
    getEnding(path.slice(root.length), 2),
  );
  const statedEndings = new Map<InspectedDocument, Set<string>>();

  const states = (document: InspectedDocument, path: string): boolean =>
    getOrCreate(
      statedEndings,
      document,
      () => new Set(listStatedPaths(document).map((stated) => getEnding(stated, 2))),
    ).has(getEnding(path, 2));

  /** True if another run's report has the file in its own folder, or names it too and is no further from it. */
  function isContested(document: InspectedDocument, file: AttachmentPath, stated: string): boolean {
    const nearness = measureNearness(document, file);
    return documents.some((other) => {
      if (other === document || other.variant !== document.variant) return false;
      const lead = measureNearness(other, file) - nearness;
      const holdsFile = other.origin.root !== undefined && file.path.startsWith(folderName(other.path));
      return (lead > 0 && holdsFile) || (lead >= 0 && states(other, stated));
    });
  }

  /** The files whose paths share the longest ending with a stated path, and of those the nearest to the report. */
  function findBestFiles(document: InspectedDocument, stated: string) {
    const steps = toSteps(stated).toReversed();
    const [name, ending] = [getEnding(stated, 1), getEnding(stated, 2)];
    const candidates = name === ending ? [byName.get(name)] : [byEnding.get(ending), byEnding.get(name)];
    const ranked = candidates
      .flatMap((group) => group ?? [])
      .map((file) => ({
        file,
        length: countShared(steps, file.steps),
        nearness: measureNearness(document, file),
      }))
      .filter(({ file, length }) => !isInOtherRun(document, file, length))
      .toSorted((a, b) => b.length - a.length || b.nearness - a.nearness);
    const best: typeof ranked = [];
    // What the user added to this very report settles any doubt about the other files.
    const added = ranked.filter(({ nearness }) => nearness === ADDED_TO_IT);
    for (const match of added.length > 0 ? added : ranked) {
      if (best[0] && (match.length !== best[0].length || match.nearness !== best[0].nearness)) break;
      if (!isContested(document, match.file, stated)) best.push(match);
    }
    return { stated, best, hasCandidates: ranked.length > 0 };
  }

  /** Pairs a report's stated paths with files. A file goes to the one path that fits it best, or to none. */
  function pairPaths(document: InspectedDocument): Map<string, number | 'unclear'> {
    const pairs = new Map<string, number | 'unclear'>();
    const results = listStatedPaths(document).map((stated) => findBestFiles(document, stated));
    for (const { stated, hasCandidates } of results) if (hasCandidates) pairs.set(stated, 'unclear');
    const claims = results.flatMap(({ stated, best }) =>
      best.map((match) => ({ ...match, stated, isOnlyFile: best.length === 1 })),
    );
    for (const [index, rivals] of groupBy(claims, ({ file }) => file.index)) {
      const [first, second] = rivals.toSorted((a, b) => b.length - a.length);
      if (first?.isOnlyFile && first.length !== second?.length) pairs.set(first.stated, index);
    }
    return pairs;
  }

  const pairsByDocument = new Map<InspectedDocument, ReturnType<typeof pairPaths>>();

  return (document: InspectedDocument, attachment: AttachmentWithCopy): FoundAttachment => {
    if (getBody(document, attachment) !== undefined) return { isInReport: true };
    const numbers = document.linkData.attachments;
    const number = numbers?.[getAttachmentKey(attachment)];
    const inHtmlFile = (number === undefined ? [] : carried.get(number))?.find(
      ({ arrival, path }) => arrival === document.origin.arrival && document.path.startsWith(path),
    );
    if (inHtmlFile) return { file: inHtmlFile.index };
    const { path, copyPath = path } = attachment;
    if (!path || !copyPath) return { missing: 'left out' };
    const pairs = getOrCreate(pairsByDocument, document, () => pairPaths(document));
    const file = pairs.get(copyPath) ?? pairs.get(path);
    if (typeof file === 'number') return { file };
    if (!mayBeAttachment({ path })) return { missing: numbers ? 'left out' : 'not read' };
    return { missing: numbers ? 'left out' : (file ?? 'not given'), folder: findFolderToAdd(copyPath) };
  };
}
