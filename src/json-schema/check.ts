/** The parts of an Ajv error that messages are made of. A `message` follows the value's name, in place of the usual wording. */
export interface SchemaError {
  keyword: string;
  instancePath: string;
  params: Record<string, unknown>;
  parentSchema?: unknown;
  data?: unknown;
  message?: string;
  /** Gives a sentence on what may have been meant. It gets only what may be shown of the value. */
  hint?: (shown: unknown) => string | undefined;
}

/** A schema that is ready to run. Errors are handed on one by one, since there may be millions. */
export interface SchemaCheck {
  eachError(value: unknown, onError: (error: SchemaError) => void): void;
  schema?: unknown;
}

/** What is wrong at a JSON Pointer, in words. */
export interface WordedMistake {
  at: string;
  message: string;
}
