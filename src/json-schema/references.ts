import { Meta } from 'typebox/schema';
import { asText, isList, isObject, member } from '../lib/json.ts';
import { getOrMake } from '../lib/memo.ts';
import { baseName } from '../lib/paths.ts';
import { childPointer, valueAt } from '../lib/pointer.ts';
import { type Draft, draftAt, draftOf } from './drafts.ts';
import { holdsNamedSchemas } from './keywords.ts';

/** One open schema file, with the subschemas in it that a reference can name. */
export interface SchemaFile {
  path: string;
  value: unknown;
  draft: Draft;
  /** By absolute address, with `#name` for an anchor. */
  targets: Map<string, Site>;
  sites: Map<unknown, Site>;
  /** By the address of their resource, and then by name. */
  dynamicAnchors: Map<string, Map<string, Site>>;
}

/** A schema where it stands, with the address that its references start from. */
export interface Site {
  file: SchemaFile;
  value: unknown;
  pointer: string;
  base: string;
  /** A bundle may hold resources of other drafts than its own. */
  draft: Draft;
}

const DATA_KEYWORDS = ['const', 'enum', 'default', 'examples'];

/** The name under which `$recursiveAnchor` counts as a dynamic anchor. No other can be empty. */
export const RECURSIVE_ANCHOR = '';

/** Splits a reference into its absolute address and its decoded fragment. */
function resolve(reference: string, base: string): [address: string, fragment: string] | undefined {
  const [, address = '', fragment = ''] = /^([^#]*)#?(.*)$/s.exec(reference) ?? [];
  try {
    return [address === '' ? base : new URL(address, base).href, decodeURIComponent(fragment)];
  } catch {
    return undefined;
  }
}

export function toSchemaFile(path: string, root: unknown): SchemaFile {
  const file: SchemaFile = {
    path,
    value: root,
    draft: draftOf(root),
    targets: new Map(),
    sites: new Map(),
    dynamicAnchors: new Map(),
  };
  const visit = (value: unknown, pointer: string, outer: Pick<Site, 'base' | 'draft'>): void => {
    if (isList(value))
      return value.forEach((item, index) => visit(item, childPointer(pointer, index), outer));
    if (!isObject(value)) return;
    const draft = draftOf(value, outer.draft);
    const id = draft.isOld && '$ref' in value && pointer !== '' ? '' : asText(value[draft.idKey]);
    const [base, idAnchor] = resolve(id, outer.base) ?? [outer.base, ''];
    const site: Site = { file, value, pointer, base, draft };
    file.sites.set(value, site);
    const isResource = pointer === '' || base !== outer.base;
    if (isResource) file.targets.set(base, site);
    const dynamicName =
      isResource && value['$recursiveAnchor'] === true ? RECURSIVE_ANCHOR : value['$dynamicAnchor'];
    if (typeof dynamicName === 'string')
      getOrMake(file.dynamicAnchors, base, () => new Map<string, Site>()).set(dynamicName, site);
    for (const anchor of [idAnchor, asText(value['$anchor']), asText(value['$dynamicAnchor'])])
      if (anchor) file.targets.set(`${base}#${anchor}`, site);
    for (const [key, item] of Object.entries(value)) {
      const at = childPointer(pointer, key);
      if (holdsNamedSchemas(key) && isObject(item))
        for (const [name, schema] of Object.entries(item)) visit(schema, childPointer(at, name), site);
      else if (!DATA_KEYWORDS.includes(key) && !key.startsWith('x-')) visit(item, at, site);
    }
  };
  const address = new URL(
    path
      .split(/[/\\]/)
      .map((part) => encodeURIComponent(part.toWellFormed()))
      .join('/'),
    'file:///a/b/c/',
  ).href;
  visit(root, '', { base: address, draft: file.draft });
  file.targets.set(address, rootOf(file));
  return file;
}

export const rootOf = (file: SchemaFile): Site =>
  file.sites.get(file.value) ?? { file, value: file.value, pointer: '', base: 'file:///', draft: file.draft };

const metaFiles = new Map<Draft, SchemaFile>();

export function metaFileOf(draft: Draft): SchemaFile {
  return getOrMake(metaFiles, draft, () => toSchemaFile('meta', member(Meta, draft.address)));
}

/**
 * Finds the schema at an address, looking in the referring file first. A link keeps no folders, so a file's name
 * alone is the last resort.
 */
function resourceAt(address: string, referrer: SchemaFile, files: readonly SchemaFile[]): Site | undefined {
  const exact = [referrer, ...files.toReversed()]
    .find(({ targets }) => targets.has(address))
    ?.targets.get(address);
  const draft = draftAt(address);
  const name = baseName(address);
  const named = files.findLast(
    (file) =>
      file !== referrer &&
      [name, `${name}.json`].includes(encodeURIComponent(baseName(file.path).toWellFormed())),
  );
  const meta = draft && metaFileOf(draft);
  const builtIn = meta && (name === 'schema' ? rootOf(meta) : meta.targets.get(address));
  return exact ?? builtIn ?? (named && rootOf(named));
}

/** The target of a reference. Gives the file's name if that file is not open, and undefined if it has no such target. */
export function follow(
  reference: string,
  from: Site,
  files: readonly SchemaFile[],
): Site | string | undefined {
  const [address, fragment = ''] = resolve(reference, from.base) ?? [];
  const resource = address === undefined ? undefined : resourceAt(address, from.file, files);
  if (!resource) return address === undefined ? undefined : reference.replace(/#.*/s, '');
  if (fragment !== '' && !fragment.startsWith('/'))
    return resource.file.targets.get(`${resource.base}#${fragment}`);
  const value = valueAt(resource.value, fragment);
  if (typeof value === 'boolean') return { ...resource, value };
  return isObject(value)
    ? (resource.file.sites.get(value) ?? { ...resource, value, pointer: resource.pointer + fragment })
    : undefined;
}
