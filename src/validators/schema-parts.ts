import Type, { type Static, type TProperties, type TSchema } from 'typebox';

// Helpers for the built-in schemas. Ajv compiles those at build time, and other modules import only their types,
// so this file never reaches the browser.
// Two annotations feed the messages: `expected` says a constraint in words, and `because` gives its reason.

export const text = (description: string, constraints = {}) => Type.String({ description, ...constraints });

export const flag = (description: string) => Type.Boolean({ description });

export const count = (description: string) => Type.Integer({ description, minimum: 0 });

export const dateTime = (description: string) =>
  text(description, {
    format: 'date-time',
    expected: 'a date and time with a zone, such as 2026-03-01T09:30:00Z',
  });

export const oneOf = <const Word extends string>(description: string, words: readonly Word[]) =>
  Type.Unsafe<Word>({ description, enum: words });

/** An object that allows no other keys. */
export const closed = <Properties extends TProperties>(properties: Properties, options = {}) =>
  Type.Object(properties, { additionalProperties: false, ...options });

export const anyObject = (description: string) =>
  Type.Unsafe<Record<string, unknown>>({ description, type: 'object' });

/** Go writes a list that was never filled as null. */
export const listOrNull = <Item extends TSchema>(description: string, items: Item) =>
  Type.Unsafe<Static<Item>[] | null>({ description, type: ['array', 'null'], items });

export const optional = Type.Optional;
