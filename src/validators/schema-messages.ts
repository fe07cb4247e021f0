import { childPointer, parentPointer, readablePath } from '../lib/pointer.ts';
import { asList, asObject, asText, isList, isObject, jsonText, member, Placeholder } from '../lib/json.ts';
import { capitalise, plural, quote, listInWords } from '../lib/words.ts';
import type { Finding, SchemaError } from '../model/rule.ts';

export interface Mistake {
  at: string;
  error: SchemaError;
  /** For a misspelt key, the pointer of the required one that it stands for. */
  meant?: string;
}

export const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  null: 'null',
};

/** Equal but for case, punctuation and one slip of the hand. */
function isMisspelling(written: string, key: string): boolean {
  const [a = '', b = ''] = [written, key].map((word) => word.toLowerCase().replace(/[^a-z\d]/g, ''));
  let head = 0;
  while (head < a.length && a[head] === b[head]) head++;
  let tail = 0;
  while (tail < Math.min(a.length, b.length) - head && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return head + tail >= Math.max(2, a.length - 2, b.length - 2);
}

/** Ajv's errors, one per faulty place. A misspelt key is one mistake, though Ajv sees two. */
export function findMistakes(
  errors: readonly SchemaError[],
  base: string,
  unknownKeys?: string[],
): Mistake[] {
  const mistakes = new Map<string, Mistake>();
  const missing = new Map<string, string[]>();
  for (const error of errors) {
    const holder = base + error.instancePath;
    if (error.keyword === 'if') continue;
    const key: unknown = error.params['missingProperty'] ?? error.params['additionalProperty'];
    const mistake: Mistake = { at: typeof key === 'string' ? childPointer(holder, key) : holder, error };
    if (error.keyword === 'required') missing.set(holder, [...(missing.get(holder) ?? []), asText(key)]);
    if (error.keyword === 'additionalProperties') {
      const meant = missing.get(holder)?.find((required) => isMisspelling(asText(key), required));
      if (meant !== undefined) {
        mistake.meant = childPointer(holder, meant);
        mistakes.delete(mistake.meant);
      } else if (unknownKeys) {
        unknownKeys.push(mistake.at);
        continue;
      }
    }
    if (!mistakes.has(mistake.at)) mistakes.set(mistake.at, mistake);
  }
  return [...mistakes.values()];
}

export function describeValue(value: unknown): string {
  if (value === undefined) return 'absent';
  if (value instanceof Placeholder) return value.role === 'number' ? value.text : 'something else';
  if (typeof value === 'string') return value === '' ? 'empty' : quote(value);
  if (isList(value)) return 'a list';
  return isObject(value) ? 'an object' : jsonText(value);
}

function expectation(schema: unknown): string {
  const { expected, type, minimum, maximum, ...rest } = asObject(schema);
  if (typeof expected === 'string') return expected;
  if ('const' in rest) return describeValue(rest['const']);
  if ('enum' in rest) return listInWords(asList(rest['enum']).map(describeValue), 'or');
  const types = listInWords(
    [type].flat().map((name) => TYPE_NAMES[asText(name)] ?? ''),
    'or',
  );
  if (minimum === undefined) return types;
  return `${types} from ${jsonText(minimum)}${maximum === undefined ? ' up' : ` to ${jsonText(maximum)}`}`;
}

function wording({ at, error, meant }: Mistake, value: unknown): string {
  const name = at === '' ? 'The document' : readablePath(at);
  const { parentSchema: schema, params } = error;
  const because = asText(member(schema, 'because'));
  const limit = Number(params['limit']);
  if (error.message) return `${name} ${error.message}`;
  switch (error.keyword) {
    case 'required': {
      const wanted = member(member(schema, 'properties'), String(params['missingProperty']));
      const details = [expectation(wanted), asText(member(wanted, 'description'))].filter(Boolean);
      return `${name} is missing. ${because || `Expected ${details.join(': ')}.`}`;
    }
    case 'additionalProperties':
      return meant === undefined
        ? `${name} is not a key of ${readablePath(parentPointer(at))}, which allows no others. Remove it.`
        : `${name} is not a known key, and ${readablePath(meant)} is missing. Rename it.`;
    case 'not':
      return `${name} does not belong here. ${because}`;
    case 'minLength':
      return `${name} is empty, but must hold some text.`;
    case 'maxLength':
      return `${name} has ${plural(Array.from(asText(error.data)).length, 'character')}, but may have at most ${limit}.`;
    case 'maxItems':
      return `${name} has ${plural(asList(error.data).length, 'item')}, but may have at most ${limit}.`;
    default: {
      if (error.keyword === 'type' && typeof error.data === 'number' && !Number.isFinite(error.data))
        return `${name} is ${describeValue(value)}, which is too large for the numbers that programs read. Write a smaller one.`;
      const found =
        error.keyword === 'type' && asText(value) ? `the text ${describeValue(value)}` : describeValue(value);
      return `${name} must be ${expectation(schema)}, but is ${found}.${because && ` ${capitalise(because)}`}`;
    }
  }
}

export function wordMistake(mistake: Mistake, shownValue: unknown): Finding {
  return { at: mistake.at, message: wording(mistake, shownValue) };
}
