import { createLocator } from '../intake/content.ts';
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

/** True if a quick trial suggests that the syntax error at an offset can be repaired. */
export const canRepair = ({ inspector }: Snapshot, content: FileData, offset: number) =>
  inspector.canRepair(content, offset);

export function repairText(
  { inspector, inputs }: Snapshot,
  inputId: string,
  content: FileData,
  offset: number,
) {
  const input = inputs.get(inputId);
  return input && inspector.repair(input, content, offset);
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
