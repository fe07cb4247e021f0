import { type Dialect, readDialect, DIALECTS } from '../../json-schema/dialects.ts';
import { holdsNamedSchemas, KEYWORDS } from '../../json-schema/keywords.ts';
import { findNearestSpelling } from '../../json-schema/spelling.ts';
import { asObject, asText, isList, isObject, type JsonObject } from '../../lib/json.ts';
import { childPointer, valueAt, toPath } from '../../lib/pointer.ts';
import { quote } from '../../lib/words.ts';
import type { Violation } from '../../model/rule.ts';
import { EXTENSION_KEY } from '../../privacy/schema-fields.ts';
import { defineRules } from '../define-rules.ts';

// Notes on keywords that have no effect. JSON Schema ignores what it does not know, so such a mistake lets any
// document pass.

interface Subschema {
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

/** The message may quote a key, which `quoting` holds back where it is inside a private value. */
const noteAt = (at: string, message: string): Violation => ({ at, message, quoting: () => message });

function guessKeyword(key: string, argument: unknown): string | undefined {
  const near = key.startsWith('x-') ? undefined : findNearestSpelling(key, KEYWORDS.keys());
  // `note` is not a typo for `not`, `example` comes from OpenAPI, and `$schema` has a rule of its own.
  const isRemark = near === 'not' && !isObject(argument);
  return isRemark || key === 'example' || near === '$schema' ? undefined : near;
}

function explainIgnoredKey(key: string, { keywords, dialect }: Subschema): string | undefined {
  const shape = KEYWORDS.get(key);
  const argument = keywords[key];
  if (key === 'nullable')
    return argument === true && ![keywords['type'] ?? []].flat().includes('null')
      ? 'nullable belongs to OpenAPI, and is not read. To allow null, add “null” to type.'
      : undefined;
  if (shape === undefined) {
    const meant = guessKeyword(key, argument);
    return meant && `${quote(key)} is no keyword, and is not read. Did you mean ${meant}?`;
  }
  if (dialect.lacks.includes(key) && !(shape === 'annotation' && isObject(argument))) {
    const owner = DIALECTS.find(({ lacks }) => !lacks.includes(key));
    return `${key} is a keyword of draft ${owner?.name}, and is not read in draft ${dialect.name}. Rewrite it, or set $schema to ${owner?.address}`;
  }
  const judges = key !== '$ref' && shape !== 'annotation' && shape !== 'definitions';
  return judges && dialect.isOld && '$ref' in keywords
    ? `${key} is not read beside $ref in draft ${dialect.name}. Put the $ref in an allOf.`
    : undefined;
}

export const ignoredKeywordRules = defineRules<Subschema[]>({
  'schema/extension-place': {
    severity: 'note',
    description: '`x-tallyglass` stands at the root of a schema, where it is read.',
    *check(subschemas) {
      const message =
        'x-tallyglass is not read here. Move it to the root of the schema, and start its paths there.';
      for (const { at, keywords } of subschemas.slice(1)) {
        const keys = Object.keys(keywords);
        for (const key of keys) if (EXTENSION_KEY.test(key)) yield noteAt(childPointer(at, key), message);
        // Inside `properties`, `x-tallyglass` is taken for the schema of a property. Having no keyword gives it away.
        const isExtension = keys.length > 0 && !keys.some((key) => KEYWORDS.has(key));
        if (isExtension && EXTENSION_KEY.test(toPath(at).at(-1) ?? '')) yield noteAt(at, message);
      }
    },
  },
  'schema/unread-keyword': {
    severity: 'note',
    description:
      'A schema has no near miss of a keyword, no `nullable`, no keyword of another draft, and none that its draft ignores beside `$ref`.',
    *check(subschemas) {
      for (const subschema of subschemas)
        for (const key of Object.keys(subschema.keywords)) {
          const message = explainIgnoredKey(key, subschema);
          if (message) yield noteAt(childPointer(subschema.at, key), message);
        }
    },
  },
});
