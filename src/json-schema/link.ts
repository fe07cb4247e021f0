import { asList, asObject, asText, isList, isObject, type JsonObject } from '../lib/json.ts';
import { getOrCreate, memoise } from '../lib/memo.ts';
import { childPointer, formatPointer } from '../lib/pointer.ts';
import { quote, getErrorMessage } from '../lib/words.ts';
import type { Dialect } from './dialects.ts';
import { DynamicScope } from './dynamic-scope.ts';
import { listInPlaceSchemas, type Schema, type SchemaNode, collectAllOf } from './graph.ts';
import { KEYWORDS } from './keywords.ts';
import {
  resolveReference,
  getMetaSchemaFile,
  getRoot,
  type SchemaFile,
  type SchemaLocation,
} from './references.ts';

/** A schema file with its references resolved. */
export interface LinkedSchema {
  schema: Schema;
  /** What is wrong in the file or in the files that it refers to. */
  mistakes: { file: SchemaFile; at: string; message: string }[];
  /** The addresses that it refers to and that are not open. */
  missing: Set<string>;
  uses: Set<SchemaFile>;
  /** The file itself, and the files that apply to the whole document too, as through a `$ref` at its root. */
  includes: SchemaFile[];
}

/** Dynamic scopes can multiply, so there is a limit on the nodes that are built again for another scope. */
const MAX_COPIES = 100_000;

/** Keeps the keywords that a dialect has, and rewrites them in their 2020-12 form. */
function toLatestDialect(written: JsonObject, { isOld, lacks }: Dialect): JsonObject {
  if (isOld && '$ref' in written) return { $ref: written['$ref'] };
  const { additionalItems, dependencies, ...modern }: JsonObject = Object.fromEntries(
    Object.entries(written).filter(([key]) => KEYWORDS.has(key) && !lacks.includes(key)),
  );
  if (isList(modern['items']))
    Object.assign(modern, { prefixItems: modern['items'], items: additionalItems });
  for (const [flag, bound] of [
    ['exclusiveMinimum', 'minimum'],
    ['exclusiveMaximum', 'maximum'],
  ] as const)
    if (typeof modern[flag] === 'boolean') modern[flag] = modern[flag] ? modern[bound] : undefined;
  const needs = Object.entries(asObject(dependencies));
  for (const [keyword, entries] of [
    ['dependentRequired', needs.filter(([, needed]) => isList(needed))],
    ['dependentSchemas', needs.filter(([, needed]) => !isList(needed))],
  ] as const)
    if (entries.length > 0)
      modern[keyword] = { ...Object.fromEntries(entries), ...asObject(modern[keyword]) };
  return modern;
}

/** Published schemas have patterns such as `[\w-.]` and `\_`, which are valid only without the `u` flag. */
function toRegExp(pattern: string): RegExp {
  try {
    return new RegExp(pattern, 'u');
  } catch {
    return new RegExp(pattern);
  }
}

const mapValues = (map: unknown, change: (item: unknown) => unknown): JsonObject =>
  Object.fromEntries(Object.entries(asObject(map)).map(([name, item]) => [name, change(item)]));

/** Finds a node that leads back to itself for the same value, so that a check would never end. */
function findLoop(nodes: Iterable<SchemaNode>): SchemaNode | undefined {
  const [entered, left] = [new Set<SchemaNode>(), new Set<SchemaNode>()];
  const visit = (node: SchemaNode): SchemaNode | undefined => {
    if (left.has(node)) return undefined;
    entered.add(node);
    for (const next of listInPlaceSchemas(node)) {
      const loop = entered.has(next) && !left.has(next) ? node : visit(next);
      if (loop) return loop;
    }
    left.add(node);
    return undefined;
  };
  for (const node of nodes) {
    const loop = visit(node);
    if (loop) return loop;
  }
  return undefined;
}

