// The parts of a result that both the text and the Markdown show.
import { plural } from '../../lib/words.ts';
import type { Failure, Subject } from '../../library/api.js';
import type { CheckOutput } from '../../library/check.ts';
import type { SeriesOutput } from '../../library/history.ts';
import { formatFailure } from '../../model/failure-as-text.ts';
import { toTrend } from '../../model/trend.ts';

const RECENT_RUNS = 10;

export function describeTotals({ documents, summary, caveats }: CheckOutput): string {
  return [`${plural(documents.length, 'document')}: ${summary}`, caveats.join(' ')]
    .filter(Boolean)
    .join('. ');
}

export const describeSeries = ({ name, runs }: SeriesOutput): string =>
  `${name}, ${plural(runs.length, 'run')}`;

export const formatRecentRuns = ({ outcomes }: Subject): string => toTrend(outcomes.slice(-RECENT_RUNS));

export const getRunLabel = ({ runs, runLabels }: SeriesOutput, run: string | null): string =>
  run === null ? '' : (runLabels[runs.indexOf(run)] ?? run);

/** `changed` has the subjects that fail, were fixed or are unstable. `minor` has the findings below the failing level that came or went. */
export function selectSubjects({ subjects }: SeriesOutput): { changed: Subject[]; minor: Subject[] } {
  const [changed, minor]: [Subject[], Subject[]] = [[], []];
  for (const subject of subjects) {
    if (subject.change !== 'none' || subject.unstable) changed.push(subject);
    if (subject.belowLevel) minor.push(subject);
  }
  return {
    changed,
    minor: minor.toSorted((a, b) => Number(a.belowLevel === 'gone') - Number(b.belowLevel === 'gone')),
  };
}

/** With `--verbose`, a failure as the page's "Copy as text" gives it. A subject that no longer fails has no such text. */
export function formatWholeFailure(failure: Failure | Subject): string | undefined {
  const { name, file, line, details } = failure;
  const ofHistory = 'change' in failure ? failure : undefined;
  if (details === undefined || ofHistory?.change === 'fixed' || ofHistory?.change === 'none')
    return undefined;
  const location = file === undefined ? undefined : { file, line };
  return formatFailure(
    { name, location, message: details },
    ofHistory && `${formatRecentRuns(ofHistory)} ${ofHistory.change}`,
  );
}
