import { describeUnreadJson } from '../formats/unread-formats.ts';
import type { GetDigest } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { countBy, groupConnected } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';
import { folderName } from '../lib/paths.ts';
import { formatList } from '../lib/words.ts';
import type { Doubt } from '../model/doubt.ts';
import { OUTCOME_FIELDS } from '../model/sensitive.ts';
import type { SubjectHistory } from './changes.ts';
import { getFormatKey } from './families.ts';
import type { PlacedList } from './pairing.ts';
import type { Series } from './series.ts';

const listLabels = (documents: readonly InspectedDocument[]): string =>
  formatList(documents.map(({ label }) => label));

/**
 * A report may go when its subjects move to other reports, so it is missed only if one of them has no partner. A report
 * that went earlier is still missed if a subject broke in its last run, since nothing has looked at that failure again.
 * @param newest is past the last of the runs if a later run lacks this series, which then has a doubt of its own
 */
export function findMissingParts(
  runs: readonly (readonly PlacedList[])[],
  subjects: readonly SubjectHistory[],
  newest: number,
): Doubt[] {
  // A report in which nothing ran is as good as gone, unless that is so for the whole run, which has its own doubt.
  const hasRun = ({ statuses, scope }: PlacedList): boolean =>
    statuses.some(({ succeedsIfAbsent }) => !succeedsIfAbsent) || Boolean(scope?.checks.length);
  const present = new Set(runs[newest]?.filter(hasRun).map(({ place }) => place));
  const isSeriesGone = newest === runs.length;
  const gone = subjects.filter(
    ({ latest: { run, list } }) =>
      run < newest &&
      (isSeriesGone || (present.size > 0 && list.place !== undefined && !present.has(list.place))),
  );
  const lost = gone.filter(
    ({ latest: { run, list, row } }) =>
      !isSeriesGone && run === newest - 1 && !list.statuses[row]?.succeedsIfAbsent,
  );
  const broken = gone.filter(({ latest: { run }, since }) => since === run);
  const describe = (some: readonly SubjectHistory[]): string =>
    formatList([...new Set(some.map(({ latest }) => latest.list.label ?? ''))]);
  const message =
    lost.length > 0
      ? `The newest run has nothing in place of ${describe(lost)}, and lacks some of what ran there.`
      : `Something newly failed in ${describe(broken)}, and no later run has that report.`;
  return lost.length + broken.length > 0
    ? [{ id: isSeriesGone ? 'missing-run' : 'missing-part', message }]
    : [];
}

/** The doubts that the reports of one job's run raise by themselves, each with the reports that raise it. */
function findJobDoubts(
  reports: readonly InspectedDocument[],
  getDigest: GetDigest,
): { doubt: Doubt; reports: readonly InspectedDocument[] }[] {
  const getCauses = (report: InspectedDocument) => getDigest(report).doubtCauses();
  const explainUnjudged = (report: InspectedDocument): string | undefined =>
    report.provenance.removed?.includes(OUTCOME_FIELDS.id)
      ? 'Fields that say how it went were removed before sharing.'
      : getCauses(report).incomplete;
  const unfinished = reports.filter((report) => getCauses(report).isUnfinished);
  const unjudged = reports.filter(explainUnjudged);
  // A class or a shard may rightly have no test, but a whole job may not, nor one of the job's runners.
  const getRunner = (report: InspectedDocument): string | undefined => getDigest(report).summary().tool;
  const runnersThatRan = new Set(reports.filter((report) => !getCauses(report).ranNothing).map(getRunner));
  const hasRunnerRun = (runner: string | undefined): boolean =>
    runner === undefined ? runnersThatRan.size > 0 : runnersThatRan.has(runner);
  const empty = unjudged.length === 0 ? reports.filter((report) => !hasRunnerRun(getRunner(report))) : [];
  const noun = reports[0]?.kind?.reader?.subjectNoun;
  const causes: [Doubt['id'], readonly InspectedDocument[], string][] = [
    [
      'missing-part',
      unfinished,
      `Not everything in ${listLabels(unfinished)} ran to its end, so a failure may be missing.`,
    ],
    [
      'no-subjects',
      unjudged,
      `${listLabels(unjudged)} could not be judged. ${unjudged[0] && explainUnjudged(unjudged[0])}`,
    ],
    ['no-subjects', empty, `No ${noun} ran in ${listLabels(empty)}.`],
  ];
  return causes.flatMap(([id, some, message]) =>
    some.length > 0 ? { doubt: { id, message }, reports: some } : [],
  );
}

