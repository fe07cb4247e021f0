import { isList, KeyCache } from '../lib/json.ts';
import { getOrCreate } from '../lib/memo.ts';
import { allowsType, isNode, type Schema, type SchemaNode, listChildSchemas } from './graph.ts';

/** What the schema says about one member or item, indexed by the type of its value. */
type Slot = (PathSchema | undefined)[];

function getTypeIndex(value: unknown): number {
  if (typeof value === 'string') return 0;
  if (typeof value === 'object') return value === null ? 1 : isList(value) ? 2 : 3;
  return typeof value === 'number' ? 4 : typeof value === 'boolean' ? 5 : 6;
}

/** What a schema says about the values at one path. It is worked out once for all the rows of a list or a map. */
export class PathSchema {
  /** The schemas that may apply, and those among them that surely do. */
  readonly nodes: readonly SchemaNode[];
  readonly sure: ReadonlySet<SchemaNode>;
  readonly formats: readonly string[];
  /** True if any of those schemas has a keyword that is more than an annotation. */
  readonly describes: boolean;
  /** How many items of a list have schemas of their own. */
  readonly tupleLength: number;
  readonly #patterns: readonly RegExp[];
  readonly #items: Slot[] = [];
  readonly #named = new Map<string, Slot>();
  /** Keys that no schema names share a slot if they match the same patterns, so that no document's keys are kept. */
  readonly #unnamed = new Map<string, Slot>();
  /** True for a key under which a string, a number and a boolean would each be `isPlain`. */
  readonly plainKeys = new KeyCache((key) =>
    ['', 0, true].every((sample) => this.child(key, sample).isPlain),
  );

  /** @param sample a value of the type found at the path, which rules out the branches for other types */
  constructor(sureSchemas: readonly Schema[], possibleSchemas: readonly Schema[], sample: unknown) {
    const [all, sure] = [new Set<SchemaNode>(), new Set<SchemaNode>()];
    const add = (schema: Schema | undefined, isSure: boolean): void => {
      if (!isNode(schema) || (isSure ? sure : all).has(schema)) return;
      all.add(schema);
      if (isSure) sure.add(schema);
      for (const part of schema.allOf ?? []) add(part, isSure);
      for (const branches of [schema.anyOf ?? [], schema.oneOf ?? []]) {
        const admitting = branches.filter((branch) => allowsType(branch, sample));
        for (const branch of admitting) add(branch, isSure && admitting.length === 1);
      }
      for (const part of [schema.then, schema.else, ...Object.values(schema.dependentSchemas ?? {})])
        add(part, false);
    };
    for (const schema of sureSchemas) add(schema, true);
    for (const schema of possibleSchemas) add(schema, false);
    [this.nodes, this.sure] = [[...all], sure];
    this.formats = [...new Set([...sure].flatMap(({ notes }) => notes?.format ?? []))];
    this.describes = this.nodes.some((node) => Object.keys(node).some((key) => key !== 'notes'));
    this.tupleLength = this.nodes.reduce(
      (most, { prefixItems = [] }) => Math.max(most, prefixItems.length),
      0,
    );
    this.#patterns = this.nodes.flatMap(({ patternProperties = [] }) =>
      patternProperties.map(({ pattern }) => pattern),
    );
    for (const { properties = {} } of all)
      for (const key of Object.keys(properties)) this.#named.set(key, []);
  }

  /** True if the value is described and has no format to check. */
  get isPlain(): boolean {
    return this.describes && this.formats.length === 0;
  }

  child(key: string | number, value: unknown): PathSchema {
    const slot =
      typeof key === 'number'
        ? (this.#items[Math.min(key, this.tupleLength)] ??= [])
        : (this.#named.get(key) ?? this.#unnamedSlot(key));
    return (slot[getTypeIndex(value)] ??= this.#makeChild(key, value));
  }

  #unnamedSlot(key: string): Slot {
    let matched = '';
    for (const pattern of this.#patterns) matched += Number(pattern.test(key));
    return getOrCreate(this.#unnamed, matched, () => []);
  }

  #makeChild(key: string | number, value: unknown): PathSchema {
    const under = (nodes: Iterable<SchemaNode>): Schema[] =>
      [...nodes].flatMap((node) => listChildSchemas(node, key));
    return new PathSchema(under(this.sure), under(this.nodes), value);
  }
}

const rootSlots = new WeakMap<SchemaNode, Slot>();

/** What a schema says about the root of a document. The result is cached for each schema. */
export function getRootPathSchema(schema: Schema, root: unknown): PathSchema {
  const slot = isNode(schema) ? getOrCreate(rootSlots, schema, () => []) : [];
  return (slot[getTypeIndex(root)] ??= new PathSchema([schema], [], root));
}
