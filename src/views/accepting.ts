// Makes the entries of a file of known failures, for `accept` and for the page alike.
import { withMatchedFiles } from '../history/file-names.ts';
import { findJobText } from '../history/job-text.ts';
import { canFail, readEntries } from '../history/known-failures.ts';
import { createSpellingLookup, getEntrySeries, maskEntries, maskNames } from '../history/known-names.ts';
import { toPattern } from '../history/name-patterns.ts';
import { countLaterRuns, type Series } from '../history/series.ts';
import { getDigest, type FailedRow, type SubjectList } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { groupBy } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';
import { KNOWN_FAILURES_TAG, type KnownFailure } from '../model/known-failure.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import type { Pages } from './pages.ts';

/** A failure, with the entry that would accept it. */
export interface Candidate extends FailedRow {
  document: InspectedDocument;
  name: string;
  /** There is no entry for a private name, since the file travels with the reports. */
  entry: KnownFailure | undefined;
}

/** A language may have a file of such a name in every folder. */
const ANY_FOLDERS_FILE = /^(index|main|mod|lib|__init__|conftest)\.[^/]*$/;

/** An entry holds for every path that ends in its own, so such a file keeps its folder. */
function withDistinctivePath(name: string, file: string, folder: string): string {
  const lastFolder = /[^/]+\/$/.exec(folder)?.[0] ?? '';
  return ANY_FOLDERS_FILE.test(file) ? name.replace(file, () => lastFolder + file) : name;
}

const getSubjects = (report: InspectedDocument): SubjectList =>
  getDigest(report, DEFAULT_DISCLOSURE).run().subjects;

/** The series whose runs are more than a guess. Alike folders or files that nothing marks as runs may be a matrix's jobs. */
export function listSureSeries({ series, documents }: Pages): Series[] {
  const isStated = documents.some(({ choices }) => choices.layout);
  return series.filter(
    ({ layout }) => isStated || (layout?.basis !== 'folders' && layout?.basis !== 'files'),
  );
}

/** The reports of the newest run, or of the run that has the given report. */
export function listRunReports(pages: Pages, member?: InspectedDocument): InspectedDocument[] {
  const series = listSureSeries(pages);
  const [ages, copies] = [countLaterRuns(series), new Set(series.flatMap((one) => one.copies))];
  const age = (member && ages.get(member)) ?? 0;
  return pages.documents.filter(
    (report) =>
      report === member || (canFail(report) && (ages.get(report) ?? 0) === age && !copies.has(report)),
  );
}

/** The failures of some reports of one series. Their files get paths from the folder that they all share. */
function nameFailures(reports: readonly InspectedDocument[]): Candidate[] {
  const [lists = []] = withMatchedFiles([reports.map(getSubjects)]);
  return reports.flatMap((document, index) => {
    const {
      names: whole = [],
      shownNames = whole,
      files = [],
      folder = '',
      failures = [],
    } = lists[index] ?? {};
    const names = maskNames(whole);
    return [...failures.values()].map((failed) => {
      const { row } = failed;
      const name = withDistinctivePath(names[row] ?? '', files[row] ?? '', folder);
      const isNamed = names[row] === shownNames[row] && name !== '';
      const entry = isNamed ? { name: toPattern(name), series: getEntrySeries(document) } : undefined;
      return { ...failed, document, name, entry };
    });
  });
}

/** For each of these names, the reports in which an entry of that name would match a subject, failing or not. */
function findOwners(names: readonly string[], reports: readonly InspectedDocument[]) {
  const owners = new Map(names.map((name) => [name, new Set<InspectedDocument>()]));
  for (const report of reports.length > 1 && owners.size > 0 ? reports : []) {
    const list = getSubjects(report);
    const listSpellings = createSpellingLookup(list);
    for (const [row, name] of maskNames(list.names).entries())
      for (const spelling of listSpellings(name, row)) owners.get(spelling)?.add(report);
  }
  return new Map(
    [...owners].map(([name, set]) => [name, { reports: [...set], key: [...set].map(({ id }) => id).join() }]),
  );
}

/** The failures of one run's reports. An entry is limited to its own report wherever another has the same name. */
export function listCandidates(pages: Pages, run: readonly InspectedDocument[]): Candidate[] {
  const places = new Map(
    listSureSeries(pages)
      .flatMap(({ runs, layout }) => (layout ? runs : []))
      .flatMap((one) => one.documents.map((document, at) => [document, one.places[at]] as const)),
  );
  return [...groupBy(run, getEntrySeries).values()].flatMap((reports) => {
    const candidates = [...groupBy(reports, (report) => pages.findSeriesWith(report)).values()].flatMap(
      nameFailures,
    );
    const owners = findOwners(
      candidates.map(({ name }) => name),
      reports,
    );
    const texts = new Map<string, Map<InspectedDocument, string | undefined>>();
    return candidates.map((candidate) => {
      const { document, name, entry } = candidate;
      const { reports: rivals = [], key = '' } = owners.get(name) ?? {};
      const text = getOrCreate(
        getOrCreate(texts, key, () => new Map()),
        document,
        () =>
          findJobText(
            document.path,
            places.get(document),
            rivals.map(({ path }) => path),
          ),
      );
      return entry && text !== undefined ? { ...candidate, entry: { ...entry, in: text } } : candidate;
    });
  });
}

/** The text of a file with the entries of these files, and then the added ones. An added entry renews an equal one. */
export function formatKnownFailures(
  files: readonly InspectedDocument[],
  added: readonly KnownFailure[],
): string {
  const getKey = (entry: KnownFailure): string => JSON.stringify([entry.name, entry.series, entry.in]);
  const renewals = new Map(added.map((entry) => [getKey(entry), entry]));
  const given = files.flatMap((file) => maskEntries(readEntries(file)));
  const givenKeys = new Set(given.map(getKey));
  const failures = [
    ...given.map((entry) =>
      renewals.has(getKey(entry)) ? { ...entry, until: undefined, ...renewals.get(getKey(entry)) } : entry,
    ),
    ...[...renewals.values()].filter((entry) => !givenKeys.has(getKey(entry))),
  ];
  return `${JSON.stringify({ tallyglass: KNOWN_FAILURES_TAG, failures }, null, 2)}\n`;
}