/** Turns a schema file into a graph of nodes. Unknown keywords and unreachable subschemas are left out. */
export function linkSchema(file: SchemaFile, files: readonly SchemaFile[] = []): LinkedSchema {
  const linked: LinkedSchema = {
    schema: true,
    mistakes: [],
    missing: new Set(),
    uses: new Set(),
    includes: [file],
  };
  const locations = new Map<SchemaNode, SchemaLocation>();
  const built = new Set<unknown>();
  const faulty = new Map<unknown, Set<string>>();
  const addMistake = (location: SchemaLocation, key: string, message: string): undefined => {
    const keys = getOrCreate(faulty, location.value, () => new Set<string>());
    const at = childPointer(location.pointer, key);
    if (!keys.has(key))
      linked.mistakes.push({ file: location.file, at, message: `${formatPointer(at)} ${message}` });
    keys.add(key);
  };

  function buildReference(
    location: SchemaLocation,
    key: string,
    reference: string,
    scope: DynamicScope,
  ): Schema[] {
    const target = resolveReference(reference, location, files);
    if (typeof target === 'object') {
      if (files.includes(target.file) && target.file !== file) linked.uses.add(target.file);
      return [build(scope.redirect(key, reference, target), scope)];
    }
    if (target) linked.missing.add(target);
    addMistake(
      location,
      key,
      target
        ? `needs ${quote(target)}, which is not open. Nothing is fetched, so give that schema too. A file without $schema must be inspected as a JSON Schema.`
        : `points to ${quote(reference)}, where there is no schema.`,
    );
    return [];
  }

  function readPattern(location: SchemaLocation, key: string, source: string): RegExp | undefined {
    try {
      return toRegExp(source);
    } catch (error) {
      return addMistake(
        location,
        key,
        `is not a regular expression. ${getErrorMessage(error).split(': ').at(-1)}.`,
      );
    }
  }

  /** A reference can lead where the metaschema does not look, so each argument's type is checked here. */
  function readArgument(
    location: SchemaLocation,
    key: string,
    written: unknown,
    scope: DynamicScope,
  ): unknown {
    const child = (value: unknown): Schema =>
      build(location.file.locations.get(value) ?? { ...location, value }, scope);
    if (key === 'dependentRequired') return mapValues(written, asList);
    if (key === 'patternProperties')
      return Object.entries(asObject(written)).flatMap(([source, value]) => {
        const pattern = readPattern(location, key, source);
        return pattern ? [{ pattern, schema: child(value) }] : [];
      });
    switch (KEYWORDS.get(key)) {
      case 'number':
        return Number.isFinite(written) ? written : addMistake(location, key, 'must be a number.');
      case 'list':
        return isList(written) ? written : addMistake(location, key, 'must be a list.');
      case 'value':
        return written;
      case 'pattern':
        return readPattern(location, key, asText(written));
      case 'schema':
        return child(written);
      case 'schemas':
        return isList(written) ? written.map(child) : addMistake(location, key, 'must be a list.');
      case 'schemaMap':
        return mapValues(written, child);
      default:
        return undefined;
    }
  }

  function build(location: SchemaLocation, outerScope: DynamicScope): Schema {
    const { value } = location;
    if (!isObject(value)) return value !== false;
    const scope = outerScope.enter(location);
    const known = scope.nodes.get(value);
    if (known) return known;
    const node: JsonObject = {};
    scope.nodes.set(value, node);
    if (locations.set(node, location).size - built.add(value).size > MAX_COPIES)
      throw new RangeError('The schema has too many dynamic scopes.');
    const targets: Schema[] = [];
    for (const [key, written] of Object.entries(toLatestDialect(value, location.dialect))) {
      if (KEYWORDS.get(key) === 'reference')
        targets.push(...buildReference(location, key, asText(written), scope));
      const argument = written === undefined ? undefined : readArgument(location, key, written, scope);
      if (argument !== undefined) node[key] = argument;
    }
    if ('contains' in node && location.dialect.name === '2020-12') node['containsEvaluates'] = true;
    if (targets.length > 0) node['allOf'] = [...targets, ...((node['allOf'] as Schema[] | undefined) ?? [])];
    const [title, description, format] = ['title', 'description', 'format'].map(
      (key) => asText(value[key]) || undefined,
    );
    if (title ?? description ?? format) node['notes'] = { title, description, format };
    return node;
  }

  linked.schema = build(getRoot(file), new DynamicScope());
  const included = new Set([...collectAllOf(linked.schema)].map((node) => locations.get(node)?.value));
  linked.includes.push(...[...linked.uses].filter(({ value }) => included.has(value)));
  const loop = findLoop(locations.keys());
  const location = loop && locations.get(loop);
  if (location)
    addMistake(
      location,
      '$ref',
      'leads back to itself without going into a member or an item, so a check would never end.',
    );
  return linked;
}

/** A dialect's metaschema: the schema that its schemas must follow. */
export const getMetaSchema = memoise((dialect: Dialect) => linkSchema(getMetaSchemaFile(dialect)).schema);
