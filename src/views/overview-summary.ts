import { findDocumentDoubts } from '../history/doubts.ts';
import { isKnownFailuresFile, isUsable } from '../history/known-failures.ts';
import { listDocuments } from '../history/series.ts';
import { getDigest } from '../inspection/digest.ts';
import { describeSetProvenance } from '../inspection/describe.ts';
import { plural } from '../lib/words.ts';
import { describeChanges } from '../model/answer.ts';
import { type CauseCount, countCauses, mergeCauses } from '../model/cause.ts';
import { type Doubt, mergeDoubts } from '../model/doubt.ts';
import type { Summary } from '../model/outcome.ts';
import { worstTone } from '../model/tones.ts';
import { keepAlarmTone } from '../renderers/build.ts';
import { findAnswer } from './answer-sections.ts';
import type { DocumentPage } from './document.ts';
import { describeTurnovers, type SeriesHistory } from './history.ts';
import { isHiddenStray, setSummary } from './set-summary.ts';

export const listSeriesDoubts = (histories: readonly SeriesHistory[]): Doubt[] =>
  mergeDoubts(histories.map(({ series, doubts }) => ({ title: series.title, doubts })));

/** The headline over all jobs, such as "2 newly failing, 1 fixed; 3 tests added; 1 doubt". */
export function describeJobs(histories: readonly SeriesHistory[], doubtCount: number): string {
  const [only, other] = histories;
  if (only && !other && only.doubts.length === doubtCount) return only.summary.summary;
  return [
    describeChanges(histories.flatMap(({ subjects }) => subjects)) ||
      `No failure in the newest ${other ? 'runs' : 'run'}`,
    ...describeTurnovers(histories),
    ...(doubtCount > 0 ? [plural(doubtCount, 'doubt')] : []),
  ].join('; ');
}

/** The causes of the new failures. Those of older failures would draw the eye from what a change broke. */
function countNewCauses(histories: readonly SeriesHistory[]): CauseCount[] {
  const { newFailures } = findAnswer(histories.map((history) => ({ ...history, job: '' })));
  return mergeCauses(
    newFailures.flatMap(([{ subject, runs }]) =>
      countCauses(
        subject.lastFailure ? [subject.lastFailure] : [],
        runs[0]?.pages[0]?.document.kind?.reader?.subjectNoun,
      ),
    ),
  );
}

/** The overview is about the present: the newest run of each series, and then the documents that are in none. */
export function overviewSummary(
  pages: readonly DocumentPage[],
  histories: readonly SeriesHistory[],
): Summary {
  const title = `${plural(pages.length, 'document')} open`;
  const notices = describeSetProvenance(pages.map(({ document }) => document));
  const runs = histories.flatMap(({ series }) => [...listDocuments(series), ...series.copies]);
  const inSeries = new Set(runs.flatMap(({ id, companions }) => [id, ...companions]));
  const isAside = ({ document }: DocumentPage): boolean =>
    inSeries.has(document.id) ||
    (pages.length > 1 && isHiddenStray(document)) ||
    (histories.length > 0 && isKnownFailuresFile(document) && isUsable(document));
  const others = pages.filter((page) => !isAside(page));
  // The tables list the failures of the runs, so the header lists only those of the other documents.
  const { summary: ofOthers, caveats = [], failures, failureCount, causes = [] } = setSummary(others);
  const newest = histories.flatMap((history) => history.runs.at(-1)?.pages ?? []);
  const present = setSummary([...newest, ...others]);

  const ofDocuments = findDocumentDoubts(
    others.map(({ document }) => document),
    () => [],
    (document) => getDigest(document, pages[0]?.audience ?? 'page'),
  );
  const seriesDoubts = listSeriesDoubts(histories);
  // Each series has the doubt about unreadable documents already.
  const otherDoubts = [...new Set([...ofDocuments.values()].flat())].filter(
    ({ id }) => id !== 'unreadable' || histories.length === 0,
  );
  const ofSeries = describeJobs(histories, seriesDoubts.length);
  const flawed = runs.filter(({ verdict }) => verdict !== 'consistent');
  return {
    ...present,
    title,
    summary: histories.length === 0 ? ofOthers : ofSeries + (ofOthers && `. Other documents: ${ofOthers}`),
    caveats: [
      ...(flawed.length > 0
        ? [`${plural(flawed.length, 'document of a run has', 'documents of runs have')} problems.`]
        : []),
      ...caveats,
      ...notices,
    ],
    doubts: [...seriesDoubts, ...otherDoubts],
    failures,
    failureCount,
    causes: mergeCauses([...countNewCauses(histories), ...causes]),
    mark: worstTone([
      present.mark,
      flawed.length + otherDoubts.length > 0 ? 'warn' : undefined,
      ...histories.map(
        ({ summary }) =>
          keepAlarmTone(summary.mark) ?? (summary.mark === present.mark ? undefined : 'neutral'),
      ),
    ]),
  };
}
