import { asObjects } from '../lib/json.ts';
import { baseName } from '../lib/paths.ts';
import type { Attachment, Attempt } from '../model/failure.ts';
import { toText } from './reading.ts';
import type { TestResult } from './test-run.ts';

// What the readers of test formats share to describe a test's attempts, tags and owners.

/** Only these tests get attempts, so that a large run that passed stays small. */
export const isFailedOrFlaky = ({ status }: Pick<TestResult, 'status'>): boolean =>
  status === 'failed' || status === 'flaky';

/** The attempt that gave a test its result. A flaky test's message belongs to an earlier attempt. */
export function toLastAttempt(
  { status, duration, message, output }: TestResult,
  more?: Partial<Attempt>,
): Attempt {
  const ending = status === 'flaky' ? { status: 'passed' } : { status, message };
  return { ...ending, duration, output, attachments: [], ...more };
}

/** An attempt of which the report has only the error. */
export const toFailedAttempt = (message: string): Attempt => ({ status: 'failed', message, attachments: [] });

export const toFileAttachment = (path: string, name?: string): Attachment => ({
  name: name || baseName(path),
  path,
});

/** The owners among Playwright's annotations, which its CTRF reporter writes too. */
export const readOwners = (annotations: unknown): string[] =>
  asObjects(annotations).flatMap((note) =>
    /^owners?$/i.test(toText(note['type'])) ? toText(note['description']) : [],
  );

/** Spread this into a result. It adds no key if there is neither. Only some writers keep the `@` of a tag. */
export function toLabels(
  tags: string[],
  owners: string[] = [],
): Pick<TestResult, 'tags' | 'owners'> | undefined {
  if (tags.length + owners.length === 0) return undefined;
  const distinct = (words: string[]) =>
    words.some(Boolean) ? [...new Set(words.filter(Boolean))] : undefined;
  return { tags: distinct(tags.map((tag) => tag.replace(/^@/, ''))), owners: distinct(owners) };
}
