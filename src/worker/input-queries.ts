import { createLocator } from '../intake/content.ts';
import type { ParsedInput } from '../intake/documents.ts';
import type { GivenFile } from '../intake/file-list.ts';
import { unpackDocuments } from '../intake/html-file.ts';
import { toPlace } from '../intake/source.ts';
import { type FileData, toFileData } from '../lib/bytes.ts';
import { upgradeBundle } from '../intake/old-links.ts';
import { openBundle } from '../model/bundle.ts';
import { parsePermalink } from '../sharing/permalink.ts';
import type { Snapshot } from './snapshot.ts';

/** Finds out which of some files hold reports. */
export const findReportsInFiles = (
  { inspector }: Snapshot,
  files: readonly GivenFile[],
  isLastResort: boolean,
) => inspector.lookInto(files, isLastResort);

/** The documents and the view that a link's fragment, or the data in an HTML file, carries. */
export const readBundle = async ({ inspector }: Snapshot, carrier: 'link' | 'html', data: string) =>
  openBundle(
    await upgradeBundle(
      await (carrier === 'link' ? parsePermalink(data) : unpackDocuments(data)),
      inspector.recogniser,
    ),
  );

/** Finds the broken JSON whose syntax error is at this offset. Other syntaxes, such as XML, cannot be repaired. */
const findBrokenJson = ({ documents }: ParsedInput, offset: number) =>
  documents
    .flatMap((parsed, index) => (parsed.isReadable || !parsed.broken ? [] : { ...parsed.broken, index }))
    .find(({ piece }) => piece.fault.offset === offset && !piece.syntax);

/** True if a quick trial suggests that the syntax error at an offset can be repaired. */
export async function canRepair({ inspector }: Snapshot, content: FileData, offset: number) {
  const broken = findBrokenJson(await inspector.read(content), offset);
  return (
    broken !== undefined && (await import('../intake/repair.ts')).mayBeRepaired(broken.source, broken.piece)
  );
}

/** Repairs the document whose syntax error is at this offset of an input's newest text, if possible. */
export async function repairText(
  { inspector, inputs }: Snapshot,
  id: string,
  content: FileData,
  offset: number,
) {
  const [input, before] = [inputs.get(id), await inspector.read(content)];
  const broken = findBrokenJson(before, offset);
  const text = broken && (await import('../intake/repair.ts')).repair(broken.source, broken.piece);
  if (!input || !broken || text === undefined) return undefined;
  const lineage = await inspector.getLineage(input);
  const { present } = await inspector.getLineage({ ...input, lineage, content: new Blob([text]) });
  // One broken document may turn out to be several, which all count as repaired.
  const count = Math.max(1, present.length - before.documents.length + 1);
  return {
    text,
    repairedIds: present.slice(broken.index, broken.index + count).map((document) => document.id),
  };
}

async function read({ inspector, inputs }: Snapshot, inputId: string) {
  const input = inputs.get(inputId);
  return input && inspector.read(input.content);
}

/** The bytes of these inputs as they were read, before any gunzip, by input id. */
export async function copyStoredBytes(snapshot: Snapshot, inputIds: readonly string[]) {
  const copies = new Map<string, FileData>();
  for (const id of inputIds) {
    const stored = (await read(snapshot, id))?.stored;
    if (stored) copies.set(id, toFileData(stored));
  }
  return copies;
}

export const readSourceText = async (snapshot: Snapshot, inputId: string) =>
  (await read(snapshot, inputId))?.documents[0]?.source?.text;

/** Where the value at a pointer stands in its document's text. */
export function locateValue({ pages }: Snapshot, id: string, pointer: string) {
  const content = pages.get(id)?.content;
  return content && toPlace(content.document.source, createLocator(content, [pointer])(pointer).span);
}
