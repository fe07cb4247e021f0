import { Meta } from 'typebox/schema';
import { asText, isList, isObject, getMember } from '../lib/json.ts';
import { getOrCreate, memoise } from '../lib/memo.ts';
import { baseName } from '../lib/paths.ts';
import { childPointer, valueAt } from '../lib/pointer.ts';
import { type Dialect, findDialect, readDialect } from './dialects.ts';
import { holdsNamedSchemas } from './keywords.ts';

/** One open schema file, with the subschemas in it that a reference can name. */
export interface SchemaFile {
  path: string;
  value: unknown;
  dialect: Dialect;
  /** By absolute address, with `#name` for an anchor. */
  targets: Map<string, SchemaLocation>;
  /** By the subschema's value. */
  locations: Map<unknown, SchemaLocation>;
  /** By the address of their resource, and then by name. */
  dynamicAnchors: Map<string, Map<string, SchemaLocation>>;
}

/** A subschema with its place in its file, and the base address that its references are resolved against. */
export interface SchemaLocation {
  file: SchemaFile;
  value: unknown;
  pointer: string;
  base: string;
  /** A bundle may hold resources of other dialects than its own. */
  dialect: Dialect;
}

const DATA_KEYWORDS = ['const', 'enum', 'default', 'examples'];

/** `$recursiveAnchor` is stored as a dynamic anchor with this name, which no real anchor can have. */
export const RECURSIVE_ANCHOR = '';

/** Splits a reference into its absolute address and its decoded fragment. */
function splitReference(reference: string, base: string): [address: string, fragment: string] | undefined {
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
    dialect: readDialect(root),
    targets: new Map(),
    locations: new Map(),
    dynamicAnchors: new Map(),
  };
  const visit = (value: unknown, pointer: string, outer: Pick<SchemaLocation, 'base' | 'dialect'>): void => {
    if (isList(value))
      return value.forEach((item, index) => visit(item, childPointer(pointer, index), outer));
    if (!isObject(value)) return;
    const dialect = readDialect(value, outer.dialect);
    const id = dialect.isOld && '$ref' in value && pointer !== '' ? '' : asText(value[dialect.idKey]);
    const [base, idAnchor] = splitReference(id, outer.base) ?? [outer.base, ''];
    const location: SchemaLocation = { file, value, pointer, base, dialect };
    file.locations.set(value, location);
    const isResource = pointer === '' || base !== outer.base;
    if (isResource) file.targets.set(base, location);
    const dynamicName =
      isResource && value['$recursiveAnchor'] === true ? RECURSIVE_ANCHOR : value['$dynamicAnchor'];
    if (typeof dynamicName === 'string')
      getOrCreate(file.dynamicAnchors, base, () => new Map<string, SchemaLocation>()).set(
        dynamicName,
        location,
      );
    for (const anchor of [idAnchor, asText(value['$anchor']), asText(value['$dynamicAnchor'])])
      if (anchor) file.targets.set(`${base}#${anchor}`, location);
    for (const [key, item] of Object.entries(value)) {
      const at = childPointer(pointer, key);
      if (holdsNamedSchemas(key) && isObject(item))
        for (const [name, schema] of Object.entries(item)) visit(schema, childPointer(at, name), location);
      else if (!DATA_KEYWORDS.includes(key) && !key.startsWith('x-')) visit(item, at, location);
    }
  };
  const address = new URL(
    path
      .split(/[/\\]/)
      .map((part) => encodeURIComponent(part.toWellFormed()))
      .join('/'),
    'file:///a/b/c/',
  ).href;
  visit(root, '', { base: address, dialect: file.dialect });
  file.targets.set(address, getRoot(file));
  return file;
}

export const getRoot = (file: SchemaFile): SchemaLocation =>
  file.locations.get(file.value) ?? {
    file,
    value: file.value,
    pointer: '',
    base: 'file:///',
    dialect: file.dialect,
  };

export const getMetaSchemaFile = memoise(({ address }: Dialect) =>
  toSchemaFile('meta', getMember(Meta, address)),
);

/**
 * Finds the schema at an address, looking in the referring file first. A shared link keeps no folders, so the last
 * resort is a file of the same name.
 */
function findResource(
  address: string,
  referrer: SchemaFile,
  files: readonly SchemaFile[],
): SchemaLocation | undefined {
  const exact = [referrer, ...files.toReversed()]
    .find(({ targets }) => targets.has(address))
    ?.targets.get(address);
  const dialect = findDialect(address);
  const name = baseName(address);
  const named = files.findLast(
    (file) =>
      file !== referrer &&
      [name, `${name}.json`].includes(encodeURIComponent(baseName(file.path).toWellFormed())),
  );
  const meta = dialect && getMetaSchemaFile(dialect);
  const builtIn = meta && (name === 'schema' ? getRoot(meta) : meta.targets.get(address));
  return exact ?? builtIn ?? (named && getRoot(named));
}

/** Returns a reference's target, or the name of its file if that is not open, or undefined if the file lacks the target. */
export function resolveReference(
  reference: string,
  from: SchemaLocation,
  files: readonly SchemaFile[],
): SchemaLocation | string | undefined {
  const [address, fragment = ''] = splitReference(reference, from.base) ?? [];
  const resource = address === undefined ? undefined : findResource(address, from.file, files);
  if (!resource) return address === undefined ? undefined : reference.replace(/#.*/s, '');
  if (fragment !== '' && !fragment.startsWith('/'))
    return resource.file.targets.get(`${resource.base}#${fragment}`);
  const value = valueAt(resource.value, fragment);
  if (typeof value === 'boolean') return { ...resource, value };
  return isObject(value)
    ? (resource.file.locations.get(value) ?? { ...resource, value, pointer: resource.pointer + fragment })
    : undefined;
}
