import { member } from '../../lib/json.ts';

// The words that reports of any tool tend to use. They only order and arrange what is shown.

const bare = (key: string): string => key.toLowerCase().replace(/[^a-z\d]/g, '');
const anyOf = (pattern: RegExp) => (key: string) => pattern.test(bare(key));

export const isStatusKey = anyOf(
  /^(status|severity|level|outcome|result|state|verdict|conclusion|action|ok|passed|success)$/,
);
export const isMessageKey = anyOf(
  /^(msg|messagetext|reason|error|description|summary|output|title)$|messages?$/,
);
export const isLocationKey = anyOf(/^(file|filename|filepath|path|uri|line|startline)$/);
export const isFindingsKey = anyOf(
  /(results|findings|tests|cases|messages|issues|vulnerabilities|diagnostics|errors|violations|changes|checks)$/,
);
export const isSettingsKey = anyOf(
  /^(config|configuration|settings|options|meta|metadata|tool|rules|env|environment|schema)$/,
);
export const isVersionKey = anyOf(/version|release/);

const NAME_KEYS = [
  /^fullname$/,
  /^address$/,
  /^name$/,
  /^(title|label|test)$/,
  /^(id|key)$/,
  /^(rule|ruleid|code)$/,
  /^(file|filename|filepath|path|target)$/,
  /(name|id)$/,
];

/** The key that names a record of a list. It does not depend on the order of keys, or a comparison would match no rows. */
export function nameKeyOf(
  keys: Iterable<string>,
  records: readonly unknown[],
  listName: string,
): string | undefined {
  // For example, VulnerabilityID in a list called Vulnerabilities.
  const isNamedAfterList = (key: string): boolean =>
    /.(id|name)$/.test(key) && listName.length > 3 && key.startsWith(bare(listName).slice(0, 4));
  const rankOf = (key: string): number =>
    isNamedAfterList(bare(key)) ? 0 : NAME_KEYS.findIndex((pattern) => pattern.test(bare(key)));
  return [...keys]
    .filter(
      (key) =>
        rankOf(key) !== -1 &&
        records.some((record) => ['string', 'number'].includes(typeof member(record, key))),
    )
    .toSorted((a, b) => rankOf(a) - rankOf(b) || (a < b ? -1 : 1))[0];
}

const SEVERITIES =
  'blocker fatal critical high severe major error medium moderate warning warn low minor note notice info information informational hint negligible debug trace none unknown'.split(
    ' ',
  );

/** The worst comes first. */
export function severityRank(word: string): number | undefined {
  const rank = SEVERITIES.indexOf(word.toLowerCase());
  return rank === -1 ? undefined : rank;
}
