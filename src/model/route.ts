/** Which page to show. Documents are named by id, and a series by its kind and variant. */
export type Route =
  | { page: 'document'; id: string }
  | { page: 'overview' }
  | { page: 'history'; series: string }
  | { page: 'comparison'; before: string; after: string };

/** A text that is the same for equal routes. No route stands for the start page. */
export function routeKey(route: Route | undefined): string {
  if (route?.page === 'comparison') return `comparison ${route.before} ${route.after}`;
  if (route?.page === 'history') return `history ${route.series}`;
  return route?.page === 'document' ? `document ${route.id}` : (route?.page ?? 'start');
}

/** A page, and perhaps a place on it. */
export interface Destination {
  route: Route;
  /** The value whose row is chosen on arrival. */
  pointer?: string;
  problem?: { rule: string; pointer: string };
  /** The section to go to, with one of its rows, where no pointer names it. */
  place?: { section: string; row?: string };
}

export function toDocument(id: string, pointer?: string): Destination {
  return { route: { page: 'document', id }, pointer };
}

export type SetRoute = Extract<Route, { page: 'overview' | 'history' }>;

export function isSetPage(route: Route): route is SetRoute {
  return route.page === 'overview' || route.page === 'history';
}
