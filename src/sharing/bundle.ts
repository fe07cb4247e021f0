import type { Bundle, BundledDocument } from '../model/bundle.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { isSetPage, type Route } from '../model/route.ts';
import type { Disclosure } from '../model/sensitive.ts';
import { type Shareable, toShareable } from './shareable.ts';

/** Leaving an unreadable document out of a set would make the set look better than it is. */
function standIn({ parsed, problems: [cause] }: InspectedDocument): BundledDocument {
  const omission = parsed.source
    ? ' The sender left its text out, since private fields cannot be found in it.'
    : '';
  return { bytes: new TextEncoder().encode(`${cause?.message}${omission}`), isUnreadable: true };
}

/** The documents of a page as they may leave, with what was found in each. */
export function toBundle(
  inspected: readonly InspectedDocument[],
  route: Route,
  disclosure: Disclosure,
): { bundle: Bundle; shareables: Shareable[] } {
  const shareables = inspected.map((document) => toShareable(document, disclosure));
  const places = new Map(inspected.map(({ id }, place) => [id, place]));
  const placesOf = (ids: readonly string[] = []): number[] => ids.flatMap((id) => places.get(id) ?? []);
  if (!isSetPage(route)) {
    const isComparison = route.page === 'comparison';
    const documents = shareables.flatMap(({ document }, place) =>
      document
        ? [
            {
              ...document,
              partners: isComparison ? placesOf(inspected[place]?.definition?.sources) : undefined,
            },
          ]
        : [],
    );
    return { shareables, bundle: { documents, isComparison } };
  }
  const documents = inspected.map((own, place) => ({
    ...(shareables[place]?.document ?? standIn(own)),
    name: own.label.replace(/\.gz$/i, ''),
    partners: placesOf(own.gathered.partners),
    // A history's runs are already in their order.
    isReversed: route.page === 'overview' && own.choices.reversesSeries,
  }));
  return { shareables, bundle: { documents, setPage: route } };
}
