import { getErrorMessage } from '../lib/words.ts';

/** A mistake in the arguments or options, and not in a file. */
export class UsageError extends Error {}

/** Why a call to the system failed, without its code and the name of the call. */
export function describeSystemError(error: unknown): string {
  return getErrorMessage(error).replace(/^E[A-Z]+: (.*?),.*/s, '$1.');
}

/** An error with several causes, which the command prints on a line each. */
export class ManyErrors extends Error {
  constructor(readonly lines: readonly string[]) {
    super(lines.join('\n'));
  }
}
