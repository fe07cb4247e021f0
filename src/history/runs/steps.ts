import { groupBy } from '../../lib/lists.ts';
import type { Marked, ReportFile } from './files.ts';
import { replaceSpans } from './marks.ts';
import { joinKeys, readArguments, type Reading, readMarks, readNames, separatesAlike } from './readings.ts';

// Decides what names the runs. The first step that finds several runs holds.

const countRuns = (files: readonly Marked[], ...readings: Reading[]): number =>
  groupBy(files, (file) => JSON.stringify(readings.map((reading) => reading.findRun(file)?.value))).size;

/** Reads the names of folders and files, leaving out the numbers that the earlier steps would not take for runs. */
function readLastResort(reports: readonly Marked<ReportFile>[]): Reading[] {
  // Files that differ only in a job's number are one run, whatever times they state.
  const getStem = ({ path, marks, index, origin }: Marked): string => {
    const jobNumbers = marks.flatMap((mark) => (mark.type === 'job number' ? { ...mark, text: '' } : []));
    return `${origin.arrival} ${index} ${replaceSpans(path, jobNumbers)}`;
  };
  const byStem = groupBy(reports, getStem);
  // Only a release's version gives an order, or a browser's count of its downloads.
  const hasOriginal = reports.some(({ marks }) => marks.every(({ type }) => type !== 'copy'));
  const getKey = ({ marks }: Marked) =>
    joinKeys(marks.filter(({ type }) => type === 'release' || (type === 'copy' && hasOriginal)));
  return readNames([...byStem.values()].map(([first]) => first)).map(({ basis, findRun }) => ({
    basis,
    findRun(file) {
      const run = findRun(byStem.get(getStem(file))?.[0] ?? file);
      return run && { ...run, key: getKey(file) };
    },
  }));
}

/** Yields the readings of each step, the surest step first. Where a step has several, they give different runs. */
export function* findReadings(
  reports: readonly Marked<ReportFile>[],
  others: readonly Marked[],
): Generator<Reading[]> {
  const separates = (reading: Reading): boolean => separatesAlike(reading, reports);
  const differ = (a: Reading, b: Reading, files: readonly Marked[] = reports): boolean =>
    [a, b].some((one) => countRuns(files, one) !== countRuns(files, a, b));
  const withoutEchoes = (readings: Reading[]): Reading[] =>
    readings.filter((one, at) => at === 0 || differ(one, readings[0] ?? one));
  /** A date or a run's number that the first reading would take for a job is a second reading. */
  function withRivals([first]: readonly Reading[], rivals: readonly Reading[]): Reading[] {
    const recurs = (rival: Reading): boolean => {
      const marked = reports.filter((file) => first?.findRun(file) && rival.findRun(file));
      return (
        first !== undefined && countRuns(marked, first, rival) > countRuns(marked, rival) && separates(rival)
      );
    };
    return first ? [first, ...rivals.filter(recurs)] : [];
  }

  const [sides = [], dates = [], runNumbers = []] = (['side', 'date', 'run number'] as const).map((type) =>
    readMarks(type, reports, others),
  );
  const byArguments = withoutEchoes(readArguments(reports));
  // A side's word may be the name of a package, so it must be in every path, or else part alike reports.
  const realSides = sides.filter((side) => reports.every((file) => side.findRun(file)) || separates(side));
  yield withRivals(realSides, [
    ...dates,
    ...runNumbers,
    ...byArguments.filter(({ basis }) => basis === 'arguments'),
  ]);
  yield withRivals(dates, runNumbers);
  yield withoutEchoes(runNumbers.filter((one) => countRuns(reports, one) === 1 || separates(one)));

  const numbers = withoutEchoes(readMarks('number', reports).filter(separates));
  // An argument without numbers beside numbered runs is a further run, and no second reading.
  const marked = reports.filter((file) =>
    [byArguments[0], numbers[0]].every((one) => one?.findRun(file) ?? !one),
  );
  const telling = byArguments.filter((one) => separatesAlike(one, marked));
  if (telling.some((one) => numbers.some((number) => differ(one, number, marked))))
    yield [...numbers, ...telling];
  else
    yield telling.length > 0 && (numbers.length === 0 || marked.every(({ origin }) => origin.keepsOrder))
      ? telling
      : numbers;

  yield withoutEchoes(runNumbers);
  yield withoutEchoes(readLastResort(reports));
}
