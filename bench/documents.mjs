// Seeded documents of any size, for the benchmark and for tests that need long tables.

const CATEGORIES = [
  'app-misc',
  'dev-lang',
  'dev-libs',
  'dev-python',
  'kde-plasma',
  'media-libs',
  'net-misc',
  'sys-apps',
];
const SYLLABLES = ['lib', 'gst', 'qt', 'py', 'net', 'font', 'xml', 'way', 'core', 'tool', 'zip', 'av'];

/** A linear congruential generator. Gives whole numbers below its argument. */
function seeded(seed) {
  let state = seed;
  return (below) =>
    Math.floor(((state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32) * below);
}

export const envelope = (kind, payload) => ({
  schema: 2,
  kind,
  title: 'Benchmark',
  complete: true,
  not_evaluated: 0,
  payload,
});

function toGroup(rows) {
  const [{ local_version, remote_version, package: label }] = rows;
  const members = rows.map((row) => row.package);
  const counts = new Map();
  for (const [category] of members.map((name) => name.split('/')))
    counts.set(category, (counts.get(category) ?? 0) + 1);
  return {
    label,
    local_version,
    remote_version,
    members,
    by_category: [...counts].map(([category, count]) => ({ category, count })),
  };
}

/** A consistent compare run. Nine rows in ten are kept, and about every twenty of those share a KeepGroup. */
export function compareRun(size) {
  const random = seeded(size);
  const pick = (words) => words[random(words.length)];
  const lists = { redundant: [], needs_rebase: [], keep: [], unknown: [] };
  const byPair = new Map();
  for (let index = 0; index < size; index++) {
    const pair = random(Math.ceil(size / 20));
    const [older, newer] = [0, 1].map((step) => `${pair % 40}.${Math.floor(pair / 40)}.${step}`);
    const row = {
      package: `${pick(CATEGORIES)}/${pick(SYLLABLES)}${pick(SYLLABLES)}-${index}x`,
      local_version: newer,
      remote_version: older,
      status: 'newer',
      reading: 'not comparable',
      diff: 'not compared',
      reason: '',
      further_findings: [],
      cause: '',
      error: '',
    };
    const lot = random(100);
    if (lot < 6)
      lists.redundant.push({
        ...row,
        remote_version: newer,
        status: 'up-to-date',
        reading: lot < 4 ? 'not requested' : 'read',
        diff: lot < 4 ? 'identical' : `+${random(30)}/-${random(30)}`,
      });
    else if (lot < 9)
      lists.needs_rebase.push({
        ...row,
        local_version: older,
        remote_version: newer,
        status: 'outdated',
        reason: 'carries a local patch',
      });
    else if (lot < 10) lists.unknown.push({ ...row, reason: 'no entry declares it' });
    else if (lot < 18) lists.keep.push({ ...row, reason: 'carries a local patch' });
    else {
      lists.keep.push(row);
      byPair.set(pair, [...(byPair.get(pair) ?? []), row]);
    }
  }
  const groups = [...byPair.values()].filter((rows) => rows.length > 1).map(toGroup);
  return envelope('overlay.compare', {
    repository: 'gentoo',
    scanned: size,
    in_both: size,
    only_local: 0,
    ...lists,
    keep_groups: groups.toSorted(
      (a, b) => b.members.length - a.members.length || (a.label < b.label ? -1 : 1),
    ),
    verdicts: Object.fromEntries(Object.entries(lists).map(([list, rows]) => [list, rows.length])),
    unread: size - lists.redundant.filter(({ reading }) => reading === 'read').length,
    notes: [],
    reading_failures: [],
  });
}

/** One night's autoupdate check. About one package in seven has an update, and some of those fail for a week. */
export function checkRun(size, night) {
  const payload = {
    scanned: [],
    plan: [],
    results: [],
    tally: { proved: 0, errored: 0, inconclusive: 0, skipped: 0 },
  };
  for (let index = 0; index < size; index++) {
    const fails = (index * 31 + Math.floor(night / 7) * 17) % 60 === 0;
    const hasUpdate = fails || (index + night) % 7 === 0;
    const common = {
      package: `category-${index % 20}/package-${index}`,
      current_version: `1.${night}`,
      candidate_version: `1.${night + Number(hasUpdate)}`,
    };
    payload.scanned.push({
      ...common,
      type: 'source',
      has_update: hasUpdate,
      not_comparable: false,
      orphaned: false,
      from_cache: false,
      error: '',
      requirements: [],
    });
    if (!hasUpdate) continue;
    const [outcome, reason] = [fails ? 'errored' : 'proved', 'minor bumps are configured'];
    payload.plan.push({ ...common, class: 'minor', depth: 'configure', reason, skipped: false });
    payload.results.push({
      package: common.package,
      candidate_version: common.candidate_version,
      outcome,
      depth: 'configure',
      reason: fails ? 'a patch does not apply' : reason,
      same_reason_as_plan: !fails,
    });
    payload.tally[outcome]++;
  }
  return envelope('autoupdate.check', { ...payload, distfiles_to_fetch: payload.plan.length });
}
