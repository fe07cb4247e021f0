import { groupBy } from '../lib/lists.ts';
import { ALIKE, namesIn, overlapOf, type Part } from './parts.ts';
import type { Stamp, StampedPath } from './stamps.ts';

/** What the stamps in the paths of some reports stand for, by slot. Any other stamp is incidental, such as a commit. */
export interface Naming {
  /** A path's run is named by the first of these that it has. */
  runSlots: string[];
  shardSlots: Set<string>;
  /** Those that tell jobs apart, as the 20 of node-20 does. */
  jobSlots: Set<string>;
  /** Those that have a hash in some path, and so give no order. */
  hashSlots: Set<string>;
  usedSlots: Set<string>;
  runValues: Set<string>;
}

type Named = Pick<Part, 'stamped' | 'names'>;

const stampIn = ({ stamped }: Pick<Part, 'stamped'>, slot: string): Stamp | undefined =>
  stamped.stamps.find((stamp) => stamp.slot === slot);

/** The stamps by slot, for the slots that have more than one value. */
function varyingSlots(parts: readonly Named[]): Map<string, [Stamp, ...Stamp[]]> {
  const slots = groupBy(
    parts.flatMap(({ stamped }) => stamped.stamps),
    ({ slot }) => slot,
  );
  return new Map([...slots].filter(([, stamps]) => valueCount(stamps) > 1));
}

const valueCount = (stamps: readonly Stamp[]): number =>
  new Set(stamps.map(({ value, clock }) => value + clock)).size;

/** The parts whose paths differ only in one slot, or without a slot only in their texts. Shards may end at different times. */
function differingIn(parts: readonly Named[], slot: string | undefined): [Named, ...Named[]][] {
  const keyOf = ({ stamped: { texts, stamps, copy } }: Named): string =>
    JSON.stringify([slot && [texts, copy], stamps.map((stamp) => stamp.slot === slot || stamp.value)]);
  return [...groupBy(parts, keyOf).values()];
}

/** The most that neighbours in any of these groups share, or nothing if no group has two. It stops at two that are alike. */
function mostOverlap(groups: readonly (readonly Named[])[]): number | undefined {
  let most: number | undefined;
  for (const group of groups)
    for (const [index, { names }] of group.slice(1).entries())
      if ((most = Math.max(most ?? 0, overlapOf(names, group[index]?.names ?? []))) > ALIKE) return most;
  return most;
}

/** A stamp counts shards if parts that differ only in it are never alike, while their wholes have more in common. */
function findShardSlots(parts: readonly Named[]): string[] {
  // Of two that fit equally, the later one counts shards.
  const slots = [...varyingSlots(parts)].toReversed();
  const [least] = slots
    .flatMap(([slot, [{ sort }]]) => {
      const overlap = sort === 'date' ? undefined : mostOverlap(differingIn(parts, slot));
      return overlap === undefined || overlap > ALIKE ? [] : [{ slot, overlap }];
    })
    .toSorted((a, b) => a.overlap - b.overlap);
  if (!least) return [];
  const wholes = differingIn(parts, least.slot).map((shards): Named => {
    const { stamped } = shards[0];
    const stamps = stamped.stamps.map((stamp) =>
      stamp.slot === least.slot ? { ...stamp, value: '' } : stamp,
    );
    return { stamped: { ...stamped, stamps }, names: namesIn(shards) };
  });
  const ofOneForm = [...groupBy(wholes, ({ stamped }) => stamped.texts.join('*')).values()];
  const groupings = [
    ...[...varyingSlots(wholes).keys(), undefined].map((slot) => differingIn(wholes, slot)),
    ofOneForm,
  ];
  const isShards = groupings.some((groups) => (mostOverlap(groups) ?? 0) > least.overlap);
  return isShards ? [least.slot, ...findShardSlots(wholes)] : [];
}

const RUN_WORD = /^(night|nightly|run|build|pipeline|day|week) /i;

/** A matrix may have more versions than there are nights, so a number that looks like a run's comes before other ones. */
function runRankOf({ sort, slot }: Stamp, parts: readonly Named[]): number {
  if (sort === 'date') return 3;
  if (RUN_WORD.test(slot)) return 2;
  const isFirstFolder = ({ stamped: { texts, stamps } }: Named): boolean =>
    stamps[0]?.slot === slot && /(^|\/)$/.test(texts[0] ?? '') && texts[1]?.startsWith('/') === true;
  return Number(parts.some(isFirstFolder));
}

/** Whether some stamp has several values, and plainly names runs. */
export function hasRunStamp(parts: readonly Named[]): boolean {
  return [...varyingSlots(parts).values()].some(
    (stamps) => runRankOf(stamps[0], parts) > 0 && stamps.some(({ value }) => value !== stamps[0].value),
  );
}

/** Whether a stamp counts the attempts or builds of the one before it, as in 20261001.2 or 9002-attempt-2. */
function countsAttempts(
  { stamped: { texts, stamps } }: Part,
  slot: string,
  runSlots: readonly string[],
): boolean {
  const at = stamps.findIndex((stamp) => stamp.slot === slot);
  return (
    runSlots.includes(stamps[at - 1]?.slot ?? '') &&
    /^([-_.]|\W(attempt|try|retry|rerun)\W?)$/i.test(texts[at] ?? '')
  );
}

