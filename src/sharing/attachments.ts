import {
  type AttachmentWithCopy,
  createAttachmentFinder,
  type FoundAttachment,
  getAttachmentKey,
  listAttachments,
  readBody,
} from '../inspection/attachments.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import {
  type AttachmentType,
  decodeText,
  detectImageType,
  getAttachmentType,
  isTestOutput,
  readStoredFile,
} from '../intake/attachments.ts';
import { readBytes } from '../intake/bytes.ts';
import { isHtmlFile } from '../intake/html-file.ts';
import { areSameBytes, type Bytes } from '../lib/bytes.ts';
import { LIMITS } from '../lib/limits.ts';
import { countWhere } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';
import { baseName } from '../lib/paths.ts';
import { formatList, plural } from '../lib/words.ts';
import type { AttachmentPath, StoredFile } from '../model/attachment-file.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Disclosure } from '../model/sensitive.ts';
import { maskCredentials } from '../privacy/credentials.ts';
import type { Shareable } from './shareable.ts';

// Decides which attachments go into an HTML file, reads them, and says what it decided.

export interface AttachmentRequest {
  /** All the open documents, since a file may belong to a run that is not shared. */
  all: readonly InspectedDocument[];
  shared: readonly InspectedDocument[];
  files: readonly AttachmentPath[];
  disclosure: Disclosure;
}

/** Gives the given file that has this index. */
export type GetStoredFile = (index: number) => Promise<StoredFile | undefined>;

export interface Decision {
  document: InspectedDocument;
  attachment: AttachmentWithCopy;
  found: FoundAttachment;
  type: AttachmentType;
  fate: 'included' | 'needs opt-in' | 'not test output' | 'missing' | 'too large' | 'unreadable';
}

const isShowable = (type: AttachmentType): boolean => type === 'image' || type === 'text';

/** Decides without reading any file. The last documents come first, since the newest run needs the room most. */
export function decideAttachments({ all, shared, files, disclosure }: AttachmentRequest): Decision[] {
  // Attachments are as verbatim as a test's output is.
  if (!disclosure.verbatim) return [];
  const find = createAttachmentFinder(all, files);
  // A report has private fields, which masking its text would not remove.
  const reportPaths = new Set(all.flatMap(({ kind, path }) => (kind ? path : [])));
  const mayLeave = (file: AttachmentPath | undefined): boolean =>
    file?.carriedAs !== undefined ||
    (file !== undefined && isTestOutput(file) && !reportPaths.has(file.path));
  const isPrivateBySchema = ({ privateValues }: InspectedDocument, { bodyPointer }: AttachmentWithCopy) =>
    bodyPointer !== undefined &&
    privateValues.some(
      ({ field, pointer }) => field.isFromSchema && `${bodyPointer}/`.startsWith(`${pointer}/`),
    );

  return shared.toReversed().flatMap((document) => {
    const byKey = new Map(listAttachments(document, disclosure).map((one) => [getAttachmentKey(one), one]));
    return Array.from(byKey.values(), (attachment): Decision => {
      const [found, type] = [find(document, attachment), getAttachmentType(attachment)];
      const decide = (fate: Decision['fate']): Decision => ({ document, attachment, found, type, fate });
      if ('missing' in found) return decide('missing');
      if ('file' in found && !mayLeave(files[found.file])) return decide('not test output');
      const isPrivate = !isShowable(type) || isPrivateBySchema(document, attachment);
      return decide(isPrivate && !disclosure.private ? 'needs opt-in' : 'included');
    });
  });
}

/** An attachment's bytes as they leave. Undefined if they are not what the report says they are. */
async function readForSharing(decision: Decision, disclosure: Disclosure, getFile: GetStoredFile) {
  const { document, attachment, found, type } = decision;
  const stored = 'file' in found ? await getFile(found.file) : { content: readBody(document, attachment) };
  const content =
    stored && (await readStoredFile(stored, isShowable(type) ? LIMITS.attachmentBytes : LIMITS.carriedBytes));
  const bytes = content && (await readBytes(content));
  if (!bytes || disclosure.private) return bytes;
  if (type === 'image') return detectImageType(bytes) ? bytes : undefined;
  const text = (await isHtmlFile(content)) ? undefined : decodeText(bytes);
  if (text === undefined) return undefined;
  return new TextEncoder().encode(maskCredentials(document.scope.maskPrivateTexts?.(text) ?? text));
}

