// Builds the JSON Schemas of formats, with their types. Such a schema names only what the reader reads, and allows any
// other member. Real tools write null for nearly anything that they may leave out, so null and absent mean the same.
// The annotations let the bundler drop a format's schema from the first load, which it could not do with TypeBox.

export interface Schema<Value = unknown> {
  type?: string | string[];
  enum?: readonly unknown[];
  [keyword: string]: unknown;
  /** Never present. It only carries the type. */
  '~value'?: [Value];
}

/** The type of the values that a schema allows. */
export type Infer<Given extends Schema> = NonNullable<Given['~value']>[0];

type Members = Record<string, Schema>;
type InferMembers<Given extends Members> = { [Key in keyof Given]: Infer<Given[Key]> };
type Maybe<Value> = Schema<Value | null | undefined>;

const allowsNull = ({ type, enum: values }: Schema): boolean =>
  values?.includes(null) ?? type?.includes('null') ?? true;

/** An object, in which each member that may not be null is required. */
/* @__NO_SIDE_EFFECTS__ */
export function object<Given extends Members>(properties: Given, keywords = {}): Schema<InferMembers<Given>> {
  const required = Object.entries(properties).flatMap(([key, schema]) => (allowsNull(schema) ? [] : key));
  return { type: 'object', ...(required.length > 0 && { required }), properties, ...keywords };
}

/* @__NO_SIDE_EFFECTS__ */
export const maybe = <Value>(schema: Schema<Value>): Maybe<Value> => ({
  ...schema,
  type: [schema.type ?? [], 'null'].flat(),
});

/* @__NO_SIDE_EFFECTS__ */
export const list = <Item>(items: Schema<Item>): Schema<Item[]> => ({ type: 'array', items });

/** An object with any keys. */
/* @__NO_SIDE_EFFECTS__ */
export const record = <Value>(additionalProperties: Schema<Value>): Schema<Record<string, Value>> => ({
  type: 'object',
  additionalProperties,
});

/** A member of no fixed type, or one that may have been written over before sharing. */
/* @__NO_SIDE_EFFECTS__ */
export const anything = (properties: Members = {}): Schema => ({ properties });

/* @__NO_SIDE_EFFECTS__ */
export const maybeList = <Item>(items: Schema<Item>) => maybe(list(items));

/* @__NO_SIDE_EFFECTS__ */
export const maybeObject = <Given extends Members>(properties: Given) => maybe(object(properties));

export const text: Schema<string> = { type: 'string' };
export const number: Schema<number> = { type: 'number' };
export const maybeText = maybe(text);
export const maybeNumber = maybe(number);
export const maybeFlag = maybe<boolean>({ type: 'boolean' });
