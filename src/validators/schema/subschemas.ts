import { type Dialect, readDialect } from '../../json-schema/dialects.ts';
import { holdsNamedSchemas, KEYWORDS } from '../../json-schema/keywords.ts';
import { asObject, asText, isList, isObject, type JsonObject } from '../../lib/json.ts';
import { childPointer, valueAt } from '../../lib/pointer.ts';

export interface Subschema {
  at: string;
  keywords: JsonObject;
  dialect: Dialect;
}

/**
 * Lists a schema and all schemas inside it. Objects whose keys are not keywords, such as `properties` or a
 * `default`, are left out.
 */
export function listSubschemas(root: unknown): Subschema[] {
  const found = new Map<unknown, Subschema>();
  const add = (value: unknown, at: string, outer?: Dialect): void => {
    if (isList(value)) value.forEach((item, index) => add(item, childPointer(at, index), outer));
    else if (isObject(value) && !found.has(value))
      found.set(value, { at, keywords: value, dialect: readDialect(value, outer) });
  };
  add(root, '');
  for (const { at, keywords, dialect } of found.values())
    for (const [key, argument] of Object.entries(keywords)) {
      const here = childPointer(at, key);
      if (holdsNamedSchemas(key))
        for (const [name, item] of Object.entries(asObject(argument)))
          add(item, childPointer(here, name), dialect);
      else if (KEYWORDS.get(key)?.startsWith('schema')) add(argument, here, dialect);
      else if (key === '$ref' && asText(argument).startsWith('#/')) {
        const target = asText(argument).slice(1);
        add(valueAt(root, target), target, dialect);
      }
    }
  return [...found.values()];
}
