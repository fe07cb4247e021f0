import { folderName, numberRepeats } from '../lib/paths.ts';
import { writeZip } from '../lib/zip.ts';

import { toDownloadName } from '../model/provenance.ts';
import { isSetPage } from '../model/route.ts';
import { DEFAULT_DISCLOSURE, type Disclosure } from '../model/sensitive.ts';
import { parseTitle, type View } from '../model/view.ts';
import { describeHeldBack, filterShareable, toBundle } from '../sharing/bundle.ts';
import { toLinkedView } from '../sharing/linked-view.ts';
import { buildPermalink } from '../sharing/permalink.ts';
import { type FoundField, mergeFields } from '../sharing/shareable.ts';
import type { Pages } from '../views/pages.ts';
import { getAudience, type PageRef } from './page-info.ts';
import type { Snapshot } from './snapshot.ts';
import { getExtension, listZipPaths } from './zip-paths.ts';

export interface ShareRequest {
  base: string;
  view: View;
  disclosure: Disclosure;
}

export interface Share {
  /** The link is absent when it would be too long, or when there is nothing that may be shared. */
  link?: string;
  /** The text of a Markdown link. */
  title: string;
  /** False if no document may be shared. */
  hasDocuments: boolean;
  fields: FoundField[];
  /** How many verbatim texts were left out of `fields` for lack of room. */
  unlistedTexts: number;
  isSet: boolean;
  /** The names of the documents that are not JSON. */
  unreadable: string[];
  warnings: string[];
  /** The view that the link carries, and the tables whose search was left out of it. */
  view: View;
  droppedSearches: string[];
}

/** The dialog draws every verbatim text at once, which must not stall the page. */
const MAX_TEXTS = 2000;
const MAX_CHARACTERS = 500_000;

/** Keeps as many verbatim texts as the dialog can draw. None is shortened, since its end could hold a secret. */
function limitListedTexts(fields: readonly FoundField[]): Pick<Share, 'fields' | 'unlistedTexts'> {
  let [count, characters, unlistedTexts] = [0, 0, 0];
  const fits = (text: string): boolean => {
    const isListed = count < MAX_TEXTS && characters + text.length <= MAX_CHARACTERS;
    if (isListed) [count, characters] = [count + 1, characters + text.length];
    else unlistedTexts++;
    return isListed;
  };
  return { fields: fields.map((field) => ({ ...field, texts: field.texts.filter(fits) })), unlistedTexts };
}

/** Puts the numbers of `report.json #2 (3)` before the extension, as `report-2-3.json`. */
const moveNumbersIntoName = (path: string, extension: string): string =>
  path.replace(/(?:\.\w+)?(?: #(\d+))?(?: \((\d+)\))?$/, (ending, ordinal?: string, repeat?: string) =>
    ordinal || repeat ? `-${[ordinal, repeat].filter(Boolean).join('-')}${extension}` : ending,
  );

/** The shared copies, to download. The overview and a history give one zip, whose names keep their folders. */
export async function buildSharedFiles({ pages }: Snapshot, { route }: PageRef, disclosure: Disclosure) {
  const documents = filterShareable(pages.listSources(route), disclosure);
  const { bundle } = toBundle(documents, route, pages.series, disclosure);
  const zipPaths = isSetPage(route) ? listZipPaths(pages, documents) : [];
  const files = bundle.documents.map(({ name = 'report.json', bytes, provenance = {} }, index) => {
    const path = moveNumbersIntoName(zipPaths[index] ?? name, getExtension(name));
    // No path may lead out of the folder into which the zip is unpacked.
    const folder = folderName(path)
      .replace(/(^|\/)\.*(?=\/)/g, '')
      .replace(/^\//, '');
    return { name: folder + toDownloadName(path, provenance), bytes };
  });
  if (!isSetPage(route)) return files.map(({ name, bytes }) => ({ name, content: new Blob([bytes]) }));
  const names = numberRepeats(files.map(({ name }) => name));
  const zip = await writeZip(new Map(files.map(({ name, bytes }, index) => [names[index] ?? name, bytes])));
  return [{ name: `${route.type}.zip`, content: zip }];
}

/** Bundles a page's documents and view, without what the disclosure withholds. */
export function bundlePage(pages: Pages, ref: PageRef, view: View, disclosure: Disclosure) {
  const { route } = ref;
  const documents = filterShareable(pages.listSources(route), disclosure);
  const { bundle, shareables } = toBundle(documents, route, pages.series, disclosure);
  const linkedView = toLinkedView(
    view,
    pages.sections(route, getAudience(ref)),
    pages.sections(route, disclosure),
    shareables.some(({ isChanged }) => isChanged),
  );
  return {
    bundle: { ...bundle, title: parseTitle(view.title), view: linkedView.view },
    documents,
    shareables,
    linkedView,
  };
}

/** All that the Share dialog shows and offers. */
export async function buildShare({ pages }: Snapshot, ref: PageRef, request: ShareRequest): Promise<Share> {
  const { route } = ref;
  const { bundle, documents, shareables, linkedView } = bundlePage(
    pages,
    ref,
    request.view,
    request.disclosure,
  );
  const { title = '', summary = '' } = pages.page(route, DEFAULT_DISCLOSURE)?.summary ?? {};
  return {
    ...linkedView,
    title: `${bundle.title ?? title}: ${summary}`,
    link: bundle.documents.length > 0 ? await buildPermalink(request.base, bundle) : undefined,
    hasDocuments: bundle.documents.length > 0,
    isSet: isSetPage(route),
    ...limitListedTexts(mergeFields(shareables.flatMap(({ fields }) => fields))),
    unreadable: documents.flatMap(({ name }, index) => (shareables[index]?.isUnreadable ? [name] : [])),
    warnings: [
      ...new Set(shareables.flatMap(({ warnings }) => warnings)),
      ...describeHeldBack(pages.listSources(route), request.disclosure),
    ],
  };
}
