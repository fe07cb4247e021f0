/** The parts of an Ajv error that messages are made of. A `message` follows the value's name, in place of the usual wording. */
export interface SchemaError {
  keyword: string;
  instancePath: string;
  params: Record<string, unknown>;
  parentSchema?: unknown;
  data?: unknown;
  message?: string;
  /** Returns a suggestion such as “Did you mean …?”. It is given the value without its private parts. */
  hint?: (shown: unknown) => string | undefined;
}

/** A schema that is ready to run. Errors go to a callback one by one, since there may be millions. */
export interface SchemaCheck {
  eachError(value: unknown, onError: (error: SchemaError) => void): void;
  schema?: unknown;
}
