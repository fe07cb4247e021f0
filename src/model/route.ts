/** Which page to show. Documents are named by id. */
export type Route =
  | { page: 'document'; id: string }
  | { page: 'overview' }
  | { page: 'comparison'; before: string; after: string };

/** A text that is the same for equal routes. No route stands for the start page. */
export function routeKey(route: Route | undefined): string {
  if (route?.page === 'comparison') return `comparison ${route.before} ${route.after}`;
  return route?.page === 'document' ? `document ${route.id}` : (route?.page ?? 'start');
}
