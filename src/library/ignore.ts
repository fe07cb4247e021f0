import picomatch from 'picomatch';
import { listPathEndings } from '../history/file-names.ts';
import type { FindIgnored } from '../intake/file-list.ts';

/** As in a .gitignore, a glob names a file or a folder at any depth. The folders above the given one do not count. */
export function compileIgnore(globs: readonly string[] = []): FindIgnored {
  if (globs.length === 0) return () => undefined;
  const isMatch = picomatch(
    globs.map((glob) => glob.replace(/(?<=.)\/+$/, '')),
    { dot: true, nonegate: true },
  );
  return (path, root) => {
    const start = root?.length ?? path.length - 1;
    return [...path.matchAll(/(?<=[^/\\])(?=[/\\]|$)/g)]
      .flatMap(({ index }) => (index > start ? path.slice(0, index) : []))
      .find((above) => listPathEndings(above.replaceAll('\\', '/')).some((ending) => isMatch(ending)));
  };
}
