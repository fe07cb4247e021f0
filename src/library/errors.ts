import { reasonOf } from '../lib/words.ts';

/** A call that is wrong in itself, whatever the files hold. */
export class UsageError extends Error {}

/** Why a call to the system failed, without its code and the name of the call. */
export function systemReason(error: unknown): string {
  return reasonOf(error).replace(/^E[A-Z]+: (.*?),.*/s, '$1.');
}

/** An error with several causes, which the command prints on a line each. */
export class ManyErrors extends Error {
  readonly lines: readonly string[];

  constructor(lines: readonly string[]) {
    super(lines.join('\n'));
    this.lines = lines;
  }
}
