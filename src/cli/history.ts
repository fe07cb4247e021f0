import { documentsOf } from '../history/series.ts';
import { privacyWarnings } from '../inspection/present.ts';
import { listInWords } from '../lib/words.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import type { SeriesHistory } from '../views/history.ts';
import { Pages } from '../views/pages.ts';
import type { HistoryCommand } from './arguments.ts';
import { HISTORY_FORMATTERS } from './history-formats.ts';
import { inspectPaths } from './inspect.ts';
import { printAll, warn } from './terminal.ts';

/** A regression comes before a doubt, unless nothing orders the runs: it may then be none. */
function gateStatus(histories: readonly SeriesHistory[]): number {
  const doubts = histories.flatMap(({ series }) => series.doubts);
  if (doubts.some(({ id }) => id === 'order')) return 2;
  if (histories.some(({ subjects }) => subjects.some(({ change }) => change === 'newly failing'))) return 1;
  return doubts.length > 0 ? 2 : 0;
}

export async function history({ format, failsOnRegression, ...sources }: HistoryCommand): Promise<number> {
  const { documents, isComplete } = await inspectPaths(sources, ['run']);
  for (const warning of privacyWarnings(documents)) warn(warning);
  const pages = new Pages(documents, DEFAULT_DISCLOSURE);
  const histories = pages.series.map((series) => pages.history(series, DEFAULT_DISCLOSURE));
  await printAll(HISTORY_FORMATTERS[format](histories));

  for (const { path, ordinal, problems } of pages.unreadable)
    warn(`${path}${ordinal} is unreadable, so the history may lack a run. ${problems[0]?.message}`);
  for (const { path, ordinal, verdict, problems } of pages.series.flatMap(documentsOf))
    if (verdict === 'invalid')
      warn(`${path}${ordinal} is invalid, and counts as far as it can be read. ${problems[0]?.message}`);
  const unrecognised = documents.filter(({ verdict }) => verdict === 'unrecognised');
  if (unrecognised.length > 0)
    warn(
      `Not recognised, so in no history: ${listInWords(unrecognised.map(({ path, ordinal }) => path + ordinal))}.`,
    );
  if (histories.length === 0)
    warn(
      'There is no series here. A history needs two or more runs of one job. If files were taken for one run or for several jobs, give --runs files.',
    );
  if (!isComplete || histories.length === 0 || pages.unreadable.length > 0) return 2;

  const status = failsOnRegression ? gateStatus(histories) : 0;
  for (const { name, doubts } of status === 2 ? pages.series : [])
    for (const { id, message } of doubts) warn(`${name}: ${message} [${id}]`);
  return status;
}
