import { getOrCreate } from '../../../lib/memo.ts';
import type { Violation, SkippedRow } from '../../../model/rule.ts';
import { each } from '../../rows.ts';
import type { CompareRow, KeepGroup } from './schema.ts';

export type VersionPair = Pick<CompareRow, 'local_version' | 'remote_version'>;

/** The kept packages without a finding that have one version pair: what that pair's group should hold. */
interface PairMembers extends VersionPair {
  names: string[];
}

/** Indexes the kept packages by local and then remote version, which is faster than building a joined key for every row. */
class KeptByPair {
  readonly all: PairMembers[] = [];
  /** The rows that are in no pair, because the schema rejected one of their values. */
  readonly skippedRows: (Violation | SkippedRow)[];
  readonly #byPair = new Map<string, Map<string, PairMembers>>();

  constructor(keep: readonly CompareRow[]) {
    const add = (row: CompareRow): undefined => {
      const { reason, package: name } = row;
      if (reason === '') (this.get(row) ?? this.#add(row)).names.push(name);
    };
    this.skippedRows = [...each(keep, add)];
  }

  get(pair: VersionPair): PairMembers | undefined {
    return this.#byPair.get(pair.local_version)?.get(pair.remote_version);
  }

  #add({ local_version, remote_version }: VersionPair): PairMembers {
    const pair = { local_version, remote_version, names: [] };
    getOrCreate(this.#byPair, local_version, () => new Map<string, PairMembers>()).set(remote_version, pair);
    this.all.push(pair);
    return pair;
  }
}

const indexes = new WeakMap<object, KeptByPair>();

/** Cached, because two rules ask for the index and it is most of their cost. */
export function indexKeptByPair(keep: readonly CompareRow[] | null): KeptByPair {
  const rows = keep ?? [];
  return getOrCreate(indexes, rows, () => new KeptByPair(rows));
}

export function hasExactMembers({ members }: KeepGroup, pair: PairMembers | undefined): boolean {
  return (
    members?.length === pair?.names.length &&
    pair?.names.every((name, index) => name === members?.[index]) === true
  );
}
