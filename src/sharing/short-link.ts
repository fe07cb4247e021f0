import { documentId, getInputId } from '../model/input.ts';
import { fromParameters, mapRoute, type Route, toParameters } from '../model/route.ts';
import type { View } from '../model/view.ts';
import { decodeView, encodeView } from './view-parameter.ts';

// A short link points into an HTML file. The file has the documents, so the link has only a page and a view. It
// refers to the documents by number, from 1.

/** Builds the text after the `#`. */
export function toShortFragment(route: Route, view: View): string {
  const encoded = encodeView(view);
  const page = toParameters(mapRoute(route, getInputId));
  return new URLSearchParams({ ...page, ...(encoded && { view: encoded }), v: '1' }).toString();
}

interface ShortLink {
  route: Route;
  view: View;
  /** True if the link was cut off inside its view, which is then lost. */
  isCut: boolean;
}

export function fromShortFragment(fragment: string): ShortLink | undefined {
  const parameters = Object.fromEntries(new URLSearchParams(fragment));
  const [route, view] = [fromParameters(parameters), decodeView(parameters['view'])];
  if (!route) return undefined;
  const isCut = 'view' in parameters && !view;
  return { route: mapRoute(route, (id) => documentId(id, 0)), view: view ?? {}, isCut };
}
