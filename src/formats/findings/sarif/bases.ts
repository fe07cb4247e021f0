import { asObject, type JsonObject, getMember } from '../../../lib/json.ts';
import { toUniqueNames } from '../../../lib/paths.ts';
import { toText } from '../../reading.ts';

// A SARIF location may be relative to a base, and that base to another. A base without a parent is a root.

/** The id that the specification suggests for the root of the project. */
const PROJECT_ROOT = /^%?SRCROOT%?$/i;

const asFolder = (uri: unknown): string => toText(uri).replace(/[^/]$/, '$&/');

/**
 * What each root adds to the paths below it. The only root, and the project's, add nothing. Any other adds as much of
 * its end as tells it apart, so that the checkout's own folder stays out of names.
 */
function findPrefixes(bases: JsonObject): Map<string, string> {
  const roots = Object.entries(bases).flatMap(([id, base]) =>
    getMember(base, 'uri') && !getMember(base, 'uriBaseId')
      ? { id, uri: asFolder(getMember(base, 'uri')) }
      : [],
  );
  const uris = [...new Set(roots.map(({ uri }) => uri))].toSorted();
  // Sorting puts a folder right before those inside it.
  const outerByUri = new Map<string, string>();
  let outer: string | undefined;
  for (const uri of uris) outerByUri.set(uri, (outer = outer && uri.startsWith(outer) ? outer : uri));
  const outermost = [...new Set(outerByUri.values())];
  const project = roots.find(({ id }) => PROJECT_ROOT.test(id))?.uri;
  const endings = toUniqueNames(outermost.map((uri) => uri.slice(0, -1)));
  const prefixes = new Map(
    outermost.map((uri, index) => [uri, outermost.length > 1 ? `${endings[index]}/` : '']),
  );
  return new Map(
    [...outerByUri].map(([uri, top]) => [
      uri,
      project && uri.startsWith(project)
        ? uri.slice(project.length)
        : prefixes.get(top) + uri.slice(top.length),
    ]),
  );
}

/** Makes the function that gives the path of a `uri` under the whole chain of its `uriBaseId`. */
export function createPathResolver(originalUriBaseIds: unknown): (uri: string, uriBaseId: unknown) => string {
  const bases = asObject(originalUriBaseIds);
  const prefixes = findPrefixes(bases);
  const roots = [...prefixes.keys()];
  return (uri, uriBaseId) => {
    let path = uri;
    const seen = new Set<unknown>();
    for (let id = uriBaseId; id && !seen.has(id) && !/^(\/|[a-z][\w+.-]*:)/i.test(path);) {
      seen.add(id);
      const base = asObject(getMember(bases, toText(id)));
      id = base['uriBaseId'];
      if (!id) return (prefixes.get(asFolder(base['uri'])) ?? '') + path;
      path = asFolder(base['uri']) + path;
    }
    const root = roots.length > 1 ? roots.findLast((folder) => path.startsWith(folder)) : undefined;
    return root ? prefixes.get(root) + path.slice(root.length) : path;
  };
}
