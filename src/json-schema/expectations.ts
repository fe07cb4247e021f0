import { formatJson } from '../lib/json.ts';
import { memoise } from '../lib/memo.ts';
import { formatList, plural, quote, shorten } from '../lib/words.ts';
import { ASSERTIONS } from './assertions.ts';
import { type ByKeyword, type Schema, type SchemaNode, collectAllOf } from './graph.ts';
import { TYPE_NAMES } from './messages.ts';

// What a schema asks of a value, in words that follow "must be".

/** One of the alternatives that a keyword allows. */
export interface Choice {
  words: string;
  /** The exact text that is allowed, or the prefix that a text must have. Either is used to suggest a correction. */
  text?: string;
  prefix?: string;
}

export interface Expectation {
  keyword: string;
  choices: Choice[];
}

const MAX_CHOICES = 12;

export function formatChoices(choices: readonly Choice[]): string {
  const distinct = [...new Set(choices.map(({ words }) => words))];
  return distinct.length > MAX_CHOICES || distinct.length < 3
    ? formatList(distinct, 'or')
    : `${distinct.slice(0, -1).join(', ')} or ${distinct.at(-1)}`;
}

const toChoices = (words: string): Choice[] => [{ words }];

const literal = (value: unknown): Choice =>
  typeof value === 'string'
    ? { words: quote(value), text: value }
    : { words: shorten(formatJson(value), 100) };

const describeType = (type: string): Choice[] =>
  type === 'boolean' ? [true, false].map(literal) : toChoices(TYPE_NAMES[type] ?? type);

/** Matches a pattern that is only fixed characters, with or without anchors. */
const FIXED_PATTERN = /^(\^?)((?:[^\\^$.*+?()[\]{}|]|\\[^a-zA-Z\d])+)(\$?)$/;

function describePattern({ source }: RegExp): Choice {
  const [, start, escaped, end] = FIXED_PATTERN.exec(source) ?? [];
  if (escaped === undefined) return { words: `text that matches ${shorten(source, 120)}` };
  const fixed = escaped.replace(/\\(.)/g, '$1');
  if (start) return end ? literal(fixed) : { words: `text that starts with ${quote(fixed)}`, prefix: fixed };
  return { words: `text that ${end ? 'ends with' : 'contains'} ${quote(fixed)}` };
}

/** The wording of each keyword that tests a value as a whole. If several fail, the earliest here is reported. */
const WORDING: ByKeyword<Choice[]> = {
  const: (value) => [literal(value)],
  enum: (values) => values.map(literal),
  type: (types) => [types].flat().flatMap(describeType),
  minimum: (limit) => toChoices(`at least ${limit}`),
  maximum: (limit) => toChoices(`at most ${limit}`),
  exclusiveMinimum: (limit) => toChoices(`more than ${limit}`),
  exclusiveMaximum: (limit) => toChoices(`less than ${limit}`),
  multipleOf: (step) => toChoices(`a multiple of ${step}`),
  minLength: (limit) => toChoices(`text of at least ${plural(limit, 'character')}`),
  maxLength: (limit) => toChoices(`text of at most ${plural(limit, 'character')}`),
  pattern: (pattern) => [describePattern(pattern)],
  minItems: (limit) => toChoices(`a list of at least ${plural(limit, 'item')}`),
  maxItems: (limit) => toChoices(`a list of at most ${plural(limit, 'item')}`),
  minProperties: (limit) => toChoices(`an object of at least ${plural(limit, 'key')}`),
  maxProperties: (limit) => toChoices(`an object of at most ${plural(limit, 'key')}`),
};

const listExpectations = memoise((node: SchemaNode) =>
  (Object.keys(WORDING) as (keyof SchemaNode)[])
    .filter((keyword) => keyword in node)
    .map((keyword) => ({
      keyword,
      choices: WORDING[keyword]?.(node[keyword] as never, node) ?? [],
      holds: ASSERTIONS[keyword]?.(node[keyword] as never, node),
    })),
);

/** The first keyword of a node that a value breaks, leaving subschemas aside. */
export function findBrokenKeyword(node: SchemaNode, value: unknown): Expectation | undefined {
  return listExpectations(node).find(({ holds }) => holds?.(value) === false);
}

/** What a value should be, as far as its schema says so simply. */
export function listChoices(schema: Schema): Choice[] {
  const nodes = [...collectAllOf(schema)];
  const expectations = nodes.flatMap(listExpectations);
  for (const wanted of ['const', 'enum', 'type']) {
    const found = expectations.find(({ keyword }) => keyword === wanted);
    if (found) return found.choices;
  }
  return nodes.flatMap(({ anyOf = [], oneOf = [] }) => [...anyOf, ...oneOf].flatMap(listChoices));
}
