// Code that must handle every type of route uses a switch with no default, so a new type fails to compile until it does.

/**
 * Which page to show. `series` is a kind and variant, and `job` picks among several such series. In a link, `Id` is a
 * document's index.
 */
export type Route<Id = string> =
  | { type: 'document'; id: Id }
  | { type: 'overview' }
  | { type: 'history'; series: string; job?: string }
  | { type: 'comparison'; before: Id; after: Id };

export const OVERVIEW = { type: 'overview' } as const;

/** Converts the document ids in a route, for example to indexes. */
export function mapRoute<From, To>(route: Route<From>, rename: (id: From) => To): Route<To> {
  switch (route.type) {
    case 'document':
      return { type: route.type, id: rename(route.id) };
    case 'comparison':
      return { type: route.type, before: rename(route.before), after: rename(route.after) };
    case 'overview':
    case 'history':
      return route;
  }
}

/** The parameters of a link inside an HTML file, which names a page but carries no documents. */
export function toParameters(route: Route): Record<string, string> {
  switch (route.type) {
    case 'document':
      return { document: route.id };
    case 'comparison':
      return { before: route.before, after: route.after };
    case 'overview':
      return { page: route.type };
    case 'history':
      return { page: route.type, series: route.series, ...(route.job && { job: route.job }) };
  }
}

export function fromParameters(parameters: Record<string, string | undefined>): Route | undefined {
  const { document: id, before, after, page, series, job } = parameters;
  if (id) return { type: 'document', id };
  if (before && after) return { type: 'comparison', before, after };
  if (page === 'history' && series) return { type: page, series, ...(job && { job }) };
  return page === undefined ? undefined : OVERVIEW;
}

/** How a permalink or an HTML file names its page. The documents that the page is about come first in the bundle. */
interface BundleParameters {
  compare?: boolean;
  page?: string;
  series?: string;
  job?: string;
}

export function toBundleParameters(route: Route<number>): BundleParameters {
  const { before, page, series, job } = toParameters(mapRoute(route, String));
  return { compare: before === undefined ? undefined : true, page, series, job };
}

export function fromBundleParameters({ compare, page, series, job }: BundleParameters): Route<number> {
  const route = fromParameters(compare ? { before: '0', after: '1' } : { page, series, job });
  return route ? mapRoute(route, Number) : { type: 'document', id: 0 };
}

/** True for the overview and a history, whose routes name no document. */
export function isSetPage(route: Route<unknown>): boolean {
  return 'page' in toParameters(mapRoute(route, String));
}

/** A string that is the same for equal routes. An undefined route is the start page. */
export function routeKey(route: Route | undefined): string {
  return route ? JSON.stringify(toParameters(route)) : 'start';
}

export function isSameRoute(a: Route | undefined, b: Route | undefined): boolean {
  return routeKey(a) === routeKey(b);
}

export const documentRoute = (id: string): Route => ({ type: 'document', id });

/** A page to go to, and optionally a position on that page. */
export interface Destination {
  route: Route;
  /** The value whose row is chosen on arrival. */
  pointer?: string;
  problem?: { rule: string; pointer: string };
  /** The section and row to go to, for a row that has no pointer. */
  section?: string;
  row?: string;
}

export function toDocument(id: string, pointer?: string): Destination {
  return { route: documentRoute(id), pointer };
}
