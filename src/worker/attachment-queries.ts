import {
  addCopyPaths,
  createAttachmentFinder,
  listAttachments,
  type MissingAttachment,
  readBody,
} from '../inspection/attachments.ts';
import {
  type AttachmentType,
  decodeText,
  detectImageType,
  getAttachmentType,
  readStoredFile,
} from '../intake/attachments.ts';
import { readBytes } from '../intake/bytes.ts';
import { LIMITS } from '../lib/limits.ts';
import type { AttachmentPath, StoredFile } from '../model/attachment-file.ts';
import type { Attachment } from '../model/failure.ts';
import type { Route } from '../model/route.ts';
import type { Disclosure } from '../model/sensitive.ts';
import { decideAttachments, describeAttachments } from '../sharing/attachments.ts';
import { filterShareable } from '../sharing/bundle.ts';
import type { Snapshot } from './snapshot.ts';

// The page keeps the given files, and sends only their paths. This module loads on first use.

export interface AttachmentInfo extends Attachment, Partial<MissingAttachment> {
  type: AttachmentType;
  /** An index into the given files. An attachment with neither this nor `missing` is inside its report. */
  file?: number;
}

/** Finds the attachments of one attempt. */
export function findAttachments(
  { pages }: Snapshot,
  documentId: string | undefined,
  attachments: readonly Attachment[],
  files: readonly AttachmentPath[],
): AttachmentInfo[] {
  const document = pages.get(documentId);
  if (!document) return [];
  const find = createAttachmentFinder(pages.documents, files);
  return addCopyPaths(attachments).map((attachment) => ({
    ...attachment,
    ...find(document, attachment),
    type: getAttachmentType(attachment),
  }));
}

/** The bytes decide whether an attachment is shown as an image, so nothing that can hold a script ever is. */
export async function readAttachment(
  { pages }: Snapshot,
  documentId: string | undefined,
  attachment: AttachmentInfo,
  stored: StoredFile | undefined,
): Promise<{ content: Blob; text?: string }> {
  const document = pages.get(documentId);
  if (!document) throw new Error('Its report is closed.');
  const isShown = attachment.type === 'image' || attachment.type === 'text';
  const content = await readStoredFile(
    stored ?? { content: readBody(document, attachment) },
    isShown ? LIMITS.attachmentBytes : LIMITS.bytes,
  );
  const bytes = await readBytes(content);
  const imageType = isShown ? detectImageType(bytes) : undefined;
  return {
    content: new Blob([bytes], { type: imageType ?? 'application/octet-stream' }),
    text: isShown && !imageType ? decodeText(bytes) : undefined,
  };
}

/** True if any attachment of a page's reports is among these files. */
export function suppliesAttachments(
  { pages }: Snapshot,
  route: Route,
  files: readonly AttachmentPath[],
): boolean {
  const find = createAttachmentFinder(pages.documents, files);
  return pages
    .listSources(route)
    .some((document) => listAttachments(document, 'page').some((one) => 'file' in find(document, one)));
}

/** What an HTML file of this page would do with the attachments. */
export function previewAttachments(
  { pages }: Snapshot,
  route: Route,
  disclosure: Disclosure,
  files: readonly AttachmentPath[],
) {
  const shared = filterShareable(pages.listSources(route), disclosure);
  const decisions = decideAttachments({ all: pages.documents, shared, files, disclosure });
  return {
    remarks: describeAttachments(decisions, disclosure),
    needsOptIn: decisions.some(({ type, fate }) => fate !== 'missing' && type !== 'image' && type !== 'text'),
  };
}
