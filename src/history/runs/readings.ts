import { groupBy } from '../../lib/lists.ts';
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
  findRun: (file: Marked) => RunMark | undefined;
}

type Report = Marked<ReportFile>;

/** How many reports of one form are compared. Reading the names of a whole year would tell no more. */
const SAMPLE = 20;

/** A key that sorts by all the dates and numbers among these marks. */
export const joinKeys = (marks: readonly Mark[]): string | undefined =>
  marks.flatMap(({ key, clock, type }) => (key && type !== 'side' ? key + clock : [])).join(' ') || undefined;

/** The run of a file whose path names it from `start` to `end`. */
function toRun({ path, marks }: Marked, start: number, end: number): RunMark {
  return {
    start,
    end,
    value: path.slice(start, end),
    key: joinKeys(marks.filter((mark) => mark.end <= end)),
  };
}

function readGroups(basis: Reading['basis'], runs: readonly Marked[][]): Reading {
  const marks = new Map(
    runs.flatMap((run, at) => run.map((file) => [file, { value: `${at}`, key: joinKeys(file.marks) }])),
  );
  return { basis, findRun: (file) => marks.get(file) };
}

/** @param stated the user's value of `--runs` */
export function readStated(stated: string, reports: readonly Report[], folder: string): Reading {
  const eachAlone = reports.map((file) => [file]);
  if (stated === 'files') return readGroups(stated, eachAlone);
  if (stated === 'folders')
    return {
      basis: stated,
      findRun: (file) => toRun(file, 0, folderName(file.path).slice(0, -1).length),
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
export function separatesAlike(reading: Reading, reports: readonly Report[]): boolean {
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

/** A reading for each slot of this type that has several values. A later file that holds no report counts too. */
export function readMarks(
  type: Mark['type'],
  reports: readonly Report[],
  others: readonly Marked[] = [],
): Reading[] {
  const all = reports.flatMap(({ marks }) =>
    marks.flatMap((mark) => (mark.type === type ? { ...mark, beside: marks } : [])),
  );
  // Of a number and a hash that name the same runs, the number comes first, since it also orders them.
  const slots = [...groupBy(all, ({ slot }) => slot).values()].toSorted(
    (a, b) => Number(!a[0].key) - Number(!b[0].key),
  );
  const byValue = groupBy(all, ({ value }) => value);
  return slots.flatMap((marks): Reading[] => {
    const { slot, value, clock, key = '' } = marks[0];
    const isLater = (other: Marked): boolean =>
      other.marks.some((mark) => mark.slot === slot && (mark.key ?? '') > key);
    // Two words for one side, such as `base` and `main`, are no two sides.
    const differs = (mark: Mark): boolean =>
      type === 'side' ? mark.key !== key : mark.value + mark.clock !== value + clock;
    if (!marks.some(differs) && !(marks.length === reports.length && others.some(isLater))) return [];
    // One job may have the run's number in a folder's name, and another job in a file's name.
    const beside = new Set(marks.flatMap((mark) => mark.beside.map((other) => other.slot)));
    const same = new Set([
      slot,
      ...(byValue.get(value) ?? []).map((mark) => mark.slot).filter((other) => !beside.has(other)),
    ]);
    return [{ basis: 'marks', findRun: (file) => file.marks.find((mark) => same.has(mark.slot)) }];
  });
}

/** Readings by the folders at each depth if file names recur between them, else by each word of the file names, else by the files. */
export function readNames(reports: readonly Report[]): Reading[] {
  const readEach = (pattern: RegExp, findText: (path: string) => number): Reading[] => {
    const spans = new Map<Marked, RegExpExecArray[]>(
      reports.map((file) => [
        file,
        [...file.path.matchAll(pattern)].filter(({ index }) => index >= findText(file.path)),
      ]),
    );
    return [...new Set([...spans.values()].flatMap((found) => [...found.keys()]))].map((at) => ({
      basis: 'folders',
      findRun(file) {
        const found = spans.get(file)?.[at];
        return found && toRun(file, found.index, found.index + found[0].length);
      },
    }));
  };
  const namesakes = [...groupBy(reports, ({ path }) => getShape(baseName(path))).values()];
  const ofFolders = readEach(/[^/]+(?=\/)/g, () => 0).filter((one) =>
    namesakes.some((same) => separatesAlike(one, same)),
  );
  if (ofFolders.length > 0) return ofFolders;
  // The words count only where they could be two things, as in trunk-linux.xml.
  const ofWords = readEach(/\p{L}+(?=[-_. ])/gu, (path) => folderName(path).length).filter(
    (one) =>
      reports.every((file) => one.findRun(file)) &&
      separatesAlike({ ...one, basis: 'marks' }, reports) &&
      findAlikePair(reports, (a, b) => one.findRun(a)?.value === one.findRun(b)?.value),
  );
  if (ofWords.length > 1) return ofWords;

  const isTimed = reports.every(({ startedAt, origin }) => startedAt && !origin.keepsOrder);
  const inOrder = isTimed ? reports.toSorted((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0)) : reports;
  const runs = [...groupBy(inOrder, ({ family }) => family).values()].flatMap((members) =>
    findAlikePair(members) ? joinUnalike(members.map((file) => [file])) : [members],
  );
  return [readGroups('files', runs)];
}

/** Each folder or zip that was given is a run. So is each drop of the same names, and the command's files are read by their names. */
export function readArguments(reports: readonly Report[]): Reading[] {
  const isDroppedAgain = [...groupBy(reports, ({ path }) => path).values()].some((same) =>
    same.some(({ origin }) => !origin.keepsOrder && origin.arrival !== same[0].origin.arrival),
  );
  if (isDroppedAgain)
    return [readGroups('arguments', [...groupBy(reports, ({ origin }) => origin.arrival).values()])];
  const single = reports.filter(({ source, origin }) => source === undefined && origin.keepsOrder);
  return readNames(single).map((ofFiles) => ({
    basis: single.length === reports.length && ofFiles.basis === 'files' ? 'files' : 'arguments',
    findRun(file) {
      if (file.source === undefined) return ofFiles.findRun(file);
      const depth = file.origin.root?.match(/[^/\\]+/g)?.filter((name) => name !== '.').length ?? 0;
      return {
        ...toRun(
          file,
          0,
          new RegExp(`^/?([^/]+(/|$)){${Math.max(0, depth - 1)}}[^/]+`).exec(file.path)?.[0].length ?? 0,
        ),
        value: file.source,
      };
    },
  }));
}
