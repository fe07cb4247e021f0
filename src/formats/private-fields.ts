import type { MemberInContext, SensitiveField } from '../model/sensitive.ts';

/** What a field can hold. Links store these keys to say what was removed, so they never change. */
const CONTENTS = {
  settings: { label: 'a test run’s settings and environment', privacy: 'private' },
  attachments: { label: 'the bodies of attachments', privacy: 'private' },
  code: { label: 'the code of tests, and coverage', privacy: 'private' },
  output: { label: 'tests’ messages, output and metadata', privacy: 'verbatim' },
  // Every finding may have these, and the page shows none of them.
  sources: { label: 'source code and fixes', privacy: 'private', needsNoMask: true },
  invocation: { label: 'a scan’s command line, environment and requests', privacy: 'private' },
  messages: { label: 'the messages of findings', privacy: 'verbatim' },
} as const;

export interface PrivateFields {
  holds: keyof typeof CONTENTS;
  /** Keys at any depth, or paths that start with `/`, with a space between them. */
  at: string;
  /** Tells the field from other members with its key. Without it, all but empty lists and objects are the field. */
  applies?: (member: MemberInContext) => boolean;
  /** A removed field keeps its key unless this is false, since rules may count the keys. */
  keepsKey?: boolean;
}

export const isFilled = ({ value }: MemberInContext): boolean =>
  typeof value !== 'object' || Object.keys(value ?? {}).length > 0;

export const toSensitiveFields = (fields: readonly PrivateFields[], variant: string): SensitiveField[] =>
  fields.flatMap(({ holds, at, applies = isFilled, keepsKey = true }) =>
    at.split(' ').map((key) => ({
      id: holds,
      ...CONTENTS[holds],
      variant,
      applies,
      keepsKey,
      path: key.startsWith('/') ? key : `/**/${key}`,
    })),
  );
