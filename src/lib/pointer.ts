import { isList, getMember } from './json.ts';

export type Path = readonly (string | number)[];

export function childPointer(pointer: string, key: string | number): string {
  return `${pointer}/${typeof key === 'number' || !/[~/]/.test(key) ? key : key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
}

export function toPointer(path: Path): string {
  return path.reduce<string>(childPointer, '');
}

export function toPath(pointer: string): string[] {
  const keys = pointer.split('/').slice(1);
  return pointer.includes('~') ? keys.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~')) : keys;
}

export function parentPointer(pointer: string): string {
  return pointer.slice(0, Math.max(0, pointer.lastIndexOf('/')));
}

/** Lists a pointer's ancestors, from its parent up to the root. */
export function listAncestors(pointer: string): string[] {
  const ancestors: string[] = [];
  for (let at = pointer; at !== '';) ancestors.push((at = parentPointer(at)));
  return ancestors;
}

export function isWithin(pointer: string, ancestor: string): boolean {
  return (
    pointer.startsWith(ancestor) && (pointer.length === ancestor.length || pointer[ancestor.length] === '/')
  );
}

export function valueAt(root: unknown, pointer: string): unknown {
  return toPath(pointer).reduce(getMember, root);
}

/** `/payload/keep/3/status` as people write it: `payload.keep[3].status`. */
export function formatPointer(pointer: string): string {
  const steps = toPath(pointer).map((key) => {
    if (/^\d+$/.test(key)) return `[${key}]`;
    return /^[\w$-]+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  });
  return steps.join('').replace(/^\./, '') || 'the document';
}

/** A pointer with stars as people write it: `files[*].name`. */
export function formatPattern(pattern: string): string {
  return formatPointer(pattern).replace(/\["(\*\*?)"\]/g, '[$1]');
}

/** A pointer step that means every item of a list. No key can be mistaken for it, since a key's `~` is escaped. */
export const EVERY_ITEM = '/~*';

/** `path` is reused between calls: copy it to keep it. */
type Visit = (value: unknown, path: (string | number)[]) => void;

/** Visits the values at a pointer that may have `EVERY_ITEM` steps. A missing value is visited as undefined. */
export function forEachAt(root: unknown, pointer: string, visit: Visit): void {
  const segments = pointer.split(EVERY_ITEM).map(toPath);
  const path: (string | number)[] = [];
  const descend = (start: unknown, segment: number): void => {
    const keys = segments[segment] ?? [];
    let value = start;
    for (const key of keys) {
      value = getMember(value, key);
      path.push(key);
    }
    if (segment === segments.length - 1) visit(value, path);
    else if (isList(value))
      for (let index = 0; index < value.length; index++) {
        path.push(index);
        descend(value[index], segment + 1);
        path.pop();
      }
    for (let left = keys.length; left > 0; left--) path.pop();
  };
  descend(root, 0);
}
