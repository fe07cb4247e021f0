import { LIMITS } from '../lib/limits.ts';
import { formatCount } from '../lib/words.ts';

/** An input that is turned away whole, before there is any text to show. */
export class Refusal extends Error {
  constructor(
    readonly rule: 'json/limit' | 'json/syntax',
    message: string,
  ) {
    super(message);
  }
}

const OVER_LIMIT = {
  bytes: `The input is larger than the limit of ${LIMITS.bytes / 1024 / 1024} MB, counted after unzipping.`,
  depth: `The JSON is nested deeper than the limit of ${LIMITS.depth} levels.`,
  values: `The input holds more than the limit of ${formatCount(LIMITS.values)} JSON values.`,
  documents: `The input holds more than the limit of ${formatCount(LIMITS.documents)} documents.`,
  files: `The folder or zip holds more than the limit of ${formatCount(LIMITS.files)} files.`,
};

export function overLimit(limit: keyof typeof OVER_LIMIT): Refusal {
  return new Refusal('json/limit', OVER_LIMIT[limit]);
}
