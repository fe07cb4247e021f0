import { isHtmlFile, readHtmlFile } from './html-file.ts';
import { openBundle } from '../model/bundle.ts';
import { isList, isObject } from '../lib/json.ts';
import { sortOfFile } from './bytes.ts';
import { ownText, type ParsedDocument, readInput } from './documents.ts';
import {
  type FilesToOpen,
  type GivenFile,
  isNamedAsJson,
  joinLists,
  type PassedOverFile,
  refusedList,
  withoutHidden,
} from './file-list.ts';
import { hasReportKeys, type Recogniser } from './log-text.ts';
import { readZip } from './zip.ts';

const opened = (file: GivenFile): FilesToOpen => ({ files: [file], passedOver: [] });
const passed = (path: string, why: PassedOverFile['why']): FilesToOpen => ({
  files: [],
  passedOver: [{ path, why }],
});

/** A report that is cut off or too large counts, since passing it over would hide it. So does a file that is all JSON. */
function mayBeReport(document: ParsedDocument, recogniser: Recogniser): boolean {
  if (document.isReadable) {
    const { value, isWholeInput } = document;
    return [value].flat().some(recogniser.match) || (isWholeInput && (isObject(value) || isList(value)));
  }
  const { broken, rule } = document;
  return broken
    ? hasReportKeys(ownText({ ...broken, isWholeInput: false }), recogniser)
    : rule === 'json/limit';
}

async function lookIntoHtml(file: GivenFile): Promise<FilesToOpen> {
  try {
    return opened({ ...file, bundle: openBundle(await readHtmlFile(file.content)) });
  } catch (error) {
    return refusedList(file.path, error);
  }
}

async function lookIntoFound(file: GivenFile, recogniser: Recogniser): Promise<FilesToOpen> {
  if (isNamedAsJson(file.path)) return opened(file);
  const sort = await sortOfFile(file.content);
  if (sort !== 'text') return passed(file.path, sort === 'zip' ? sort : 'not text');
  if (await isHtmlFile(file.content)) return lookIntoHtml(file);
  const { documents } = await readInput(file.content, recogniser);
  if (documents.some((document) => mayBeReport(document, recogniser))) return opened(file);
  return passed(file.path, documents[0]?.source ? 'no report' : 'not text');
}

async function lookIntoZip({ path: root, content }: GivenFile, recogniser: Recogniser): Promise<FilesToOpen> {
  try {
    const entries = (await readZip(content)).map((entry) => ({ ...entry, path: `${root}/${entry.path}` }));
    const { files, passedOver } = withoutHidden(entries, root);
    const lists: FilesToOpen[] = [{ files: [], passedOver }];
    for (const entry of files)
      lists.push(await lookIntoFound({ path: entry.path, root, content: await entry.read() }, recogniser));
    return joinLists(lists);
  } catch (error) {
    return refusedList(root, error);
  }
}

/**
 * Unpacks zips, and passes over what holds no report.
 * @param isAlone whether one file was given, which is then opened whatever it is, so that it gets its own message
 */
export async function lookInto(
  files: readonly GivenFile[],
  isAlone: boolean,
  recogniser: Recogniser,
): Promise<FilesToOpen> {
  const look = async (file: GivenFile): Promise<FilesToOpen> => {
    if (file.root !== undefined) return lookIntoFound(file, recogniser);
    const sort = await sortOfFile(file.content);
    if (sort === 'zip') return lookIntoZip(file, recogniser);
    if (sort === 'text' && (await isHtmlFile(file.content))) return lookIntoHtml(file);
    return sort === 'text' || isAlone ? opened(file) : passed(file.path, 'not text');
  };
  const lists: FilesToOpen[] = [];
  for (const file of files) lists.push(await look(file));
  return joinLists(lists);
}
