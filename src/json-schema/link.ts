import { asList, asObject, asText, isList, isObject, type JsonObject } from '../lib/json.ts';
import { getOrMake } from '../lib/memo.ts';
import { childPointer, readablePath } from '../lib/pointer.ts';
import { quote, reasonOf } from '../lib/words.ts';
import type { WordedMistake } from './check.ts';
import type { Draft } from './drafts.ts';
import { DynamicScope } from './dynamic-scope.ts';
import { sameValueSchemas, type Schema, type SchemaNode, withIncluded } from './graph.ts';
import { KEYWORDS } from './keywords.ts';
import { follow, metaFileOf, rootOf, type SchemaFile, type Site } from './references.ts';

export interface Linked {
  schema: Schema;
  /** What is wrong in it or in the files that it uses. */
  mistakes: (WordedMistake & { file: SchemaFile })[];
  missing: Set<string>;
  uses: Set<SchemaFile>;
  /** Itself and the files that it takes over whole, as by a `$ref` at its root. */
  includes: SchemaFile[];
}

/** Dynamic scopes can multiply, so the nodes that are made again for another scope have a limit. */
const MOST_COPIES = 100_000;

/** The keywords that a draft has, as 2020-12 writes them. */
function modernised(written: JsonObject, { isOld, lacks }: Draft): JsonObject {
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

/** The node at which a schema comes back to itself for the same value, which no check would ever leave. */
function findLoop(nodes: Iterable<SchemaNode>): SchemaNode | undefined {
  const [entered, left] = [new Set<SchemaNode>(), new Set<SchemaNode>()];
  const visit = (node: SchemaNode): SchemaNode | undefined => {
    if (left.has(node)) return undefined;
    entered.add(node);
    for (const next of sameValueSchemas(node)) {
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

/** Turns a file into a graph. Only known keywords get into it, and only what can be reached is looked at. */
export function link(file: SchemaFile, files: readonly SchemaFile[] = []): Linked {
  const linked: Linked = {
    schema: true,
    mistakes: [],
    missing: new Set(),
    uses: new Set(),
    includes: [file],
  };
  const sites = new Map<SchemaNode, Site>();
  const built = new Set<unknown>();
  const faulty = new Map<unknown, Set<string>>();
  const addMistake = (site: Site, key: string, message: string): undefined => {
    const keys = getOrMake(faulty, site.value, () => new Set<string>());
    const at = childPointer(site.pointer, key);
    if (!keys.has(key))
      linked.mistakes.push({ file: site.file, at, message: `${readablePath(at)} ${message}` });
    keys.add(key);
  };

  function referenced(site: Site, key: string, reference: string, scope: DynamicScope): Schema[] {
    const target = follow(reference, site, files);
    if (typeof target === 'object') {
      if (files.includes(target.file) && target.file !== file) linked.uses.add(target.file);
      return [build(scope.redirect(key, reference, target), scope)];
    }
    if (target) linked.missing.add(target);
    addMistake(
      site,
      key,
      target
        ? `needs ${quote(target)}, which is not open. Nothing is fetched, so give that schema too. A file without $schema must be inspected as a JSON Schema.`
        : `points to ${quote(reference)}, where there is no schema.`,
    );
    return [];
  }

  function patternOf(site: Site, key: string, source: string): RegExp | undefined {
    try {
      return toRegExp(source);
    } catch (error) {
      return addMistake(site, key, `is not a regular expression. ${reasonOf(error).split(': ').at(-1)}.`);
    }
  }

  /** A reference can lead where the metaschema does not look, so no argument is taken on trust. */
  function argumentOf(site: Site, key: string, written: unknown, scope: DynamicScope): unknown {
    const child = (value: unknown): Schema => build(site.file.sites.get(value) ?? { ...site, value }, scope);
    if (key === 'dependentRequired') return mapValues(written, asList);
    if (key === 'patternProperties')
      return Object.entries(asObject(written)).flatMap(([source, value]) => {
        const pattern = patternOf(site, key, source);
        return pattern ? [{ pattern, schema: child(value) }] : [];
      });
    switch (KEYWORDS.get(key)) {
      case 'number':
        return Number.isFinite(written) ? written : addMistake(site, key, 'must be a number.');
      case 'list':
        return isList(written) ? written : addMistake(site, key, 'must be a list.');
      case 'value':
        return written;
      case 'pattern':
        return patternOf(site, key, asText(written));
      case 'schema':
        return child(written);
      case 'schemas':
        return isList(written) ? written.map(child) : addMistake(site, key, 'must be a list.');
      case 'schemaMap':
        return mapValues(written, child);
      default:
        return undefined;
    }
  }

  function build(site: Site, outerScope: DynamicScope): Schema {
    const { value } = site;
    if (!isObject(value)) return value !== false;
    const scope = outerScope.entering(site);
    const known = scope.nodes.get(value);
    if (known) return known;
    const node: JsonObject = {};
    scope.nodes.set(value, node);
    if (sites.set(node, site).size - built.add(value).size > MOST_COPIES)
      throw new RangeError('The schema has too many dynamic scopes.');
    const targets: Schema[] = [];
    for (const [key, written] of Object.entries(modernised(value, site.draft))) {
      if (KEYWORDS.get(key) === 'reference') targets.push(...referenced(site, key, asText(written), scope));
      const argument = written === undefined ? undefined : argumentOf(site, key, written, scope);
      if (argument !== undefined) node[key] = argument;
    }
    if ('contains' in node && site.draft.name === '2020-12') node['containsEvaluates'] = true;
    if (targets.length > 0) node['allOf'] = [...targets, ...((node['allOf'] as Schema[] | undefined) ?? [])];
    const [title, description, format] = ['title', 'description', 'format'].map(
      (key) => asText(value[key]) || undefined,
    );
    if (title ?? description ?? format) node['notes'] = { title, description, format };
    return node;
  }

  linked.schema = build(rootOf(file), new DynamicScope());
  const included = new Set([...withIncluded(linked.schema)].map((node) => sites.get(node)?.value));
  linked.includes.push(...[...linked.uses].filter(({ value }) => included.has(value)));
  const loop = findLoop(sites.keys());
  const site = loop && sites.get(loop);
  if (site)
    addMistake(
      site,
      '$ref',
      'leads back to itself without going into a member or an item, so a check would never end.',
    );
  return linked;
}

const metaSchemas = new Map<Draft, Schema>();

/** The graph of the schema that a draft's schemas follow. */
export function metaSchemaOf(draft: Draft): Schema {
  return getOrMake(metaSchemas, draft, () => link(metaFileOf(draft)).schema);
}
