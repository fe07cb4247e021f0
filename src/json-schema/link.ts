import { asObject, asText, isList, isObject, type JsonObject } from '../lib/json.ts';
import { getOrMake } from '../lib/memo.ts';
import { childPointer, readablePath } from '../lib/pointer.ts';
import { quote, reasonOf } from '../lib/words.ts';
import type { WordedMistake } from './check.ts';
import type { Draft } from './drafts.ts';
import { sameValueSchemas, isNode, type Schema, type SchemaNode, withIncluded } from './graph.ts';
import { follow, followDynamic, metaFileOf, rootOf, type SchemaFile, type Site } from './references.ts';

export interface Linked {
  schema: Schema;
  /** What is wrong in it or in the files that it uses. */
  mistakes: (WordedMistake & { file: SchemaFile })[];
  missing: Set<string>;
  uses: Set<SchemaFile>;
  /** Itself and the files that it takes over whole, as by a `$ref` at its root. */
  includes: SchemaFile[];
}

const PLAIN =
  'type const enum minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems uniqueItems minContains maxContains minProperties maxProperties required dependentRequired'.split(
    ' ',
  );
const SINGLE =
  'additionalProperties unevaluatedProperties propertyNames items unevaluatedItems contains not if then else'.split(
    ' ',
  );
const LISTS = ['prefixItems', 'allOf', 'anyOf', 'oneOf'];
const MAPS = ['properties', 'patternProperties', 'dependentSchemas'];

/** The keywords of older drafts, as 2020-12 writes them. */
function modernised(keywords: JsonObject, isOld: boolean): JsonObject {
  if (isOld && '$ref' in keywords) return { $ref: keywords['$ref'] };
  const modern = { ...keywords };
  if (isList(modern['items']))
    Object.assign(modern, { prefixItems: modern['items'], items: modern['additionalItems'] });
  for (const [flag, bound] of [
    ['exclusiveMinimum', 'minimum'],
    ['exclusiveMaximum', 'maximum'],
  ] as const)
    if (typeof modern[flag] === 'boolean') modern[flag] = modern[flag] ? modern[bound] : undefined;
  const dependencies = Object.entries(asObject(modern['dependencies']));
  if (dependencies.length > 0) {
    modern['dependentRequired'] ??= Object.fromEntries(dependencies.filter(([, needed]) => isList(needed)));
    modern['dependentSchemas'] ??= Object.fromEntries(dependencies.filter(([, needed]) => !isList(needed)));
  }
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

/** TypeBox reads the keys of `patternProperties` with that flag, so those two forms are written out for it. */
function withUnicodeSyntax(pattern: string): string {
  if (toRegExp(pattern).unicode) return pattern;
  const escaped = pattern.replace(
    /\\(\\|[^a-zA-Z\d])|(\\[wdsWDS])-(?!\])/g,
    (_, sign?: string, set?: string) =>
      sign ? `\\u{${sign.codePointAt(0)?.toString(16)}}` : `${set}\\u{2d}`,
  );
  return new RegExp(escaped, 'u').source;
}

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
  const root = rootOf(file);
  const nodes = new Map<unknown, SchemaNode>();
  const sites = new Map<SchemaNode, Site>();
  const addMistake = (site: Site, key: string, message: string): void => {
    const at = childPointer(site.pointer, key);
    linked.mistakes.push({ file: site.file, at, message: `${readablePath(at)} ${message}` });
  };

  function referenced(site: Site, keywords: JsonObject, key: string): Schema[] {
    const reference = asText(keywords[key]);
    const target = follow(reference, site, files);
    if (typeof target === 'object') {
      if (files.includes(target.file) && target.file !== file) linked.uses.add(target.file);
      return [build(key === '$ref' ? target : followDynamic(keywords, target, root))];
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

  function build(site: Site): Schema {
    const { value } = site;
    if (!isObject(value)) return value !== false;
    const known = nodes.get(value);
    if (known) return known;
    const node: JsonObject = {};
    nodes.set(value, node);
    sites.set(node, site);
    const keywords = modernised(value, site.file.draft.isOld);
    const child = (subschema: unknown): Schema =>
      build(site.file.sites.get(subschema) ?? { ...site, value: subschema });
    const attempt = <Result>(key: string, compile: () => Result): Result | undefined => {
      try {
        return compile();
      } catch (error) {
        addMistake(site, key, `is not a regular expression. ${reasonOf(error).split(': ').at(-1)}.`);
        return undefined;
      }
    };
    for (const [key, argument] of Object.entries(keywords)) {
      if (argument === undefined) continue;
      if (PLAIN.includes(key)) node[key] = argument;
      else if (SINGLE.includes(key)) node[key] = child(argument);
      else if (LISTS.includes(key) && isList(argument)) node[key] = argument.map(child);
      else if (key === 'pattern')
        Object.assign(
          node,
          attempt(key, () => ({ pattern: toRegExp(asText(argument)) })),
        );
      else if (MAPS.includes(key)) {
        const nameOf = (name: string): string =>
          key === 'patternProperties' ? (attempt(key, () => withUnicodeSyntax(name)) ?? '$^') : name;
        node[key] = Object.fromEntries(
          Object.entries(asObject(argument)).map(([name, item]) => [nameOf(name), child(item)]),
        );
      }
    }
    const targets = ['$ref', '$dynamicRef', '$recursiveRef'].flatMap((key) =>
      key in keywords ? referenced(site, keywords, key) : [],
    );
    if (targets.length > 0) node['allOf'] = [...targets, ...((node['allOf'] as Schema[] | undefined) ?? [])];
    const [title, description, format] = ['title', 'description', 'format'].map(
      (key) => asText(value[key]) || undefined,
    );
    if (title ?? description ?? format) node['notes'] = { title, description, format };
    return node;
  }

  linked.schema = build(root);
  const included = withIncluded(linked.schema);
  linked.includes.push(...[...linked.uses].filter(({ value }) => included.has(nodes.get(value) ?? {})));
  const loop = isNode(linked.schema) ? findLoop(nodes.values()) : undefined;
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
