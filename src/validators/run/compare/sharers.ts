import type { CompareRow, KeepGroup } from './schema.ts';

export type VersionPair = Pick<CompareRow, 'local_version' | 'remote_version'>;

/** The kept packages without a finding that have one version pair: what that pair's group should hold. */
export interface Sharers extends VersionPair {
  names: string[];
}

/** Keyed by one version and then the other, since a joined key would be built and hashed for every row. */
class SharerIndex {
  readonly all: Sharers[] = [];
  readonly #byPair = new Map<string, Map<string, Sharers>>();

  constructor(keep: readonly CompareRow[]) {
    for (const row of keep) {
      if (row.reason === '') (this.of(row) ?? this.#add(row)).names.push(row.package);
    }
  }

  of(pair: VersionPair): Sharers | undefined {
    return this.#byPair.get(pair.local_version)?.get(pair.remote_version);
  }

  #add({ local_version, remote_version }: VersionPair): Sharers {
    const sharers = { local_version, remote_version, names: [] };
    const byRemote = this.#byPair.get(local_version) ?? new Map<string, Sharers>();
    this.#byPair.set(local_version, byRemote.set(remote_version, sharers));
    this.all.push(sharers);
    return sharers;
  }
}

const indexes = new WeakMap<object, SharerIndex>();

/** Two rules ask for it, and it is most of their cost. */
export function sharersOf(keep: readonly CompareRow[] | null): SharerIndex {
  const rows = keep ?? [];
  const index = indexes.get(rows) ?? new SharerIndex(rows);
  indexes.set(rows, index);
  return index;
}

export function holdsExactly({ members }: KeepGroup, sharers: Sharers | undefined): boolean {
  return (
    members?.length === sharers?.names.length &&
    sharers?.names.every((name, place) => name === members?.[place]) === true
  );
}
