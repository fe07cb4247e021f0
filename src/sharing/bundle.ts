import type { Bundle, BundledDocument } from '../model/bundle.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { UNNAMED_FIELDS } from '../model/provenance.ts';
import { isSetPage, type Route } from '../model/route.ts';
import type { Disclosure } from '../model/sensitive.ts';
import { type Shareable, toShareable } from './shareable.ts';

/** Leaving an unreadable document out of a set would make the set look better than it is. */
const STAND_IN: BundledDocument = {
  bytes: new TextEncoder().encode(
    'The sender left this text out: it was unreadable, so its private fields could not be found.',
  ),
  provenance: { removed: [UNNAMED_FIELDS] },
};

/** The documents of a page as they may leave, with what was found in each. */
export function toBundle(
  inspected: readonly InspectedDocument[],
  route: Route,
  disclosure: Disclosure,
): { bundle: Bundle; shareables: Shareable[] } {
  const shareables = inspected.map((document) => toShareable(document, disclosure));
  if (!isSetPage(route))
    return {
      shareables,
      bundle: {
        documents: shareables.flatMap(({ document }) => document ?? []),
        isComparison: route.page === 'comparison',
      },
    };

  const places = new Map(inspected.map(({ id }, place) => [id, place]));
  const documents = inspected.map(({ label, gathered: { partners = [] }, choices }, place) => ({
    ...(shareables[place]?.document ?? STAND_IN),
    name: label.replace(/\.gz$/i, ''),
    partners: partners.flatMap((id) => places.get(id) ?? []),
    // A history's runs are already in their order.
    isReversed: route.page === 'overview' && choices.reversesSeries,
  }));
  return { shareables, bundle: { documents, setPage: route } };
}
