import { isList, isObject } from '../lib/json.ts';
import { childPointer, EVERY_ITEM, type Path } from '../lib/pointer.ts';
import type { Schema } from './graph.ts';
import { type PathSchema, getRootPathSchema } from './path-schema.ts';

export interface Survey {
  /** The pointers of the parts that the schema says nothing of. All rows of a list share a pointer, with `EVERY_ITEM` for the index. */
  undescribed: string[];
  /** The strings for which the schema names a format. */
  formatted: { text: string; formats: readonly string[]; path: Path }[];
}

/** A tree of pointers, in which all the rows of a list share one node. */
class PointerNode {
  isUndescribed = false;
  #children: Map<string | number, PointerNode> | undefined;
  #items: PointerNode | undefined;

  constructor(readonly pointer: string) {}

  child(key: string | number, pathSchema: PathSchema): PointerNode {
    if (typeof key === 'number' && pathSchema.tupleLength === 0)
      return (this.#items ??= new PointerNode(this.pointer + EVERY_ITEM));
    let child = (this.#children ??= new Map()).get(key);
    if (!child) this.#children.set(key, (child = new PointerNode(childPointer(this.pointer, key))));
    return child;
  }
}

/** Walks a document together with its schema, to find the parts without a schema and the strings with a format. */
export function survey(schema: Schema, root: unknown): Survey {
  const found: Survey = { undescribed: [], formatted: [] };
  const path: (string | number)[] = [];
  const visitChild = (parent: PathSchema, node: PointerNode, key: string | number, value: unknown): void => {
    const pathSchema = parent.child(key, value);
    if (typeof value !== 'object' && pathSchema.isPlain) return;
    path.push(key);
    visit(pathSchema, node.child(key, parent), value);
    path.pop();
  };
  const visit = (pathSchema: PathSchema, node: PointerNode, value: unknown): void => {
    if (typeof value === 'string' && pathSchema.formats.length > 0)
      found.formatted.push({ text: value, formats: pathSchema.formats, path: [...path] });
    if (!pathSchema.describes) {
      if (!node.isUndescribed) found.undescribed.push(node.pointer);
      node.isUndescribed = true;
    } else if (isList(value))
      for (let index = 0; index < value.length; index++) visitChild(pathSchema, node, index, value[index]);
    else if (isObject(value)) {
      let position = 0;
      for (const key in value) {
        const item = value[key];
        if (!pathSchema.plainKeys.get(key, position++) || typeof item === 'object')
          visitChild(pathSchema, node, key, item);
      }
    }
  };
  visit(getRootPathSchema(schema, root), new PointerNode(''), root);
  return found;
}
