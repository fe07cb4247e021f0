import { type JsonObject, getMember } from '../lib/json.ts';

// The `x-tallyglass` member of a schema, which extension.schema.json describes.

export interface SubjectsSpec {
  at: string;
  name?: string[];
  status?: string;
  reason?: string;
  success?: unknown[];
  failure?: unknown[];
  other?: unknown[];
  fails?: string;
  absent?: 'fixed';
  /** The key of each number to follow from run to run, by the measure's name. */
  measures?: Record<string, string>;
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
  rule?: string;
  message?: string;
}

export interface Extension {
  detect?: string[];
  subjects: SubjectsSpec[];
  time?: string;
  invariants: Invariant[];
}

type Written = Partial<Omit<Extension, 'subjects'>> & { subjects?: SubjectsSpec | SubjectsSpec[] };

/** Merges the `x-tallyglass` of some valid schemas. The first to have a member wins, but all invariants are kept. */
export function mergeExtensions(schemas: readonly unknown[]): Extension {
  const written = schemas.map((schema): Written => getMember(schema, 'x-tallyglass') ?? {});
  return {
    detect: written.find(({ detect }) => detect)?.detect,
    subjects: [written.find(({ subjects }) => subjects)?.subjects ?? []].flat(),
    time: written.find(({ time }) => time)?.time,
    invariants: written.flatMap(({ invariants = [] }) => invariants),
  };
}

/** True if the schema says how a row succeeds or fails. */
export const isJudged = ({ status, fails, absent }: SubjectsSpec): boolean =>
  (status ?? fails ?? absent) !== undefined;

/** Returns a test for whether a value equals `allowed`, or one of its items if `allowed` is a list. */
export function matchesAnyOf(allowed: unknown): (value: unknown) => boolean {
  const options = [allowed].flat();
  const [only] = options;
  if (options.length === 1 && typeof only !== 'object') return (value) => value === only;
  const texts = new Set(options.map((option) => JSON.stringify(option)));
  return (value) =>
    typeof value === 'object' && value !== null ? texts.has(JSON.stringify(value)) : options.includes(value);
}
