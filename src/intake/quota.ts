import { LIMITS } from '../lib/limits.ts';
import { limitError } from './input-error.ts';

const COUNTED = ['bytes', 'documents', 'files'] as const;

/**
 * Counts the bytes, documents and files that are unpacked from one file or folder, and enforces `LIMITS` on the
 * totals. Nested archives share one quota, so nesting cannot get around a limit.
 */
export class Quota {
  /** @param inputName what the error message calls the file or folder */
  constructor(
    private readonly inputName?: string,
    private readonly spent = { bytes: 0, documents: 0, files: 0 },
  ) {}

  /** Throws if any of the limits is exceeded, not only this one, in case a caller caught an earlier error. */
  spend(limit: (typeof COUNTED)[number], amount: number): void {
    this.spent[limit] += amount;
    const exceeded = COUNTED.find((counted) => this.spent[counted] > LIMITS[counted]);
    if (exceeded) throw limitError(exceeded, this.inputName);
  }

  copy(): Quota {
    return new Quota(this.inputName, { ...this.spent });
  }
}
