import { asText, getMember } from '../lib/json.ts';
import { getOrCreate } from '../lib/memo.ts';
import type { SchemaNode } from './graph.ts';
import { RECURSIVE_ANCHOR, type SchemaLocation } from './references.ts';

/**
 * The dynamic anchors of the resources that lead to a schema. Of anchors with one name, the outermost wins. A schema
 * gets a node for each scope that reaches it, so its dynamic references are resolved before any value is checked.
 */
export class DynamicScope {
  /** The nodes built in this scope, by the schema object that each was built from. */
  readonly nodes = new Map<unknown, SchemaNode>();

  readonly #inner = new Map<ReadonlyMap<string, SchemaLocation>, DynamicScope>();

  constructor(private readonly anchors: ReadonlyMap<string, SchemaLocation> = new Map()) {}

  /** The scope inside the resource that a schema belongs to. */
  enter({ file, base }: SchemaLocation): DynamicScope {
    const anchors = file.dynamicAnchors.get(base);
    if (!anchors) return this;
    return getOrCreate(this.#inner, anchors, () => {
      const merged = new Map([...anchors, ...this.anchors]);
      return merged.size === this.anchors.size ? this : new DynamicScope(merged);
    });
  }

  /** Where a reference leads. It is dynamic only if its own target has the anchor. */
  redirect(keyword: string, reference: string, target: SchemaLocation): SchemaLocation {
    if (keyword === '$recursiveRef' && getMember(target.value, '$recursiveAnchor') === true)
      return this.anchors.get(RECURSIVE_ANCHOR) ?? target;
    const name = asText(getMember(target.value, '$dynamicAnchor'));
    const isDynamic = keyword === '$dynamicRef' && name !== '' && reference.endsWith(`#${name}`);
    return (isDynamic ? this.anchors.get(name) : undefined) ?? target;
  }
}