const unreadFormats = new WeakMap<object, string>();

/** Says why no result can be read from a document: it is broken, or is a report in a format that is not read. */
export function explainUnread(document: InspectedDocument): string | undefined {
  const { verdict, problems, parsed, content } = document;
  if (verdict === 'unreadable') return problems[0]?.message;
  if (verdict !== 'unrecognised') return undefined;
  // The answer is kept, since a large set would have to parse the document again.
  return getOrCreate(unreadFormats, parsed, () => describeUnreadJson(content?.value) ?? '') || undefined;
}

const doubtUnreadable = (documents: readonly InspectedDocument[]): Doubt => ({
  id: 'unreadable',
  message: `No result could be read from ${listLabels(documents)}, so a failure or a run may be missing.`,
});

/** The doubts that the documents raise by themselves, so that whoever gets them finds the same. */
export function findContentDoubts(
  newest: readonly InspectedDocument[],
  unreadable: readonly InspectedDocument[],
  getDigest: GetDigest,
): Doubt[] {
  return [
    ...(unreadable.length > 0 ? [doubtUnreadable(unreadable)] : []),
    ...findJobDoubts(newest, getDigest).map(({ doubt }) => doubt),
  ];
}

/** The 2 of `shard-2`, `chunk2` or `2-of-4`. */
const SHARD_NUMBER = /(?<=(?:shard|chunk)[-_ ]?)\d+|\d+(?=[-_ ]?of[-_ ]?\d)/gi;

/**
 * The doubts of each document, for `check` and for the documents that are in no history. A job's reports are those of
 * one run of a series, or else those of one format, where folders whose file names recur are jobs of their own. A
 * job's shards count together.
 * @param getSeries is called only if nothing ran in some report, since finding the series reads every report's subjects
 */
export function findDocumentDoubts(
  documents: readonly InspectedDocument[],
  getSeries: () => readonly Series[],
  getDigest: GetDigest,
): Map<InspectedDocument, Doubt[]> {
  const hasEmpty = documents.some((document) => getDigest(document).doubtCauses().ranNothing);
  const allRuns = hasEmpty ? getSeries().flatMap(({ runs }) => runs) : [];
  const runs = new Map(allRuns.flatMap((run) => run.documents.map((document) => [document, run] as const)));
  const nameUses = countBy(documents, ({ name }) => name);
  const listJobKeys = (document: InspectedDocument): unknown[] => {
    const [run, format] = [runs.get(document), getFormatKey(document)];
    const inFolder = `${format} ${folderName(document.path)}`;
    const keys = run ? [run] : nameUses.get(document.name) === 1 ? [inFolder, format] : [inFolder];
    return [...keys, document.path.replace(SHARD_NUMBER, '') + document.ordinal];
  };
  const jobs = groupConnected(documents, listJobKeys);
  const unreadable = documents.filter(explainUnread);
  const found = [
    { doubt: doubtUnreadable(unreadable), reports: unreadable },
    ...jobs.flatMap((job) => findJobDoubts(job, getDigest)),
  ];
  const doubts = new Map<InspectedDocument, Doubt[]>();
  for (const { doubt, reports } of found)
    for (const report of reports) getOrCreate(doubts, report, () => []).push(doubt);
  return doubts;
}
