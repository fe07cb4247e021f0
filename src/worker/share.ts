import type { InspectedDocument } from '../inspection/inspected.ts';
import { fileNameFor } from '../model/provenance.ts';
import type { Disclosure } from '../model/sensitive.ts';
import { parseView, type View } from '../model/view.ts';
import { toLink, type LinkedDocument } from '../sharing/permalink.ts';
import { mergeFields, toShareable, type FoundField } from '../sharing/shareable.ts';
import { searchTerms } from '../tables/arrange.ts';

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

/** A search for a private value would put that value back into the link. */
function withoutRevealingSearches(view: View, documents: readonly LinkedDocument[]): View {
  const kept = documents.map(({ bytes }) => new TextDecoder().decode(bytes).toLowerCase());
  const isHarmless = (term: string): boolean => kept.some((text) => text.includes(term));
  const tables = Object.entries(view.tables ?? {}).map(([id, table]) => [
    id,
    searchTerms(table.search).every(isHarmless) ? table : { ...table, search: '' },
  ]);
  const problem =
    view.problem && view.problem.pointer.toLowerCase().split('/').every(isHarmless)
      ? view.problem
      : view.problem && { ...view.problem, pointer: '' };
  return parseView({ ...view, problem, tables: Object.fromEntries(tables) as unknown });
}

export async function share(
  inspected: readonly InspectedDocument[],
  isComparison: boolean,
  { base, view, disclosure }: ShareRequest,
): Promise<Omit<Share, 'title'>> {
  const shareables = inspected.map((document) => toShareable(document, disclosure));
  const documents = shareables.flatMap(({ document }) => document ?? []);
  const safeView = shareables.some(({ isChanged }) => isChanged)
    ? withoutRevealingSearches(view, documents)
    : view;
  return {
    link:
      documents.length > 0
        ? await toLink(base, { documents, isComparison, view: parseView(safeView) })
        : undefined,
    files: documents.map(({ name = 'report.json', bytes, provenance = {} }) => ({
      name: fileNameFor(name, provenance),
      content: new Blob([bytes]),
    })),
    ...listed(mergeFields(shareables.flatMap(({ fields }) => fields))),
    isUnreadable: shareables.some(({ isUnreadable }) => isUnreadable),
    lostSeal: shareables.find(({ lostSeal }) => lostSeal)?.lostSeal,
  };
}
