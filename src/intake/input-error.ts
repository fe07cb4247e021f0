import { LIMITS } from '../lib/limits.ts';
import { formatCount } from '../lib/words.ts';

/** An input cannot be read at all. The message is shown to the user, as a problem of `rule`. */
export class InputError extends Error {
  constructor(
    readonly rule: 'json/limit' | 'json/syntax',
    message: string,
  ) {
    super(message);
  }
}

const OVER_LIMIT = {
  bytes: `is larger than the limit of ${LIMITS.bytes / 1024 / 1024} MB, counted after unzipping`,
  depth: `is nested deeper than the limit of ${LIMITS.depth} levels`,
  values: `holds more than the limit of ${formatCount(LIMITS.values)} JSON values`,
  documents: `holds more than the limit of ${formatCount(LIMITS.documents)} documents`,
  files: `holds more than the limit of ${formatCount(LIMITS.files)} files`,
  innerZips: `lies inside more than the limit of ${LIMITS.innerZips} other zips`,
};

export function limitError(limit: keyof typeof OVER_LIMIT, inputName = 'The input'): InputError {
  return new InputError('json/limit', `${inputName} ${OVER_LIMIT[limit]}.`);
}
