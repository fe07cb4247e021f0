import { quote } from '../../lib/words.ts';
import type { Validator } from '../../model/kind.ts';
import type { KnownEvidence, KnownFailure, EntryState } from '../../model/known-failure.ts';
import { type Violations, type Rule, skip } from '../../model/rule.ts';
import { each } from '../rows.ts';
import { knownFailuresRecognition } from './recognition.ts';
import type { KnownFailuresFile } from './schema.ts';
import validate from './schema.ts?ajv';

interface Checked {
  file: KnownFailuresFile;
  evidence: KnownEvidence | undefined;
}

/** Yields a note for each entry whose status has a sentence in `sentences`. */
function* noteEntries(
  { file, evidence }: Checked,
  sentences: Partial<Record<EntryState, (entry: KnownFailure) => string>>,
): Violations {
  if (!evidence) return skip('The file has a mistake, so it accepts nothing.');
  return yield* each(file.failures, (entry, index) => {
    const sentence = sentences[evidence.states[index] ?? 'unused'];
    const name = evidence.privateEntries.includes(index) ? 'a private name' : quote(entry.name);
    const where = entry.in === undefined ? entry.series : quote(entry.in);
    const series = where === undefined ? '' : ` in ${where}`;
    return (
      sentence && { at: `/failures/${index}`, message: `The entry for ${name}${series} ${sentence(entry)}` }
    );
  });
}

const RULES: Rule<Checked>[] = [
  {
    id: 'known-failures/expired',
    severity: 'note',
    description: 'No entry is past its `until`.',
    check: (checked) =>
      noteEntries(checked, { 'run out': ({ until }) => `ran out on ${until}, and accepts nothing.` }),
  },
  {
    id: 'known-failures/unneeded',
    severity: 'note',
    description:
      'No entry is for something that succeeds in the newest runs, or that their scans no longer report.',
    check: (checked) =>
      noteEntries(checked, {
        succeeds: () => 'is no longer needed: that now succeeds.',
        'not reported': () => 'may no longer be needed: no open scan reports that.',
      }),
  },
];

export const knownFailuresValidator: Validator<KnownEvidence | undefined> = {
  ...knownFailuresRecognition,
  rules: RULES,
  validate(value, checker, evidence) {
    const file = checker.schema<KnownFailuresFile>(validate, value);
    checker.rules(RULES, () => ({ file: file.value, evidence }));
  },
};
