import { Check } from 'typebox/schema';
import { jsonText } from '../lib/json.ts';
import { listInWords, plural, quote, shorten } from '../lib/words.ts';
import { type Schema, type SchemaNode, withIncluded } from './graph.ts';
import { TYPE_NAMES } from './messages.ts';

// What a schema asks of a value, in words that follow "must be".

const literal = (value: unknown): string =>
  typeof value === 'string' ? quote(value) : shorten(jsonText(value), 100);
const MOST_CHOICES = 12;

export function anyOfWords(words: readonly string[]): string {
  const distinct = [...new Set(words)];
  return distinct.length > MOST_CHOICES || distinct.length < 3
    ? listInWords(distinct, 'or')
    : `${distinct.slice(0, -1).join(', ')} or ${distinct.at(-1)}`;
}

type Wording = { [Key in keyof SchemaNode]?: (argument: Exclude<SchemaNode[Key], undefined>) => string[] };

/** The keywords that judge a value by itself, the most telling first. Each gives the alternatives that it allows. */
const WORDING: Wording = {
  const: (value) => [literal(value)],
  enum: (values) => values.map(literal),
  type: (types) => [types].flat().map((type) => TYPE_NAMES[type] ?? type),
  minimum: (limit) => [`at least ${limit}`],
  maximum: (limit) => [`at most ${limit}`],
  exclusiveMinimum: (limit) => [`more than ${limit}`],
  exclusiveMaximum: (limit) => [`less than ${limit}`],
  multipleOf: (step) => [`a multiple of ${step}`],
  minLength: (limit) => [`text of at least ${plural(limit, 'character')}`],
  maxLength: (limit) => [`text of at most ${plural(limit, 'character')}`],
  pattern: ({ source }) => [`text that matches ${shorten(source, 120)}`],
  minItems: (limit) => [`a list of at least ${plural(limit, 'item')}`],
  maxItems: (limit) => [`a list of at most ${plural(limit, 'item')}`],
  minProperties: (limit) => [`an object of at least ${plural(limit, 'key')}`],
  maxProperties: (limit) => [`an object of at most ${plural(limit, 'key')}`],
};

const KEYWORDS = Object.keys(WORDING) as (keyof SchemaNode)[];
const wordsFor = (node: SchemaNode, keyword: keyof SchemaNode): string[] =>
  WORDING[keyword]?.(node[keyword] as never) ?? [];

/** The first keyword of a node that a value breaks, leaving subschemas aside. */
export function brokenKeyword(
  node: SchemaNode,
  value: unknown,
): { keyword: string; choices: string[] } | undefined {
  const keyword = KEYWORDS.find(
    (candidate) => candidate in node && !Check({ [candidate]: node[candidate] }, value),
  );
  return keyword && { keyword, choices: wordsFor(node, keyword) };
}

/** What a missing value should be, as far as its schema says so simply. */
export function choicesOf(schema: Schema): string[] {
  const nodes = [...withIncluded(schema)];
  for (const keyword of ['const', 'enum', 'type'] as const) {
    const node = nodes.find((candidate) => keyword in candidate);
    if (node) return wordsFor(node, keyword);
  }
  return nodes.flatMap(({ anyOf = [], oneOf = [] }) => [...anyOf, ...oneOf].flatMap(choicesOf));
}
