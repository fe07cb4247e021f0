import { groupBy } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';

// Two reports are alike if they are about mostly the same things, as two runs of one job are, or two jobs of a matrix.

export interface Comparable {
  /** Only reports of one family can be alike: those of one variant or schema, and for scans those of one tool. */
  family: unknown;
  /** The distinct names of the subjects that ran. */
  readNames(): readonly string[];
}

export const hasNames = (report: Comparable): boolean => report.readNames().length > 0;

/** Remembers reports, to find those that a further report is alike with. Each report costs what its names do. */
class AlikeIndex<Report extends Comparable> {
  readonly #owners = new Map<unknown, Map<string, Report>>();

  /** The reports that share over half of the shorter list of names. A name counts for the first report that had it. */
  find(report: Report): Report[] {
    const [names, owners] = [report.readNames(), this.#owners.get(report.family)];
    const shared = new Map<Report | undefined, number>();
    for (const name of owners ? names : []) {
      const owner = owners?.get(name);
      shared.set(owner, (shared.get(owner) ?? 0) + 1);
    }
    return [...shared].flatMap(([owner, count]) =>
      owner && count * 2 > Math.min(names.length, owner.readNames().length) ? [owner] : [],
    );
  }

  add(report: Report): void {
    const owners = getOrCreate(this.#owners, report.family, () => new Map());
    for (const name of report.readNames()) if (!owners.has(name)) owners.set(name, report);
  }
}

/** Yields pairs of alike reports, the earlier one first. It reads no further than its caller asks. */
export function* findAlikePairs<Report extends Comparable>(
  reports: readonly Report[],
): Generator<[Report, Report]> {
  for (const members of groupBy(reports, ({ family }) => family).values()) {
    const index = new AlikeIndex<Report>();
    for (const report of members.length > 1 ? members : []) {
      for (const earlier of index.find(report)) yield [earlier, report];
      if (report !== members.at(-1)) index.add(report);
    }
  }
}

export function findAlikePair<Report extends Comparable>(
  reports: readonly Report[],
  test: (earlier: Report, later: Report) => boolean = () => true,
): [Report, Report] | undefined {
  for (const pair of findAlikePairs(reports)) if (test(...pair)) return pair;
  return undefined;
}

/**
 * Joins neighbouring groups of reports into runs. A group starts a new run if it repeats a report of the current run.
 * A report in which nothing ran may be a crashed repeat of any other.
 * @param getPlace where given, only a report in the same place can be a repeat
 */
export function joinUnalike<Report extends Comparable>(
  groups: Iterable<readonly Report[]>,
  getPlace = (report: Report) => report.family,
): Report[][] {
  const runs: Report[][] = [];
  let places = new Map<unknown, { index: AlikeIndex<Report>; last: Report }>();
  const repeats = (report: Report): boolean => {
    const { index, last } = places.get(getPlace(report)) ?? {};
    return last !== undefined && (!hasNames(last) || !hasNames(report) || index?.find(report).length !== 0);
  };
  for (const group of groups) {
    if (runs.length === 0 || group.some(repeats)) {
      runs.push([]);
      places = new Map();
    }
    for (const report of group) {
      const { index = new AlikeIndex<Report>() } = places.get(getPlace(report)) ?? {};
      index.add(report);
      places.set(getPlace(report), { index, last: report });
      runs.at(-1)?.push(report);
    }
  }
  return runs;
}
