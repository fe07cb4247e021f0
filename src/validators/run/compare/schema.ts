import Type, { type Static } from 'typebox';
import { closed, count, flag, listOrNull, optional, text } from '../../schema-parts.ts';

const atom = text('the package, as category/name');
const versions = {
  local_version: text('the version in the overlay'),
  remote_version: text('the version in the other repository, or empty'),
};

const row = closed({
  package: atom,
  ...versions,
  status: text('how the two versions relate'),
  reading: text('whether anybody read the difference'),
  diff: text('what comparing the files found'),
  reason: text('the first finding, or empty'),
  further_findings: listOrNull('the findings after the first', Type.String()),
  cause: optional(text('why a lookup or reading failed, or empty')),
  error: optional(text('the text of that failure')),
  proved_ours: optional(flag('whether the difference is known to be the overlay’s own work')),
});

const group = closed({
  label: text('a heading for the group'),
  ...versions,
  members: listOrNull('the packages with this version pair', Type.String()),
  by_category: listOrNull(
    'the members by category',
    closed({ category: text('a category'), count: count('its members') }),
  ),
});

const failure = closed({ cause: text('why readings failed'), count: count('how many did') });
const unanswered = closed({ package: atom, ...versions, reason: text('why there is no answer') });
const packages = count('a number of packages');

// The four lists get their rows from one pattern, so that Ajv compiles the row once and not four times.
const rows = (description: string) =>
  Type.Unsafe<Static<typeof row>[] | null>({ description, type: ['array', 'null'] });
const patternProperties = { '^(redundant|needs_rebase|keep|unknown)$': { items: row } };

const compare = closed(
  {
    repository: text('the repository compared against'),
    scanned: count('the packages in the overlay'),
    in_both: count('those that the other repository has too'),
    only_local: count('those that only the overlay has'),
    redundant: rows('packages to remove'),
    needs_rebase: rows('packages whose changes need a newer base'),
    keep: rows('packages to keep'),
    keep_groups: listOrNull('kept packages that share a version pair', group),
    unknown: rows('packages without a recommendation'),
    verdicts: closed(
      { keep: packages, redundant: packages, needs_rebase: packages, unknown: packages },
      { description: 'all packages by recommendation' },
    ),
    unread: count('the comparisons that nobody read'),
    notes: listOrNull('remarks on the run', Type.String()),
    reading_failures: optional(listOrNull('failed readings by cause', failure)),
    unanswered: optional(listOrNull('packages that the run could not answer for', unanswered)),
  },
  { patternProperties },
);

export default compare;
export type CompareRun = Static<typeof compare>;
export type CompareRow = Static<typeof row>;
export type KeepGroup = Static<typeof group>;
