import { LIMITS } from '../lib/limits.ts';
import { overLimit } from './refusal.ts';

const COUNTED = ['bytes', 'documents', 'files'] as const;

/** Counts all that is unpacked from one file or folder, however it is nested, so that it shares one set of limits. */
export class Allowance {
  /** @param inputName what a refusal calls the file or folder */
  constructor(
    private readonly inputName?: string,
    private readonly spent = { bytes: 0, documents: 0, files: 0 },
  ) {}

  /** Throws a `Refusal` if any limit is exceeded, not only this one, so an overrun that an inner caller caught still counts. */
  spend(limit: (typeof COUNTED)[number], amount: number): void {
    this.spent[limit] += amount;
    const exceeded = COUNTED.find((counted) => this.spent[counted] > LIMITS[counted]);
    if (exceeded) throw overLimit(exceeded, this.inputName);
  }

  copy(): Allowance {
    return new Allowance(this.inputName, { ...this.spent });
  }
}