/** A date names the run, else a number that looks like a run's, else the stamp with the most values, else the leftmost. Paths without it get another. */
function findRunSlots(parts: readonly Named[], taken: ReadonlySet<string>): string[] {
  const [best] = [...varyingSlots(parts)]
    .filter(([slot, [{ sort }]]) => !taken.has(slot) && sort !== 'ordinal')
    .map(([slot, stamps]) => ({
      slot,
      rank: runRankOf(stamps[0], parts),
      count: valueCount(stamps),
      isHash: Number(stamps.some(({ sort }) => sort === 'hash')),
    }))
    .toSorted((a, b) => b.rank - a.rank || b.count - a.count || a.isHash - b.isHash);
  if (!best) return [];
  const byHaving = groupBy(parts, (part) => stampIn(part, best.slot) !== undefined);
  const beside = (byHaving.get(true) ?? []).flatMap(({ stamped }) => stamped.stamps.map(({ slot }) => slot));
  return [best.slot, ...findRunSlots(byHaving.get(false) ?? [], new Set([...taken, ...beside]))];
}

/** A stamp tells jobs apart if one run has several of its values, and one of its values is in several runs. */
function findJobSlots(parts: readonly Part[], runOf: (part: Part) => unknown): string[] {
  const uses = parts.flatMap((part) => part.stamped.stamps.map((stamp) => ({ ...stamp, run: runOf(part) })));
  const isMixed = (same: typeof uses, by: 'run' | 'value', other: 'run' | 'value'): boolean =>
    [...groupBy(same, (use) => use[by]).values()].some((group) =>
      group.some((use) => use[other] !== group[0][other]),
    );
  const slots = [...groupBy(uses, ({ slot }) => slot)].filter(
    ([, same]) =>
      same[0].sort !== 'ordinal' && isMixed(same, 'run', 'value') && isMixed(same, 'value', 'run'),
  );
  return slots.map(([slot]) => slot);
}

/** The stamp that names a path's run. A path of a new form may have it after another word, and it is then known by its value. */
function runStampOf({ stamps }: StampedPath, { runSlots, usedSlots, runValues }: Naming): Stamp | undefined {
  for (const slot of runSlots) {
    const stamp = stamps.find((candidate) => candidate.slot === slot);
    if (stamp) return stamp;
  }
  return stamps.find(
    ({ sort, slot, value }) => sort !== 'ordinal' && !usedSlots.has(slot) && runValues.has(value),
  );
}

export function findNaming(parts: readonly Part[]): Naming {
  const shardSlots = new Set(findShardSlots(parts));
  const runSlots = findRunSlots(parts, shardSlots);
  const runValueOf = (part: Part): string | undefined =>
    runSlots.map((slot) => stampIn(part, slot)?.value).find(Boolean);
  const named = parts.filter(runValueOf);
  const stamps = named.flatMap(({ stamped }) => stamped.stamps);
  return {
    runSlots,
    shardSlots,
    jobSlots: new Set(
      findJobSlots(named, runValueOf).filter(
        (slot) => !shardSlots.has(slot) && !named.some((part) => countsAttempts(part, slot, runSlots)),
      ),
    ),
    hashSlots: new Set(stamps.flatMap(({ sort, slot }) => (sort === 'hash' ? slot : []))),
    usedSlots: new Set(stamps.map(({ slot }) => slot)),
    runValues: new Set(named.flatMap((part) => runValueOf(part) ?? [])),
  };
}

/** What a path says of its run. In the texts, `*` stands for each stamp that tells no job or part apart. */
export interface Reading {
  /** What stands before the run's stamp, and after it. */
  prefix: string;
  suffix: string;
  /** The suffix and the shard numbers, which are the same for one part from run to run. */
  partName: string;
  stamp: string;
  /** A key that sorts the stamps, unless they are hashes. */
  moment: string | undefined;
  /** A key that sorts the runs of one stamp, such as those of one day. */
  turn: string;
}

/** The path's text from one stamp to another, with only the stamps of these slots written out. */
export function textOf(
  { texts, stamps }: StampedPath,
  slots: ReadonlySet<string>,
  from = 0,
  to = stamps.length,
): string {
  const spell = (stamp: Stamp | undefined): string => {
    if (stamp && slots.has(stamp.slot)) return stamp.written;
    return stamp?.sort === 'ordinal' ? '' : '*';
  };
  return texts
    .slice(from, to + 1)
    .reduce((text, next, index) => text + spell(stamps[from + index - 1]) + next);
}

export function readPath(path: StampedPath, naming: Naming): Reading | undefined {
  const { jobSlots, shardSlots, hashSlots } = naming;
  const stamp = runStampOf(path, naming);
  if (!stamp) return undefined;
  const at = path.stamps.indexOf(stamp);
  const keyOf = (stamps: readonly Stamp[]): string =>
    stamps
      .filter(({ slot }) => ![jobSlots, shardSlots, hashSlots].some((set) => set.has(slot)))
      .map(({ value, clock }) => value + clock)
      .join(' ');
  const isHash = stamp.sort === 'hash' || hashSlots.has(stamp.slot);
  // Numbers before the run's count first, as a month does before a day, but none counts before a date.
  const [leading, trailing] =
    stamp.sort === 'date'
      ? [[], path.stamps.toSpliced(at, 1)]
      : [path.stamps.slice(0, at), path.stamps.slice(at + 1)];
  const suffix = textOf(path, jobSlots, at + 1);
  return {
    prefix: textOf(path, jobSlots, 0, at),
    suffix,
    partName: [suffix, ...path.stamps.flatMap(({ slot, value }) => (shardSlots.has(slot) ? value : []))].join(
      ' ',
    ),
    stamp: stamp.value,
    moment: isHash ? undefined : `${keyOf(leading)} ${stamp.value}`,
    turn: `${stamp.clock} ${keyOf(trailing)}`,
  };
}
