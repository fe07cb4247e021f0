import Type, { type Static } from 'typebox';
import { closed, count, flag, listOrNull, optional, text } from '../../schema-parts.ts';

const atom = text('the package, as category/name');
const currentVersion = text('the version in the overlay');
const candidateVersion = text('the version found upstream');

const requirement = closed({
  package: atom,
  version: text('the version needed'),
  state: text('whether the overlay has it'),
});

const scanned = closed({
  package: atom,
  type: text('source, bin, or empty if unknown'),
  current_version: currentVersion,
  candidate_version: candidateVersion,
  has_update: flag('whether the upstream version is newer'),
  not_comparable: flag('whether the two versions could not be ordered'),
  orphaned: flag('whether the package has no ebuild left'),
  from_cache: flag('whether the upstream version came from the cache'),
  error: text('why the scan failed, or empty'),
  requirements: optional(listOrNull('packages that the bump needs', requirement)),
  held: optional(text('why the update is held back, or empty')),
});

const planEntry = closed({
  package: atom,
  current_version: currentVersion,
  candidate_version: candidateVersion,
  class: text('the size of the bump'),
  depth: text('how deep validation should go'),
  reason: text('what chose that depth'),
  skipped: flag('whether policy leaves the package out'),
});

const result = closed({
  package: atom,
  candidate_version: candidateVersion,
  outcome: text('the verdict over all gates'),
  state: optional(text('what should happen to the bump next')),
  depth: text('how deep validation went'),
  reason: text('why it has that outcome'),
  same_reason_as_plan: flag('whether the reason repeats the plan’s'),
  notes: optional(listOrNull('remarks on how it was validated', Type.String())),
});

const results = count('a number of results');

const check = closed({
  scanned: listOrNull('every package that was looked at', scanned),
  plan: listOrNull('the updates to validate', planEntry),
  results: listOrNull('the updates that were validated', result),
  tally: closed(
    { proved: results, errored: results, inconclusive: results, skipped: results },
    { description: 'the results by outcome' },
  ),
  states: optional(closed({ ready: results, wait: results, human: results, excluded: results })),
  distfiles_to_fetch: count('the most packages whose sources are needed'),
});

export default check;
export type CheckRun = Static<typeof check>;
export type Scanned = Static<typeof scanned>;
export type PlanEntry = Static<typeof planEntry>;
export type CheckResult = Static<typeof result>;
