import Type, { type Static, type TProperties, type TSchema } from 'typebox';

// Parts for the formats that many tools write. Their schemas name only what is read, and real tools write null for
// nearly anything that they may leave out.

/** A member that may be absent or null. */
export const maybe = <Schema extends TSchema>(schema: Schema) =>
  Type.Optional(
    Type.Unsafe<Static<Schema> | null>({
      ...schema,
      type: [(schema as { type?: string }).type, 'null'].flat(),
    }),
  );

export const someText = maybe(Type.String());
export const someNumber = maybe(Type.Number());
export const someFlag = maybe(Type.Boolean());
export const someList = <Item extends TSchema>(items: Item) => maybe(Type.Array(items));
export const someObject = <Properties extends TProperties>(properties: Properties) =>
  maybe(Type.Object(properties));

/** A member of no fixed type, or one that may have been written over before sharing. */
export const anything = (properties: TProperties = {}) => Type.Optional(Type.Unsafe<unknown>({ properties }));

export const byKey = <Value extends TSchema>(values: Value) =>
  Type.Unsafe<Record<string, Static<Value>>>({ type: 'object', additionalProperties: values });