/** Reads the attachments that go into an HTML file. Equal ones, as retries leave them, are stored once. */
export async function packAttachments(request: AttachmentRequest, getFile: GetStoredFile) {
  const { shared, disclosure } = request;
  const decisions = decideAttachments(request);
  const contents: Bytes[] = [];
  const numbersBySize = new Map<number, number[]>();
  const carried = new Map<InspectedDocument | undefined, [string, number][]>();
  let room = LIMITS.carriedBytes;

  function store(bytes: Bytes): number | undefined {
    const sameSize = getOrCreate(numbersBySize, bytes.length, () => []);
    const known = sameSize.find((number) => areSameBytes(contents[number] ?? bytes, bytes));
    if (known !== undefined || bytes.length > room) return known;
    room -= bytes.length;
    sameSize.push(contents.length);
    return contents.push(bytes) - 1;
  }

  // A trace must not take the room of a screenshot.
  for (const decision of decisions.toSorted(
    (a, b) => Number(isShowable(b.type)) - Number(isShowable(a.type)),
  )) {
    const { document, attachment, found, fate } = decision;
    // With the opt-in, a body stays in its report.
    if (fate !== 'included' || (disclosure.private && 'isInReport' in found)) continue;
    decision.fate = 'unreadable';
    const bytes = await readForSharing(decision, disclosure, getFile).catch((error: { rule?: string }) => {
      if (error.rule === 'json/limit') decision.fate = 'too large';
    });
    if (!bytes) continue;
    const number = store(bytes);
    decision.fate = number === undefined ? 'too large' : 'included';
    if (number !== undefined)
      getOrCreate(carried, document, () => []).push([getAttachmentKey(attachment), number]);
  }

  return {
    decisions,
    contents,
    /** Lists the attachments of each document in the bundle that was made of `shared`. */
    addTo(bundle: Bundle, shareables: readonly Shareable[]): Bundle {
      const byBytes = new Map(
        shareables.map(({ document }, at) => [document?.bytes, carried.get(shared[at])]),
      );
      const documents = bundle.documents.map((document) => {
        const entries = byBytes.get(document.bytes);
        return entries ? { ...document, attachments: Object.fromEntries(entries) } : document;
      });
      return { ...bundle, documents };
    },
  };
}

function countByType(decisions: readonly Decision[]): string {
  const nouns = { image: 'image', text: 'text attachment', trace: 'trace', other: 'other file' };
  return formatList(
    Object.entries(nouns).flatMap(([type, noun]) => {
      const count = countWhere(decisions, (decision) => decision.type === type);
      return count > 0 ? plural(count, noun) : [];
    }),
  );
}

const listNames = (decisions: readonly Decision[]): string =>
  formatList([...new Set(decisions.map(({ attachment: { path, name } }) => baseName(path ?? name)))]);

function adviseFolders(decisions: readonly Decision[]): string {
  const folders = new Set(decisions.flatMap(({ found }) => ('folder' in found && found.folder) || []));
  return folders.size > 0 ? ` Add the folder ${formatList([...folders])}.` : '';
}

const REMARKS: Record<Decision['fate'], (decisions: readonly Decision[], disclosure: Disclosure) => string> =
  {
    included: (decisions, disclosure) =>
      `Includes ${countByType(decisions)} of failed and flaky tests. ` +
      (disclosure.private
        ? 'Nothing in them is masked.'
        : 'Credentials are masked in text, but not in images.'),
    'needs opt-in': (decisions) => `Left out, as private fields are: ${countByType(decisions)}.`,
    'not test output': (decisions) =>
      `Left out, since only test output, such as the files in test-results or screenshots, is shared: ${listNames(decisions)}.`,
    missing: (decisions) =>
      `Not found among the given files: ${countByType(decisions)}.${adviseFolders(decisions)}`,
    'too large': (decisions) =>
      `Left out, as over the limit of ${LIMITS.attachmentBytes / 2 ** 20} MB for an image or text, or of ${LIMITS.carriedBytes / 2 ** 20} MB in all: ${listNames(decisions)}.`,
    unreadable: (decisions) => `Left out, as unreadable or not of the stated type: ${listNames(decisions)}.`,
  };

/** Says what an HTML file includes and what it leaves out, in a sentence or two for each fate. */
export const describeAttachments = (decisions: readonly Decision[], disclosure: Disclosure): string[] =>
  Object.entries(REMARKS).flatMap(([fate, describe]) => {
    const same = decisions.filter((decision) => decision.fate === fate);
    return same.length > 0 ? describe(same, disclosure) : [];
  });
