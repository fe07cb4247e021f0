import { version } from '../../package.json';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { listWithheld } from '../inspection/present.ts';
import { getDocumentBytes, getLocation } from '../intake/documents.ts';
import { canHash, sha256 } from '../lib/bytes.ts';
import { getOrCreate } from '../lib/memo.ts';
import { plural } from '../lib/words.ts';
import type { FiledRecord } from '../model/record.ts';
import type { Disclosure } from '../model/sensitive.ts';
import { filterShareable } from './bundle.ts';
import { toShareable } from './shareable.ts';
import { isSharedAsRead } from './unread.ts';

type Hashed = Omit<FiledRecord['documents'][number], 'name'>;

/** The SHA-256 of a document's original bytes. */
export async function hashOriginal({ parsed }: InspectedDocument): Promise<string | undefined> {
  const located = getLocation(parsed);
  return located && sha256(getDocumentBytes(located));
}

async function hashSharedCopy(document: InspectedDocument, disclosure: Disclosure): Promise<Hashed> {
  const { content, provenance } = document;
  if (!canHash()) return { remark: 'no hash, which needs https or localhost' };
  // Most documents have nothing removed. That is known without parsing them again.
  const isTrimmed = !disclosure.private && isSharedAsRead(document);
  const isWhole =
    content && !content.wrapper && !isTrimmed && listWithheld(document, disclosure).length === 0;
  const shareable = isWhole ? undefined : toShareable(document, disclosure);
  if (shareable && !shareable.document) return { remark: 'unreadable, so it has no shared copy' };
  const remarks = [
    (shareable?.isChanged || provenance.removed?.length) &&
      'of the shared copy, which differs because fields were removed',
    provenance.isRepaired
      ? 'of a repaired text'
      : provenance.isEdited && 'of a text that was edited in Tallyglass, not of the original file',
  ];
  return {
    sha256: await (shareable?.document ? sha256(shareable.document.bytes) : hashOriginal(document)),
    remark: remarks.filter(Boolean).join('; ') || undefined,
  };
}

const hashes = new WeakMap<InspectedDocument, Map<string, Promise<Hashed>>>();

/**
 * Lists the documents with the hashes of their shared copies, for the foot of an export.
 * @param namesFolders true to name each document by enough of its path to tell it from the others
 */
export async function buildFiledRecord(
  inspected: readonly InspectedDocument[],
  disclosure: Disclosure,
  namesFolders: boolean,
): Promise<FiledRecord> {
  const documents: FiledRecord['documents'] = [];
  // One at a time, since each may hold a copy of its bytes.
  for (const document of filterShareable(inspected, disclosure)) {
    const known = getOrCreate(hashes, document, () => new Map<string, Promise<Hashed>>());
    const hash = await getOrCreate(known, JSON.stringify(disclosure), () =>
      hashSharedCopy(document, disclosure),
    );
    documents.push({ name: namesFolders ? document.label : document.name, ...hash });
  }
  const count = plural(documents.length, 'document');
  return { intro: `Made with Tallyglass ${version} from ${count}, listed with SHA-256.`, documents };
}
