import type { Typed } from './section.ts';

/** One value of a document, for the overview's table of its kind. Facts with the same id form a column. */
export interface Fact extends Typed {
  id: string;
  title: string;
  value: unknown;
}

/** Ranks documents by one fact, within groups of documents that agree on some other facts. */
export interface Ranking {
  /** The ids of the fact to rank by, and of the fact that names its scale. */
  by: string;
  scale: string;
  /** The ids of further facts that ranked documents must share. */
  within: readonly string[];
  /** Explains the grouping, under the table's title. */
  reason: string;
  /** The title of the table of winners. */
  bestTitle: string;
}

/** How the overview shows several documents of one kind side by side. */
export interface OverviewLayout {
  /** The id and title of the table of those documents. */
  id: string;
  title: string;
  ranking?: Ranking;
  /** A grid with a column for each document. `noun` is the title of its first column. */
  grid?: { id: string; title: string; noun: string };
}
