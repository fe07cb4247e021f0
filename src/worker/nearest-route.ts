import { documentRoute, OVERVIEW, type Route } from '../model/route.ts';
import type { Listing } from './listing.ts';

/** Where to go when a page is gone: to the first document of an input, to the only document, or to the overview. */
export function findNearestRoute({ inputs, count, tabs }: Listing, inputId = ''): Route {
  const id = inputs[inputId]?.firstId ?? (count === 1 ? tabs[0]?.id : undefined);
  return id ? documentRoute(id) : OVERVIEW;
}
