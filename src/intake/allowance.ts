import { LIMITS } from '../lib/limits.ts';
import { overLimit } from './refusal.ts';

const COUNTED = ['bytes', 'documents', 'files'] as const;

/** Counts all that is unpacked from one file or folder, however it is nested, so that it shares one set of limits. */
export class Allowance {
  /** @param subject what a refusal calls the file or folder */
  constructor(
    private readonly subject?: string,
    private readonly spent = { bytes: 0, documents: 0, files: 0 },
  ) {}

  /** Throws a `Refusal` while any limit is passed, so an overrun that was caught further in is not forgotten. */
  spend(limit: (typeof COUNTED)[number], amount: number): void {
    this.spent[limit] += amount;
    const passed = COUNTED.find((counted) => this.spent[counted] > LIMITS[counted]);
    if (passed) throw overLimit(passed, this.subject);
  }

  copy(): Allowance {
    return new Allowance(this.subject, { ...this.spent });
  }
}
