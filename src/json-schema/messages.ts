import {
  asList,
  asObject,
  asText,
  isList,
  isObject,
  formatJson,
  getMember,
  Placeholder,
} from '../lib/json.ts';
import { parentPointer, formatPointer } from '../lib/pointer.ts';
import { capitalise, plural, quote, formatList } from '../lib/words.ts';
import type { Mistake } from './mistakes.ts';

export const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  null: 'null',
};

export function describeValue(value: unknown): string {
  if (value === undefined) return 'absent';
  if (value instanceof Placeholder) return value.role === 'number' ? value.text : 'something else';
  if (typeof value === 'string') return value === '' ? 'empty' : quote(value);
  if (isList(value)) return 'a list';
  return isObject(value) ? 'an object' : formatJson(value);
}

/** What a schema allows, in words that follow “must be”. */
function describeExpected(schema: unknown): string {
  const { expected, type, minimum, maximum, ...rest } = asObject(schema);
  if (typeof expected === 'string') return expected;
  if ('const' in rest) return describeValue(rest['const']);
  if ('enum' in rest) return formatList(asList(rest['enum']).map(describeValue), 'or');
  const types = formatList(
    [type].flat().map((name) => TYPE_NAMES[asText(name)] ?? ''),
    'or',
  );
  if (minimum === undefined) return types;
  return `${types} from ${formatJson(minimum)}${maximum === undefined ? ' up' : ` to ${formatJson(maximum)}`}`;
}

/** @param value the faulty value, as it may be shown */
export function describeMistake({ at, error, meant }: Mistake, value: unknown): string {
  const name = at === '' ? 'The document' : formatPointer(at);
  const { parentSchema: schema, params } = error;
  const because = asText(getMember(schema, 'because'));
  const limit = Number(params['limit']);
  const hint = error.hint?.(value);
  const hinted = (message: string): string => (hint ? `${message} ${hint}` : message);
  if (error.message) return hinted(`${name} ${error.message}`);
  switch (error.keyword) {
    case 'required': {
      const wanted = getMember(getMember(schema, 'properties'), String(params['missingProperty']));
      const details = [describeExpected(wanted), asText(getMember(wanted, 'description'))].filter(Boolean);
      return hinted(`${name} is missing. ${because || `Expected ${details.join(': ') || 'a value'}.`}`);
    }
    case 'additionalProperties':
      return meant === undefined
        ? `${name} is not a key of ${formatPointer(parentPointer(at))}, which allows no others. ${hint ?? 'Remove it.'}`
        : `${name} is not a known key, and ${formatPointer(meant)} is missing. Rename it.`;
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
      return hinted(
        `${name} must be ${describeExpected(schema)}, but is ${found}.${because && ` ${capitalise(because)}`}`,
      );
    }
  }
}
