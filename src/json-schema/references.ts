import { asText, isList, isObject, type JsonObject, member } from '../lib/json.ts';
import { getOrMake } from '../lib/memo.ts';
import { baseName } from '../lib/paths.ts';
import { childPointer, valueAt } from '../lib/pointer.ts';
import { type Draft, draftAt, draftOf } from './drafts.ts';

/** One open schema file, with the subschemas in it that a reference can name. */
export interface SchemaFile {
  path: string;
  value: unknown;
  draft: Draft;
  /** By absolute address, with `#name` for an anchor. */
  targets: Map<string, Site>;
  sites: Map<unknown, Site>;
}

/** A schema where it stands, with the address that its references start from. */
export interface Site {
  file: SchemaFile;
  value: unknown;
  pointer: string;
  base: string;
}

const DATA_KEYWORDS = ['const', 'enum', 'default', 'examples'];
const MAP_KEYWORDS = [
  'properties',
  'patternProperties',
  'dependentSchemas',
  'dependencies',
  '$defs',
  'definitions',
];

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
  const draft = draftOf(root);
  const file: SchemaFile = { path, value: root, draft, targets: new Map(), sites: new Map() };
  const visit = (value: unknown, pointer: string, outerBase: string): void => {
    if (isList(value))
      return value.forEach((item, index) => visit(item, childPointer(pointer, index), outerBase));
    if (!isObject(value)) return;
    const id = draft.isOld && '$ref' in value && pointer !== '' ? '' : asText(value[draft.idKey]);
    const [base, idAnchor] = resolve(id, outerBase) ?? [outerBase, ''];
    const site: Site = { file, value, pointer, base };
    file.sites.set(value, site);
    if (pointer === '' || base !== outerBase) file.targets.set(base, site);
    for (const anchor of [idAnchor, asText(value['$anchor']), asText(value['$dynamicAnchor'])])
      if (anchor) file.targets.set(`${base}#${anchor}`, site);
    for (const [key, item] of Object.entries(value)) {
      const at = childPointer(pointer, key);
      if (MAP_KEYWORDS.includes(key) && isObject(item))
        for (const [name, schema] of Object.entries(item)) visit(schema, childPointer(at, name), base);
      else if (!DATA_KEYWORDS.includes(key) && !key.startsWith('x-')) visit(item, at, base);
    }
  };
  const address = new URL(
    path
      .split(/[/\\]/)
      .map((part) => encodeURIComponent(part.toWellFormed()))
      .join('/'),
    'file:///a/b/c/',
  ).href;
  visit(root, '', address);
  file.targets.set(address, file.sites.get(root) ?? { file, value: root, pointer: '', base: address });
  return file;
}

export const rootOf = (file: SchemaFile): Site =>
  file.sites.get(file.value) ?? { file, value: file.value, pointer: '', base: 'file:///' };

const metaFiles = new Map<Draft, SchemaFile>();

export function metaFileOf(draft: Draft): SchemaFile {
  return getOrMake(metaFiles, draft, () => toSchemaFile('meta', draft.meta));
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
  return exact ?? (draft && name === 'schema' ? rootOf(metaFileOf(draft)) : named && rootOf(named));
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

/**
 * A dynamic reference goes to the anchor of the schema that is being applied, if that has one.
 * Anchors in resources between the two are not considered.
 */
export function followDynamic(keywords: JsonObject, target: Site, root: Site): Site {
  if ('$recursiveRef' in keywords)
    return member(root.value, '$recursiveAnchor') && member(target.value, '$recursiveAnchor') ? root : target;
  const name = asText(member(target.value, '$dynamicAnchor'));
  const outer = asText(keywords['$dynamicRef']).endsWith(`#${name}`)
    ? root.file.targets.get(`${root.base}#${name}`)
    : undefined;
  return outer && member(outer.value, '$dynamicAnchor') === name ? outer : target;
}
