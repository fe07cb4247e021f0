import { groupBy } from '../../lib/lists.ts';
import { compareKeys } from '../../lib/natural-order.ts';
import { baseName, folderName } from '../../lib/paths.ts';
import { findAlikePair, hasNames, joinUnalike } from '../alike.ts';
import type { Marked, ReportFile } from './files.ts';
import { findMarks, getShape, type Mark, type Replacement, replaceSpans } from './marks.ts';
import { compilePattern } from './pattern.ts';

/** Which run a file is in. `start` and `end` are the part of its path that says so, if any part does. */
export type RunMark = Partial<Mark> & { value: string; match?: Replacement[] };

/** One way to tell the runs from the paths. */
export interface Reading {
  basis: 'marks' | 'pattern' | 'arguments' | 'folders' | 'files';
  findRun(file: Marked): RunMark | undefined;
}

type Report = Marked<ReportFile>;

/** How many reports of one form are compared. Reading the names of a whole year would tell no more. */
const SAMPLE = 20;

/** A key that sorts by all the dates and numbers among these marks. */
const joinKeys = (marks: readonly Mark[]): string | undefined =>
  marks.flatMap(({ key, clock, type }) => (key && type !== 'side' ? key + clock : [])).join(' ') || undefined;

/** The run of a file whose path names the run's folder from `start` to `end`. */
function toFolderRun({ path, marks }: Marked, start: number, end: number): RunMark {
  return {
    start,
    end,
    value: path.slice(start, end),
    key: joinKeys(marks.filter((mark) => mark.end <= end)),
  };
}

function readGroups(
  basis: Reading['basis'],
  runs: readonly Marked[][],
  getKey = (file: Marked) => joinKeys(file.marks),
): Reading {
  const values = new Map(runs.flatMap((run, at) => run.map((file) => [file, String(at)] as const)));
  return {
    basis,
    findRun: (file) => (values.has(file) ? { value: values.get(file) ?? '', key: getKey(file) } : undefined),
  };
}

/** Each folder or zip that was given is a run, and so is each stretch of the command's files that are not alike. */
function readArguments(reports: readonly Report[]): Reading {
  const single = reports.filter(({ source, origin }) => source === undefined && origin.keepsOrder);
  const ofFiles = readGroups('arguments', joinUnalike(single.map((file) => [file])));
  function findRun(file: Marked): RunMark | undefined {
    if (file.source === undefined) return ofFiles.findRun(file);
    const depth = file.origin.root?.replace(/[/\\]+$/, '').split(/[/\\]/).length;
    return { ...toFolderRun(file, 0, file.path.split('/', depth).join('/').length), value: file.source };
  }
  return { basis: 'arguments', findRun };
}

/** @param stated the user's value of `--runs` */
export function readStated(stated: string, reports: readonly Report[], folder: string): Reading {
  const eachAlone = reports.map((file) => [file]);
  if (stated === 'files') return readGroups(stated, eachAlone);
  if (stated === 'folders')
    return {
      basis: stated,
      findRun: (file) => toFolderRun(file, 0, folderName(file.path).slice(0, -1).length),
    };
  const findMatch = compilePattern(stated, folder);
  function findRun(file: Marked): RunMark | undefined {
    const match = findMatch(file.path);
    const { start = 0, end } = match?.find(({ text }) => text === '{run}') ?? {};
    const value = file.path.slice(start, end);
    const whole = file.marks.find((mark) => mark.start === start && mark.end === end);
    return match && { start, end, match, ...(whole ?? { value, key: joinKeys(findMarks(value, 'day')) }) };
  }
  return { basis: 'pattern', findRun };
}

/** True if a reading puts alike reports into different runs. Reports whose paths differ in nothing else decide, if there are any. */
function separatesAlike(reading: Reading, reports: readonly Report[]): boolean {
  const marked = reports.filter((file) => reading.findRun(file));
  const areApart = (a: Report, b: Report): boolean => reading.findRun(a)?.value !== reading.findRun(b)?.value;
  const getRest = (file: Report): string =>
    replaceSpans(file.path, [{ start: 0, end: 0, ...reading.findRun(file), text: '*' }]);
  const twins = [...groupBy(reading.basis === 'marks' ? marked : [], getRest).values()].filter((same) =>
    same.some((file) => areApart(file, same[0])),
  );
  // A run that crashed has a report without subjects, which is alike with no other.
  return twins.length > 0
    ? twins
        .map((same) => same.slice(-SAMPLE))
        .some((same) => findAlikePair(same, areApart) ?? !same.every(hasNames))
    : marked.some((file) => areApart(file, marked[0] ?? file)) &&
        findAlikePair(marked, areApart) !== undefined;
}

const countRuns = (files: readonly Marked[], ...readings: Reading[]): number =>
  groupBy(files, (file) => JSON.stringify(readings.map((reading) => reading.findRun(file)?.value))).size;

const giveSameRuns = (files: readonly Marked[], a: Reading, b: Reading): boolean =>
  [a, b].every((one) => countRuns(files, one) === countRuns(files, a, b));

