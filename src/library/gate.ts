// What the gates of `check` and `history` have in common: which doubts count, and the line that says why a gate is red.
import { formatList, plural } from '../lib/words.ts';
import type { Doubt } from '../model/doubt.ts';
import type { Options } from './options.ts';

/** Why a gate is red: 1 for a failure, and 2 for a doubt. The message is the last line of the output. */
export interface RedGate {
  exitStatus: 1 | 2;
  message: string;
}

const RUN_AGAIN = 'Mend the cause and run it again, or give --allow-missing if that is intended.';

/** The messages of the other doubts say what to do themselves. */
const ADVICE: Partial<Record<Doubt['id'], string>> = {
  unreadable:
    'Have the job write a whole report in a format that Tallyglass reads, or leave the file out with --ignore.',
  'missing-run': RUN_AGAIN,
  'missing-part': RUN_AGAIN,
  'no-subjects': 'Mend the job or the schema, or leave the report out with --ignore.',
};

const isMissing = ({ id }: Doubt): boolean => id === 'missing-run' || id === 'missing-part';

/** With one of these doubts, not even the failures are sure: a regression could be a fix, or an old failure. */
const outranksFailures = ({ id }: Doubt): boolean => id === 'layout' || id === 'order' || id === 'unreadable';

export const toFailure = (why: string): RedGate => ({ exitStatus: 1, message: `Failure (exit 1): ${why}` });
export const toDoubt = (why: string): RedGate => ({ exitStatus: 2, message: `Doubt (exit 2): ${why}` });

export const UNOPENED = toDoubt(
  'A path could not be opened. Check that its job ran and wrote a report there.',
);

/** @param what such as "2 tests newly fail" */
export function describeUnknownFailures(
  what: string,
  names: readonly string[],
  count = names.length,
): string {
  // A test that fails in several jobs is named once.
  const distinct = [...new Set(names)];
  const list = formatList(distinct, 'and', distinct.length + count - names.length);
  return `${what}: ${list}. Fix ${count > 1 ? 'them' : 'it'}, or write a file of known failures with \`tallyglass accept\` and give that too.`;
}

/** @param failure what fails and what to do about it, if anything does */
export function judgeGate(
  failure: string | undefined,
  allDoubts: readonly Doubt[],
  { allowMissing }: Options,
): RedGate | undefined {
  const doubts = allDoubts.filter((doubt) => !(allowMissing && isMissing(doubt)));
  const decisive = doubts.find(outranksFailures) ?? (failure ? undefined : doubts[0]);
  const count = new Set(doubts.map(({ message }) => message)).size;
  // Accepting the failures would not make such a gate pass, so the line says that there is more.
  const besides = count > 0 ? ` There ${count > 1 ? 'are' : 'is'} also ${plural(count, 'doubt')}.` : '';
  if (!decisive) return failure ? toFailure(failure + besides) : undefined;
  const others = count - 1;
  const sentences = [
    decisive.message,
    ADVICE[decisive.id],
    others > 0 && `There ${others > 1 ? 'are' : 'is'} ${plural(others, 'more doubt')}.`,
    `[${decisive.id}]`,
  ];
  return toDoubt(sentences.filter(Boolean).join(' '));
}
