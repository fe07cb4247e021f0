import type { InspectedDocument } from '../inspection/inspected.ts';
import { fileNameFor } from '../model/provenance.ts';
import type { Section } from '../model/section.ts';
import type { Disclosure } from '../model/sensitive.ts';
import type { View } from '../model/view.ts';
import { toLinkedView } from '../sharing/linked-view.ts';
import { toLink } from '../sharing/permalink.ts';
import { mergeFields, toShareable, type FoundField } from '../sharing/shareable.ts';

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

export async function share(
  inspected: readonly InspectedDocument[],
  {
    isComparison,
    onScreen,
    redacted,
  }: { isComparison: boolean; onScreen: readonly Section[]; redacted: readonly Section[] },
  { base, view, disclosure }: ShareRequest,
): Promise<Omit<Share, 'title'>> {
  const shareables = inspected.map((document) => toShareable(document, disclosure));
  const documents = shareables.flatMap(({ document }) => document ?? []);
  const linked = toLinkedView(
    view,
    onScreen,
    redacted,
    shareables.some(({ isChanged }) => isChanged),
  );
  return {
    ...linked,
    link:
      documents.length > 0 ? await toLink(base, { documents, isComparison, view: linked.view }) : undefined,
    files: documents.map(({ name = 'report.json', bytes, provenance = {} }) => ({
      name: fileNameFor(name, provenance),
      content: new Blob([bytes]),
    })),
    ...listed(mergeFields(shareables.flatMap(({ fields }) => fields))),
    isUnreadable: shareables.some(({ isUnreadable }) => isUnreadable),
    lostSeal: shareables.find(({ lostSeal }) => lostSeal)?.lostSeal,
  };
}
