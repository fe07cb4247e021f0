import { isList, isObject } from '../lib/json.ts';
import { getOrMake } from '../lib/memo.ts';
import { type Path, toPointer } from '../lib/pointer.ts';
import { admitsTypeOf, isNode, type Schema, type SchemaNode, schemasUnder } from './graph.ts';

/** What a schema says about the values at one path. It is worked out once for all the rows of a list. */
export class Guide {
  /** The schemas that may apply, and those among them that surely do. */
  readonly nodes: readonly SchemaNode[];
  readonly sure: ReadonlySet<SchemaNode>;
  readonly formats: readonly string[];
  readonly #children = new Map<string | number, Map<string, Guide>>();
  readonly #tupleLength: number;

  /** @param sample a value of the type that stands there, which rules out the branches for other types */
  constructor(sureSchemas: readonly Schema[], possibleSchemas: readonly Schema[], sample: unknown) {
    const [all, sure] = [new Set<SchemaNode>(), new Set<SchemaNode>()];
    const add = (schema: Schema | undefined, isSure: boolean): void => {
      if (!isNode(schema) || (isSure ? sure : all).has(schema)) return;
      all.add(schema);
      if (isSure) sure.add(schema);
      for (const part of schema.allOf ?? []) add(part, isSure);
      for (const branches of [schema.anyOf ?? [], schema.oneOf ?? []]) {
        const admitting = branches.filter((branch) => admitsTypeOf(branch, sample));
        for (const branch of admitting) add(branch, isSure && admitting.length === 1);
      }
      for (const part of [schema.then, schema.else, ...Object.values(schema.dependentSchemas ?? {})])
        add(part, false);
    };
    for (const schema of sureSchemas) add(schema, true);
    for (const schema of possibleSchemas) add(schema, false);
    [this.nodes, this.sure] = [[...all], sure];
    this.formats = [...new Set([...sure].flatMap(({ notes }) => notes?.format ?? []))];
    this.#tupleLength = this.nodes.reduce(
      (most, { prefixItems = [] }) => Math.max(most, prefixItems.length),
      0,
    );
  }

  child(key: string | number, value: unknown): Guide {
    const slot = typeof key === 'number' ? Math.min(key, this.#tupleLength) : key;
    const type = value === null ? 'null' : isList(value) ? 'list' : typeof value;
    return getOrMake(
      getOrMake(this.#children, slot, () => new Map<string, Guide>()),
      type,
      () => {
        const under = (nodes: Iterable<SchemaNode>): Schema[] =>
          [...nodes].flatMap((node) => schemasUnder(node, slot));
        return new Guide(under(this.sure), under(this.nodes), value);
      },
    );
  }
}

export interface Survey {
  /** The pointers of the parts that the schema says nothing of. */
  undescribed: string[];
  /** The texts for which it names a format. */
  formatted: { text: string; formats: readonly string[]; path: Path }[];
}

const describes = (node: SchemaNode): boolean => Object.keys(node).some((key) => key !== 'notes');

/** Walks a document beside its schema. */
export function survey(schema: Schema, root: unknown): Survey {
  const found: Survey = { undescribed: [], formatted: [] };
  const path: (string | number)[] = [];
  const described = new Map<Guide, boolean>();
  const visitChild = (guide: Guide, key: string | number, value: unknown): void => {
    path.push(key);
    visit(guide.child(key, value), value);
    path.pop();
  };
  const visit = (guide: Guide, value: unknown): void => {
    if (typeof value === 'string' && guide.formats.length > 0)
      found.formatted.push({ text: value, formats: guide.formats, path: [...path] });
    if (!getOrMake(described, guide, () => guide.nodes.some(describes)))
      found.undescribed.push(toPointer(path));
    else if (isList(value)) value.forEach((item, index) => visitChild(guide, index, item));
    else if (isObject(value)) for (const key in value) visitChild(guide, key, value[key]);
  };
  visit(new Guide([schema], [], root), root);
  return found;
}