const listSlotsBeside = (slot: string, files: readonly Marked[]): Set<string> =>
  new Set(
    files.flatMap(({ marks }) =>
      marks.some((mark) => mark.slot === slot) ? marks.map((mark) => mark.slot) : [],
    ),
  );

/** A reading for each slot of this type that has several values. A later file that holds no report counts too. */
export function readMarks(
  type: Mark['type'],
  reports: readonly Report[],
  others: readonly Marked[] = [],
): Reading[] {
  const all = reports.flatMap(({ marks }) => marks.filter((mark) => mark.type === type));
  // Of a number and a hash that name the same runs, the number comes first, since it also orders them.
  const slots = [...groupBy(all, ({ slot }) => slot).values()].toSorted(
    (a, b) => Number(!a[0].key) - Number(!b[0].key),
  );
  return slots.flatMap((marks): Reading[] => {
    const { slot, value, clock, key = '' } = marks[0];
    // One job may have the run's number in a folder's name, and another job in a file's name.
    const [values, beside] = [new Set(marks.map((mark) => mark.value)), listSlotsBeside(slot, reports)];
    const same = new Set([
      slot,
      ...all.flatMap((mark) => (values.has(mark.value) && !beside.has(mark.slot) ? mark.slot : [])),
    ]);
    const findRun = (file: Marked) => file.marks.find((mark) => same.has(mark.slot));
    const hasLater =
      marks.length === reports.length && others.some((other) => (findRun(other)?.key ?? '') > key);
    return hasLater || marks.some((mark) => mark.value + mark.clock !== value + clock)
      ? [{ basis: 'marks', findRun }]
      : [];
  });
}

/** The last resort: the folders if file names recur between them, and otherwise the files. */
function readFoldersOrFiles(reports: readonly Report[]): Reading[] {
  // Of the numbers that are left, only a release's version and a browser's count of its downloads give an order.
  const hasOriginal = reports.some(({ marks }) => marks.every(({ type }) => type !== 'copy'));
  const getKey = ({ marks }: Marked): string | undefined =>
    joinKeys(marks.filter(({ type }) => type === 'release' || (type === 'copy' && hasOriginal)));
  const readDepth = (depth: number): Reading => ({
    basis: 'folders',
    findRun(file) {
      const [start, end] =
        new RegExp(`^(?:[^/]*/){${depth}}([^/]*)/`, 'd').exec(file.path)?.indices?.[1] ?? [];
      return start === undefined || !end
        ? undefined
        : { ...toFolderRun(file, start, end), key: getKey(file) };
    },
  });
  const namesakes = [...groupBy(reports, ({ path }) => getShape(baseName(path))).values()];
  const depths = new Set(reports.flatMap(({ path }) => [...path.split('/').keys()]));
  const ofFolders = [...depths]
    .map(readDepth)
    .filter((one) => namesakes.some((same) => separatesAlike(one, same)));
  if (ofFolders.length > 0) return ofFolders;

  const getTime = reports.every(({ startedAt }) => startedAt)
    ? ({ startedAt = 0 }: Report) => startedAt
    : () => 0;
  const inOrder = reports.toSorted(
    (a, b) => getTime(a) - getTime(b) || compareKeys(getKey(a) ?? '', getKey(b) ?? ''),
  );
  const runs = [...groupBy(inOrder, ({ family }) => family).values()].flatMap((members) =>
    findAlikePair(members) ? joinUnalike(members.map((file) => [file])) : [members],
  );
  return [readGroups('files', runs, getKey)];
}

/** Yields the readings of each step, the surest step first. Where a step has several, they give different runs. */
export function* findReadings(reports: readonly Report[], others: readonly Marked[]): Generator<Reading[]> {
  const fitsAll = (reading: Reading): boolean => reports.every((file) => reading.findRun(file));
  const separates = (reading: Reading): boolean => separatesAlike(reading, reports);
  const withoutEchoes = (readings: Reading[]): Reading[] =>
    readings.filter((one, at) => at === 0 || !giveSameRuns(reports, one, readings[0] ?? one));

  // A side's word may be the name of a package, so it must be in every path, or else part alike reports.
  yield readMarks('side', reports, others)
    .filter((side) => fitsAll(side) || separates(side))
    .slice(0, 1);
  yield readMarks('date', reports, others).slice(0, 1);
  const runNumbers = readMarks('run number', reports, others);
  yield withoutEchoes(runNumbers.filter((one) => countRuns(reports, one) === 1 || separates(one)));

  const [numbers, byArguments] = [
    withoutEchoes(readMarks('number', reports).filter(separates)),
    readArguments(reports),
  ];
  // An argument without numbers beside numbered runs is a further run, and no second reading.
  const marked = reports.filter(
    (file) => byArguments.findRun(file) && (numbers[0] ?? byArguments).findRun(file),
  );
  const rivals = numbers.filter((number) => !giveSameRuns(marked, number, byArguments));
  if (!separatesAlike(byArguments, marked)) yield numbers;
  else if (rivals.length > 0) yield [...numbers, byArguments];
  else
    yield numbers.length === 0 || reports.every(({ origin }) => origin.keepsOrder) ? [byArguments] : numbers;

  yield withoutEchoes(runNumbers);
  yield readFoldersOrFiles(reports);
}
