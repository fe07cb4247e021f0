import { type JsonObject, member } from '../lib/json.ts';

// The `x-tallyglass` member of a schema, which extension.schema.json describes.

export interface SubjectsSpec {
  at: string;
  name?: string[];
  status?: string;
  reason?: string;
  success?: unknown[];
  failure?: unknown[];
}

export interface Invariant {
  id: string;
  at?: string;
  counts?: string;
  sums?: string;
  where?: JsonObject;
  unique?: string;
  each?: string;
  in?: string;
}

export interface Extension {
  subjects?: SubjectsSpec;
  time?: string;
  invariants?: Invariant[];
}

export const extensionOf = (schema: unknown): Extension => member(schema, 'x-tallyglass') ?? {};

/** Makes the test for whether a value equals an allowed one, or any value of a list of them. */
export function among(allowed: unknown): (value: unknown) => boolean {
  const options = [allowed].flat();
  const [only] = options;
  if (options.length === 1 && typeof only !== 'object') return (value) => value === only;
  const texts = new Set(options.map((option) => JSON.stringify(option)));
  return (value) =>
    typeof value === 'object' && value !== null ? texts.has(JSON.stringify(value)) : options.includes(value);
}
