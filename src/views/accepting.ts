import { withMatchedFiles } from '../history/file-names.ts';
import { entriesIn } from '../history/known-failures.ts';
import { seriesFor, toPattern } from '../history/known-names.ts';
import { digestOf } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { groupBy } from '../lib/lists.ts';
import { KNOWN_FAILURES_TAG, type KnownFailure } from '../model/known-failure.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import type { Pages } from './pages.ts';

/** A failure, with the entry that would accept it. */
export interface Candidate {
  document: InspectedDocument;
  row: number;
  pointer: string;
  /** There is none if its name is private, since the file travels with the reports. */
  entry: KnownFailure | undefined;
}

/** The failures of some reports. The files of one run get paths from the folder that they all share. */
export function candidatesIn(pages: Pages, reports: readonly InspectedDocument[]): Candidate[] {
  return [...groupBy(reports, (report) => pages.seriesOf(report) ?? seriesFor(report)).values()].flatMap(
    (run) => {
      const [lists = []] = withMatchedFiles([
        run.map((report) => digestOf(report, DEFAULT_DISCLOSURE).run().subjects),
      ]);
      return run.flatMap((document, index) => {
        const { names = [], shownNames = names, failures = [] } = lists[index] ?? {};
        return [...failures.values()].map(({ row, pointer }) => {
          const entry = { name: toPattern(names[row] ?? ''), series: seriesFor(document) };
          return {
            document,
            row,
            pointer,
            entry: names[row] === shownNames[row] && entry.name ? entry : undefined,
          };
        });
      });
    },
  );
}

/** The text of a file with the entries of these files, and then the added ones. An added one renews its namesake. */
export function knownFailuresText(
  files: readonly InspectedDocument[],
  added: readonly KnownFailure[],
): string {
  const keyOf = ({ name, series }: KnownFailure): string => JSON.stringify([name, series]);
  const renewals = new Map(added.map((entry) => [keyOf(entry), entry]));
  const given = files.flatMap((file) => entriesIn(file));
  const givenKeys = new Set(given.map(keyOf));
  const failures = [
    ...given.map((entry) => renewals.get(keyOf(entry)) ?? entry),
    ...[...renewals.values()].filter((entry) => !givenKeys.has(keyOf(entry))),
  ];
  return `${JSON.stringify({ tallyglass: KNOWN_FAILURES_TAG, failures }, null, 2)}\n`;
}
