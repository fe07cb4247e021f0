import { asText } from '../lib/json.ts';
import { LIMITS } from '../lib/limits.ts';
import { getOrCreate } from '../lib/memo.ts';
import { childPointer } from '../lib/pointer.ts';
import type { SchemaCheck, SchemaError } from './check.ts';
import { isMisspelling } from './spelling.ts';

export interface Mistake {
  at: string;
  error: SchemaError;
  /** For a misspelt key, the pointer of the required one that it stands for. */
  meant?: string;
}

interface Mistakes {
  /** The first mistakes, at most one for each pointer. */
  mistakes: Mistake[];
  /** The number of further mistakes, and the pointers of the lists or objects that contain them. */
  untracked: number;
  untrackedParts: string[];
}

interface Options {
  base?: string;
  /** Collects the pointers of unknown keys, which then do not count as mistakes. */
  unknownKeys?: string[];
}

/** Runs a schema. A misspelt key becomes one mistake, though a validator reports a missing key and an unknown key. */
export function findMistakes(
  check: SchemaCheck,
  value: unknown,
  { base = '', unknownKeys }: Options = {},
): Mistakes {
  const mistakes = new Map<string, Mistake>();
  const untrackedParts = new Set<string>();
  let untracked = 0;
  const misspellings = new Map<string, Map<string, boolean>>();
  // The errors of one value arrive together, so only the latest value is tracked.
  let current = { path: '', missing: [] as string[], isFaulty: false, isNoted: false };
  let lastWithMissing = current;

  function findIntendedKey(key: string): string | undefined {
    const known = getOrCreate(misspellings, key, () => new Map<string, boolean>());
    return lastWithMissing.missing.find((required) =>
      getOrCreate(known, required, () => isMisspelling(key, required)),
    );
  }

  check.eachError(value, (error) => {
    const { keyword, instancePath, params } = error;
    if (keyword === 'if') return;
    if (instancePath !== current.path)
      current = { path: instancePath, missing: [], isFaulty: false, isNoted: false };
    const key = params['missingProperty'] ?? params['additionalProperty'];
    if (keyword === 'required') {
      if (current.missing.includes(asText(key))) return;
      (lastWithMissing = current).missing.push(asText(key));
    }
    const isUnknown = keyword === 'additionalProperties';
    const meant =
      isUnknown && lastWithMissing.path === instancePath ? findIntendedKey(asText(key)) : undefined;
    if (isUnknown && meant === undefined && unknownKeys) {
      // Once mistakes are only counted, listing more unknown keys would only cost memory.
      if (untracked === 0) unknownKeys.push(childPointer(base + instancePath, asText(key)));
      return;
    }

    if (mistakes.size < LIMITS.trackedMistakes && untracked === 0) {
      const pointer = base + instancePath;
      const mistake: Mistake = { at: typeof key === 'string' ? childPointer(pointer, key) : pointer, error };
      if (meant !== undefined) mistakes.delete((mistake.meant = childPointer(pointer, meant)));
      if (!mistakes.has(mistake.at)) mistakes.set(mistake.at, mistake);
      return;
    }
    if (meant === undefined && (key !== undefined || !current.isFaulty)) untracked++;
    current.isFaulty ||= key === undefined;
    if (!current.isNoted)
      untrackedParts.add(base + instancePath.replace(/\/\d+(?:\/.*)?$|(?<=.)\/[^/]*$/s, ''));
    current.isNoted = true;
  });
  return { mistakes: [...mistakes.values()], untracked, untrackedParts: [...untrackedParts] };
}
