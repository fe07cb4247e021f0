import type { SubjectList } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { clip, getOutcomeWithoutFailures } from '../inspection/present.ts';
import { LIMITS } from '../lib/limits.ts';
import { countWhere, groupBy } from '../lib/lists.ts';
import { formatCount } from '../lib/words.ts';
import { countCauses } from '../model/cause.ts';
import { type Acceptance, describeAcceptance } from '../model/known-failure.ts';
import { sortKnownLast, type Summary } from '../model/outcome.ts';
import type { Column, Section, Table } from '../model/section.ts';
import { getOverallTone } from '../model/tones.ts';

// How known failures show on a report's page.

type Accepted = ReadonlyMap<number, Acceptance>;

const describeKnown = (known: number, failed: number): string =>
  known === failed ? (known > 1 ? 'all known' : 'known') : `${formatCount(known)} known`;

/** The outcome stays, but new failures come first, and only those are red. */
export function withKnownFailures(
  summary: Summary,
  document: InspectedDocument,
  { names, shownNames = names, failures: rows }: SubjectList,
  accepted: Accepted,
): Summary {
  const failures = [...groupBy(rows.values(), ({ row }) => shownNames[row] ?? '')].map(([name, same]) => {
    const { row, reason, causeText, title, pointer, location } =
      same.find((failed) => !accepted.has(failed.row)) ?? same[0];
    return { name: clip(name), reason, causeText, title, pointer, location, known: accepted.get(row) };
  });
  const knownCount = countWhere(failures, ({ known }) => known);
  const areAllKnown = knownCount === failures.length;
  return {
    ...summary,
    summary: `${summary.summary} (${describeKnown(knownCount, failures.length)})`,
    failures: sortKnownLast(failures).slice(0, LIMITS.listedFailures),
    knownCount,
    causes: countCauses(
      failures.filter(({ known }) => !known),
      document.kind?.reader?.subjectNoun,
    ),
    ...(areAllKnown && {
      mark: getOverallTone(document.verdict, 'incomplete'),
      gateOutcome: getOutcomeWithoutFailures(document),
    }),
  };
}

/** Puts a table's known failures after its other failures, in amber and with their reasons. */
export function withAcceptances(table: Table, acceptanceAt: (row: number) => Acceptance | undefined): Table {
  const line = (
    id: string,
    title: string,
    type: Column['type'],
    read: (known: Acceptance) => unknown,
  ): Column => ({
    id,
    title,
    type,
    placement: 'below',
    keys: [],
    isUncompared: true,
    read(row) {
      const known = acceptanceAt(row);
      return known && read(known);
    },
  });
  const hasFailed = (row: number): boolean =>
    acceptanceAt(row) !== undefined || table.emphasis?.(row) === 'bad';
  return {
    ...table,
    columns: [
      ...table.columns,
      line('known', 'Known', 'long', ({ reason, until }) => describeAcceptance({ reason, until })),
      line('known_url', 'See', 'link', ({ url }) => url),
    ],
    emphasis: (row) => (acceptanceAt(row) ? 'warn' : table.emphasis?.(row)),
    reorder(rows) {
      const failed = sortKnownLast(
        rows.filter(hasFailed).map((row) => ({ row, known: acceptanceAt(row) })),
      ).values();
      return rows.map((row) => (hasFailed(row) ? (failed.next().value?.row ?? row) : row));
    },
  };
}

export function withKnownRows(
  sections: readonly Section[],
  { failures }: SubjectList,
  accepted: Accepted,
): Section[] {
  // A package's row stands for all its advisories.
  const byPointer = new Map<string | undefined, Acceptance | undefined>(
    [...groupBy(failures.values(), ({ pointer }) => pointer)].flatMap(([pointer, same]) =>
      same.every(({ row }) => accepted.has(row)) ? [[pointer, accepted.get(same[0].row)] as const] : [],
    ),
  );
  const shownElsewhere = new Set(
    sections.flatMap(({ table }) =>
      table?.failurePointer
        ? Array.from({ length: table.size }, (_, row) => table.failurePointer?.(row))
        : [],
    ),
  );
  return sections.map((section) => {
    const { table } = section;
    const acceptanceAt = (row: number) =>
      byPointer.get(
        shownElsewhere.has(table?.pointer(row)) || table?.failurePointer
          ? table?.failurePointer?.(row)
          : table?.pointer(row),
      );
    const hasKnownRows = table && Array.from({ length: table.size }, (_, row) => row).some(acceptanceAt);
    return hasKnownRows ? { ...section, table: withAcceptances(table, acceptanceAt) } : section;
  });
}
