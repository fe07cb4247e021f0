import type { InspectedDocument } from '../inspection/inspected.ts';
import type { Bytes } from '../lib/bytes.ts';
import { folderOf, numberRepeats } from '../lib/paths.ts';
import { fileNameFor } from '../model/provenance.ts';
import { isSetPage, type Route } from '../model/route.ts';
import type { Section } from '../model/section.ts';
import type { Disclosure } from '../model/sensitive.ts';
import type { View } from '../model/view.ts';
import { toBundle } from '../sharing/bundle.ts';
import { toLinkedView } from '../sharing/linked-view.ts';
import { type Linked, toLink } from '../sharing/permalink.ts';
import { type FoundField, mergeFields } from '../sharing/shareable.ts';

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
  files: { name: string; content: Blob }[];
  fields: FoundField[];
  /** How many verbatim texts are too many for `fields` to hold. */
  unlistedTexts: number;
  isSet: boolean;
  isUnreadable: boolean;
  lostSeal?: string;
  /** The view that the link holds, and the tables whose search it could not. */
  view: View;
  droppedSearches: string[];
}

/** The dialog draws every verbatim text at once, which must not stall the page. */
const MOST_TEXTS = 2000;
const MOST_CHARACTERS = 500_000;

/** Texts are listed whole or not at all, since the end of one is as likely to name a host as its start. */
function listed(fields: readonly FoundField[]): Pick<Share, 'fields' | 'unlistedTexts'> {
  let [count, characters, unlistedTexts] = [0, 0, 0];
  const fits = (text: string): boolean => {
    const isListed = count < MOST_TEXTS && characters + text.length <= MOST_CHARACTERS;
    if (isListed) [count, characters] = [count + 1, characters + text.length];
    else unlistedTexts++;
    return isListed;
  };
  return { fields: fields.map((field) => ({ ...field, texts: field.texts.filter(fits) })), unlistedTexts };
}

/** A set goes as one zip, whose names keep their folders and still end in .json. */
async function filesOf({ documents, setPage }: Linked): Promise<Share['files']> {
  const files = documents.map(({ name = 'report.json', bytes, provenance = {} }) => {
    const path = name.replace(/(?:\.\w+)?(?: #(\d+))?(?: \((\d+)\))?$/, (ending, ...numbers: unknown[]) =>
      numbers[0] || numbers[1] ? `-${numbers.slice(0, 2).filter(Boolean).join('-')}.json` : ending,
    );
    return {
      name:
        folderOf(path)
          .replace(/(^|\/)\.*(?=\/)/g, '')
          .replace(/^\//, '') + fileNameFor(path, provenance),
      bytes,
    };
  });
  if (!setPage) return files.map(({ name, bytes }) => ({ name, content: new Blob([bytes]) }));
  const { zipSync } = await import('fflate');
  const names = numberRepeats(files.map(({ name }) => name));
  const zip = zipSync(Object.fromEntries(files.map(({ bytes }, place) => [names[place], bytes])), {
    level: 1,
  });
  return [{ name: `${setPage.page}.zip`, content: new Blob([zip as Bytes]) }];
}

export async function share(
  inspected: readonly InspectedDocument[],
  { route, onScreen, redacted }: { route: Route; onScreen: readonly Section[]; redacted: readonly Section[] },
  { base, view, disclosure }: ShareRequest,
): Promise<Omit<Share, 'title'>> {
  const { linked, shareables } = toBundle(inspected, route, disclosure);
  const linkedView = toLinkedView(
    view,
    onScreen,
    redacted,
    shareables.some(({ isChanged }) => isChanged),
  );
  return {
    ...linkedView,
    link: linked.documents.length > 0 ? await toLink(base, { ...linked, view: linkedView.view }) : undefined,
    files: await filesOf(linked),
    isSet: isSetPage(route),
    ...listed(mergeFields(shareables.flatMap(({ fields }) => fields))),
    isUnreadable: shareables.some(({ isUnreadable }) => isUnreadable),
    lostSeal: shareables.find(({ lostSeal }) => lostSeal)?.lostSeal,
  };
}
