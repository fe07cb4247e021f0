import { toSetPage } from '../model/bundle.ts';
import { documentId, inputIdOf } from '../model/input.ts';
import type { Route } from '../model/route.ts';
import type { View } from '../model/view.ts';
import { decodeView, encodeView } from './view-parameter.ts';

// A link into an HTML file names only a place, since the file has the documents. They are its inputs 1, 2, 3 and so on.

/** What follows the `#`. */
export function toShortFragment(route: Route, view: View): string {
  const place: Record<string, string> =
    route.page === 'document'
      ? { document: inputIdOf(route.id) }
      : route.page === 'comparison'
        ? { before: inputIdOf(route.before), after: inputIdOf(route.after) }
        : route;
  const encoded = encodeView(view);
  return new URLSearchParams({ ...place, ...(encoded && { view: encoded }), v: '1' }).toString();
}

export function fromShortFragment(fragment: string): { route: Route; view: View | undefined } | undefined {
  const parameters = new Map(new URLSearchParams(fragment));
  const [id, before, after] = ['document', 'before', 'after'].map((name) => {
    const number = parameters.get(name);
    return number && documentId(number, 0);
  });
  const route: Route | undefined = id
    ? { page: 'document', id }
    : before && after
      ? { page: 'comparison', before, after }
      : toSetPage(parameters.get('page'), parameters.get('series'));
  return route && { route, view: decodeView(parameters.get('view')) };
}
