// Code that must handle every type of route uses a switch with no default, so a new type fails to compile until it does.

/** Which page to show. A series is named by its kind and variant, and among several by its job. Links name documents by their index. */
export type Route<Id = string> =
  | { type: 'document'; id: Id }
  | { type: 'overview' }
  | { type: 'history'; series: string; job?: string }
  | { type: 'comparison'; before: Id; after: Id };

export const OVERVIEW = { type: 'overview' } as const;

/** The same page with its documents named in another way. */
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

/** How a permalink or an HTML file names its page. The documents that a page names come first in it. */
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

/** Whether a page is about a set, and not about documents that it names. */
export function isSetPage(route: Route<unknown>): boolean {
  return 'page' in toParameters(mapRoute(route, String));
}

/** A text that is the same for equal routes. No route stands for the start page. */
export function routeKey(route: Route | undefined): string {
  return route ? JSON.stringify(toParameters(route)) : 'start';
}

export function isSameRoute(a: Route | undefined, b: Route | undefined): boolean {
  return routeKey(a) === routeKey(b);
}

export const documentRoute = (id: string): Route => ({ type: 'document', id });

/** A page, and perhaps something on it to go to. */
export interface Destination {
  route: Route;
  /** The value whose row is chosen on arrival. */
  pointer?: string;
  problem?: { rule: string; pointer: string };
  /** The section to go to, with one of its rows, where no pointer names it. */
  section?: string;
  row?: string;
}

export function toDocument(id: string, pointer?: string): Destination {
  return { route: documentRoute(id), pointer };
}
