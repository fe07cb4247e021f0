import { withMatchedFiles } from '../history/file-names.ts';
import { readEntries } from '../history/known-failures.ts';
import { getEntrySeries, toPattern } from '../history/known-names.ts';
import { getDigest, type FailedRow } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { groupBy } from '../lib/lists.ts';
import { KNOWN_FAILURES_TAG, type KnownFailure } from '../model/known-failure.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import type { Pages } from './pages.ts';

/** A failure, with the entry that would accept it. */
export interface Candidate extends FailedRow {
  document: InspectedDocument;
  /** There is none if its name is private, since the file travels with the reports. */
  entry: KnownFailure | undefined;
}

/** A language may have a file of such a name in every folder. */
const ANY_FOLDERS_FILE = /^(index|main|mod|lib|__init__|conftest)\.[^/]*$/;

/** An entry holds for every path that ends in its own, so such a file keeps its folder. */
function withTellingPath(name: string, file: string, folder: string): string {
  const lastFolder = /[^/]+\/$/.exec(folder)?.[0] ?? '';
  return ANY_FOLDERS_FILE.test(file) ? name.replace(file, () => lastFolder + file) : name;
}

/** The failures of some reports. The files of one run get paths from the folder that they all share. */
export function listCandidates(pages: Pages, reports: readonly InspectedDocument[]): Candidate[] {
  return [
    ...groupBy(reports, (report) => pages.findSeriesWith(report) ?? getEntrySeries(report)).values(),
  ].flatMap((run) => {
    const [lists = []] = withMatchedFiles([
      run.map((report) => getDigest(report, DEFAULT_DISCLOSURE).run().subjects),
    ]);
    return run.flatMap((document, index) => {
      const { names = [], shownNames = names, files = [], folder = '', failures = [] } = lists[index] ?? {};
      return [...failures.values()].map((failed) => {
        const { row } = failed;
        const name = toPattern(withTellingPath(names[row] ?? '', files[row] ?? '', folder));
        const isNamed = names[row] === shownNames[row] && name !== '';
        return {
          ...failed,
          document,
          entry: isNamed ? { name, series: getEntrySeries(document) } : undefined,
        };
      });
    });
  });
}

/** The text of a file with the entries of these files, and then the added ones. An added one renews its namesake. */
export function knownFailuresText(
  files: readonly InspectedDocument[],
  added: readonly KnownFailure[],
): string {
  const keyOf = ({ name, series }: KnownFailure): string => JSON.stringify([name, series]);
  const renewals = new Map(added.map((entry) => [keyOf(entry), entry]));
  const given = files.flatMap((file) => readEntries(file));
  const givenKeys = new Set(given.map(keyOf));
  const failures = [
    ...given.map((entry) =>
      renewals.has(keyOf(entry)) ? { ...entry, until: undefined, ...renewals.get(keyOf(entry)) } : entry,
    ),
    ...[...renewals.values()].filter((entry) => !givenKeys.has(keyOf(entry))),
  ];
  return `${JSON.stringify({ tallyglass: KNOWN_FAILURES_TAG, failures }, null, 2)}\n`;
}
