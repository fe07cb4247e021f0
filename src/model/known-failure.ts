export const KNOWN_FAILURES_KIND = 'known-failures';
export const KNOWN_FAILURES_TAG = 'known-failures@1';

/** Why a failure is accepted, and for how long. */
export interface Acceptance {
  reason?: string;
  url?: string;
  /** The last day on which it holds, in UTC. */
  until?: string;
}

/** An entry of a file of known failures. */
export interface KnownFailure extends Acceptance {
  /** `*` stands for any text, `\*` for a star, and `>` for `›`. */
  name: string;
  /** A kind, or a kind and its variant. */
  series?: string;
  /** Text that the report's path must contain, such as `windows`. */
  in?: string;
}

/** How an entry stands against today's date and the newest open reports. */
export type EntryState = 'in use' | 'run out' | 'succeeds' | 'not reported' | 'unused';

/** What the check of a file of known failures learns from the reports. */
export interface KnownEvidence {
  /** One for each entry. */
  states: readonly EntryState[];
  /** The indexes of the entries that spell out a name which a report keeps private. */
  privateEntries: readonly number[];
}

export function describeAcceptance({ reason, url, until }: Acceptance): string {
  const terms = [until && `until ${until}`, url].filter(Boolean).join(', ');
  return [reason || 'No reason is given.', terms && `(${terms})`].filter(Boolean).join(' ');
}
