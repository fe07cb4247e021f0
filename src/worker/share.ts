import type { InspectedDocument } from '../inspection/inspected.ts';
import { toLink, type LinkedDocument } from '../sharing/permalink.ts';
import type { Disclosure } from '../privacy/matcher.ts';
import { mergeFields, toShareable, type FoundField } from '../sharing/shareable.ts';
import { parseView, type View } from '../model/view.ts';
import { searchTerms } from '../tables/arrange.ts';

export interface ShareRequest {
  base: string;
  view: View;
  disclosure: Disclosure;
}

export interface Share {
  /** Absent when it would be too long, or when there is nothing that may be shared. */
  link?: string;
  /** The text of a Markdown link. */
  title: string;
  files: { name: string; content: Blob }[];
  fields: FoundField[];
  isUnreadable: boolean;
  losesSignature: boolean;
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
    files: documents.map(({ name = 'report.json', bytes, removed }) => ({
      // A file has no place to say that fields were removed but its name.
      name: removed?.length ? name.replace(/(\.redacted)?(\.[^.]*)?$/, '.redacted$2') : name,
      content: new Blob([bytes]),
    })),
    fields: mergeFields(shareables.flatMap(({ fields }) => fields)),
    isUnreadable: shareables.some(({ isUnreadable }) => isUnreadable),
    losesSignature: shareables.some(({ losesSignature }) => losesSignature),
  };
}
