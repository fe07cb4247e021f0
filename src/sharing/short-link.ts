import { documentId, inputIdOf } from '../model/input.ts';
import { fromParameters, mapRoute, type Route, toParameters } from '../model/route.ts';
import type { View } from '../model/view.ts';
import { decodeView, encodeView } from './view-parameter.ts';

// A link into an HTML file names only a page, since the file has the documents. They are its inputs 1, 2, 3 and so on.

/** What follows the `#`. */
export function toShortFragment(route: Route, view: View): string {
  const encoded = encodeView(view);
  const page = toParameters(mapRoute(route, inputIdOf));
  return new URLSearchParams({ ...page, ...(encoded && { view: encoded }), v: '1' }).toString();
}

interface ShortLink {
  route: Route;
  view: View;
  /** Whether it ends within its view, which is then lost. */
  isCut: boolean;
}

export function fromShortFragment(fragment: string): ShortLink | undefined {
  const parameters = Object.fromEntries(new URLSearchParams(fragment));
  const [route, view] = [fromParameters(parameters), decodeView(parameters['view'])];
  return (
    route && {
      route: mapRoute(route, (id) => documentId(id, 0)),
      view: view ?? {},
      isCut: 'view' in parameters && !view,
    }
  );
}
