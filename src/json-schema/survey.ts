import { isList, isObject } from '../lib/json.ts';
import { childPointer, EVERY_ITEM, type Path } from '../lib/pointer.ts';
import type { Schema } from './graph.ts';
import { type Guide, guideTo } from './guide.ts';

export interface Survey {
  /** The pointers of the parts that the schema says nothing of. The rows of a list share one, with `EVERY_ITEM`. */
  undescribed: string[];
  /** The texts for which it names a format. */
  formatted: { text: string; formats: readonly string[]; path: Path }[];
}

/** A pointer that is made once for all the rows of a list. */
class Place {
  isUndescribed = false;
  #children: Map<string | number, Place> | undefined;
  #items: Place | undefined;

  constructor(readonly pointer: string) {}

  child(key: string | number, guide: Guide): Place {
    if (typeof key === 'number' && guide.tupleLength === 0)
      return (this.#items ??= new Place(this.pointer + EVERY_ITEM));
    let child = (this.#children ??= new Map()).get(key);
    if (!child) this.#children.set(key, (child = new Place(childPointer(this.pointer, key))));
    return child;
  }
}

/** Walks a document beside its schema. */
export function survey(schema: Schema, root: unknown): Survey {
  const found: Survey = { undescribed: [], formatted: [] };
  const path: (string | number)[] = [];
  const visitChild = (above: Guide, place: Place, key: string | number, value: unknown): void => {
    const guide = above.child(key, value);
    if (typeof value !== 'object' && guide.isPlain) return;
    path.push(key);
    visit(guide, place.child(key, above), value);
    path.pop();
  };
  const visit = (guide: Guide, place: Place, value: unknown): void => {
    if (typeof value === 'string' && guide.formats.length > 0)
      found.formatted.push({ text: value, formats: guide.formats, path: [...path] });
    if (!guide.describes) {
      if (!place.isUndescribed) found.undescribed.push(place.pointer);
      place.isUndescribed = true;
    } else if (isList(value))
      for (let index = 0; index < value.length; index++) visitChild(guide, place, index, value[index]);
    else if (isObject(value)) {
      let position = 0;
      for (const key in value) {
        const item = value[key];
        if (!guide.plainKeys.get(key, position++) || typeof item === 'object')
          visitChild(guide, place, key, item);
      }
    }
  };
  visit(guideTo(schema, root), new Place(''), root);
  return found;
}
