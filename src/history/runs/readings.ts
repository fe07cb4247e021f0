import { groupBy } from '../../lib/lists.ts';
import { baseName, folderName } from '../../lib/paths.ts';
import { findAlikePair, hasNames, joinUnalike } from '../alike.ts';
import type { Marked, Report } from './files.ts';
import { findMarks, getShape, type Mark, replaceSpans } from './marks.ts';
import { compilePattern, type Placeholder } from './pattern.ts';

// Decides what names the runs, or reads that from the user's pattern.

/** The part of a path that names its run: a mark, or any other text. With it come the placeholders of a stated pattern. */
export type RunName = Partial<Mark> & Pick<Mark, 'start' | 'end' | 'value'> & { match?: Placeholder[] };

/** One way to tell the runs from the paths. */
export interface Reading {
  basis: 'marks' | 'pattern' | 'arguments' | 'folders' | 'files';
  findRun: (file: Marked) => RunName | undefined;
}

/** How many reports of one place are compared. Reading the subjects of a whole year would tell no more. */
const SAMPLE = 20;

/** Names a run by some text of a path. Runs are then sorted by the dates and numbers up to the end of that text. */
function nameRun(marks: readonly Mark[], start: number, end: number, value: string): RunName {
  const keyed = marks.filter((mark) => mark.key && mark.type !== 'side' && mark.end <= end);
  return { start, end, value, key: keyed.map(({ key, clock }) => key + clock).join(' ') || undefined };
}

/** @param stated the user's value of `--runs` */
export function readStated(stated: string, folder = ''): Reading {
  const nameFile = ({ marks, path, index, origin }: Marked) =>
    nameRun(marks, 0, path.length, `${origin.arrival} ${path} ${index}`);
  const nameFolder = ({ marks, path }: Marked) =>
    nameRun(marks, 0, folderName(path).length - 1, folderName(path));
  if (stated === 'files' || stated === 'folders')
    return { basis: stated, findRun: stated === 'files' ? nameFile : nameFolder };
  // A file without a report may have any name, so it need only fit the pattern as far as its run.
  const upToRun = stated.replace(/(\{run\}[^/]*\/).*/, '$1').replace(/(\{run\}[^/.]*\.)[^/]*$/, '$1*');
  const [matchReport, matchOther] = [compilePattern(stated, folder), compilePattern(upToRun, folder)];
  function findRun(file: Marked): RunName | undefined {
    const match = ('family' in file ? matchReport : matchOther)(file.path);
    const { start = 0, end = 0 } = match?.find(({ text }) => text === '{run}') ?? {};
    const value = file.path.slice(start, end);
    const mark = file.marks.find((one) => one.start === start && one.end === end);
    return match && { match, ...(mark ?? nameRun(findMarks(value), start, end, value)) };
  }
  return { basis: 'pattern', findRun };
}

/** A reading for each slot of this type that has several values. Two words for one side, such as `base` and `main`, are one value. */
export function readMarks(type: Mark['type'], files: readonly Marked[]): Reading[] {
  const all = files.flatMap(({ marks }) =>
    marks.flatMap((mark) => (mark.type === type ? { ...mark, marks } : [])),
  );
  // Of a number and a hash that name the same runs, the number comes first, since it also orders them.
  return [...groupBy(all, ({ slot }) => slot).values()]
    .filter((marks) => new Set(marks.map(({ value, key = value, clock }) => key + clock)).size > 1)
    .toSorted(([a], [b]) => Number(!a.key) - Number(!b.key))
    .map((ofSlot) => {
      // One job may have the run's number in a folder's name, and another job in a file's name.
      const [{ slot, value }] = ofSlot;
      const beside = new Set(ofSlot.flatMap(({ marks }) => marks.map((mark) => mark.slot)));
      const other = all.find((mark) => mark.value === value && !beside.has(mark.slot))?.slot;
      const findRun = ({ marks }: Marked) => marks.find((mark) => mark.slot === slot || mark.slot === other);
      return { basis: 'marks', findRun };
    });
}

/** How many runs the files are in, if all these readings part them. */
const countRuns = (files: readonly Marked[], ...readings: Reading[]): number =>
  groupBy(files, (file) => JSON.stringify(readings.map(({ findRun }) => findRun(file)?.value))).size;

/** True if the second reading parts some files that the first has in one run. */
const splits = (files: readonly Marked[], first: Reading, second: Reading): boolean =>
  countRuns(files, first) < countRuns(files, first, second);

/** Keeps the first reading, and those that give other runs. */
const withoutEchoes = ([first, ...rest]: readonly Reading[], files: readonly Marked[]): Reading[] =>
  first ? [first, ...rest.filter((one) => splits(files, first, one) || splits(files, one, first))] : [];

/** True if a reading puts two alike reports into different runs. */
const separatesAlike = (reading: Reading, reports: readonly Report[]): boolean =>
  countRuns(reports, reading) > 1 &&
  Boolean(findAlikePair(reports, (...pair) => countRuns(pair, reading) > 1));

/** Twins are reports whose paths differ only in their run. The answer is undefined if there are no twins. */
function areTwinsAlike(reading: Reading, reports: readonly Report[]): boolean | undefined {
  const getRest = (file: Report) => replaceSpans(file.path, [reading.findRun(file) ?? []].flat(), '*');
  const twins = [...groupBy(reports, getRest).values()].filter((same) => countRuns(same, reading) > 1);
  // A report in which nothing ran may be a crashed run, unless its twins differ from each other, as shards do.
  const areAlike = (same: Report[]) => separatesAlike(reading, same) || same.filter(hasNames).length === 1;
  return twins.length > 0 ? twins.some((same) => areAlike(same.slice(-SAMPLE))) : undefined;
}

/** True for a file that is one of the command's arguments by itself. */
const isArgument = ({ source, origin }: Marked) => source === undefined && origin.keepsOrder;

/** Paths that differ only in a job's number have one stem and are in one run, unless each is an argument. */
function getStem(file: Marked): string {
  const jobNumbers = file.marks.filter(({ type }) => type === 'job number' && !isArgument(file));
  return replaceSpans(file.path, jobNumbers, '#');
}

/** Of a folder's numbers that name no runs, only a release's version or a browser's count of downloads gives an order. */
const listOrdering = (file: Marked): Mark[] =>
  file.marks.filter(({ type }) => isArgument(file) || type === 'release' || type === 'copy');

/** A reading by the first text of each path that has this form, another by the second, and so on. */
function readParts(reports: readonly Report[], form: RegExp): Reading[] {
  const positions = new Set(reports.flatMap(({ path }) => [...(path.match(form) ?? []).keys()]));
  return [...positions].map((at) => ({
    basis: 'folders',
    findRun(file) {
      const [part, value = ''] = [[...file.path.matchAll(form)][at], getStem(file).match(form)?.[at]];
      return part && nameRun(listOrdering(file), part.index, part.index + part[0].length, value);
    },
  }));
}

/** A reading for each depth of folders between which file names recur, or else one by the files. */
function readNames(reports: readonly Report[]): Reading[] {
  const namesakes = [...groupBy(reports, ({ path }) => getShape(baseName(path))).values()];
  const ofFolders = readParts(reports, /[^/]+(?=\/)/g).filter((one) =>
    namesakes.some((same) => separatesAlike(one, same.filter(one.findRun))),
  );
  if (ofFolders.length > 0) return ofFolders;
  // The words of a file's name count only where two of them could name the runs, as in trunk-linux.xml.
  const ofWords = readParts(reports, /\p{L}+(?=[-_. ][^/]*$)/gu).filter(
    (one) =>
      reports.every(one.findRun) &&
      separatesAlike(one, reports) &&
      findAlikePair(reports, (...pair) => countRuns(pair, one) === 1),
  );
  if (ofWords.length > 1) return ofWords;

  const isTimed = reports.every(({ startedAt, origin }) => startedAt && !origin.keepsOrder);
  const inOrder = isTimed ? reports.toSorted((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0)) : reports;
  const getFile = (file: Marked): string => `${file.origin.arrival} ${file.index} ${getStem(file)}`;
  const runs = [...groupBy(inOrder, ({ family }) => family).values()].flatMap((members) => {
    const groups = [...groupBy(members, getFile).values()];
    return findAlikePair(groups.map(([first]) => first)) ? joinUnalike(groups) : [members];
  });
  const values = new Map<Marked, string>(runs.flatMap((run, at) => run.map((file) => [file, `${at}`])));
  const findRun = (file: Marked) => nameRun(listOrdering(file), 0, file.path.length, values.get(file) ?? '');
  return [{ basis: 'files', findRun }];
}

/** Each folder or zip that was given is a run, and so is each drop of the same paths. The command's single files are read by their names. */
function readArguments(reports: readonly Report[]): Reading[] {
  const byPath = [...groupBy(reports, ({ path }) => path).values()];
  if (byPath.some((same) => same.some(({ origin }) => origin.arrival !== same[0].origin.arrival)))
    return [{ basis: 'arguments', findRun: ({ origin }) => nameRun([], 0, 0, `${origin.arrival}`) }];
  if (reports.every(isArgument)) return readNames(reports);
  function findRun({ path, marks, source, origin: { root = '' } }: Marked): RunName | undefined {
    const given = path.split('/', root.split(/[/\\]/).filter((name) => name !== '.').length).join('/');
    return source ? nameRun(marks, folderName(given).length, given.length, source) : undefined;
  }
  return [{ basis: 'arguments', findRun }];
}

/** Yields the readings of each step, the surest step first. Where a step has several, they give different runs. */
export function* findReadings(reports: readonly Report[], others: readonly Marked[]): Generator<Reading[]> {
  const separates = (one: Reading) =>
    areTwinsAlike(one, reports) ?? separatesAlike(one, reports.filter(one.findRun));
  const [numbers, byArguments] = [readMarks('number', reports).filter(separates), readArguments(reports)];
  const isInAll = (one: Reading): boolean => reports.every(one.findRun);
  // Steps 1 to 3. A side's word may be a package's name. A file without a report may stand for the second run.
  const sure = (['side', 'date', 'run number'] as const).flatMap((type) => [
    ...readMarks(type, reports).filter((one) => type !== 'side' || isInAll(one) || separates(one)),
    ...readMarks(type, others.length > 0 ? [...reports, ...others] : []).filter(isInAll),
  ]);
  for (const [at, first] of sure.entries()) {
    // What this reading takes for jobs may name the runs. Step 4 is such a rival only to a weak reading.
    const named = reports.filter(first.findRun);
    const isSide = named.some((file) => first.findRun(file)?.type === 'side');
    const ofStep4 = separates(first) ? (isSide ? byArguments : []) : [...numbers, ...byArguments];
    const rivals = [...sure.slice(at + 1), ...ofStep4].filter(({ basis }) => basis !== 'files');
    yield [first, ...rivals.filter((one) => splits(named.filter(one.findRun), one, first) && separates(one))];
  }
  // Step 4. An argument without numbers beside numbered runs is a further run, and no second reading.
  const numbered = numbers[0] ? reports.filter(numbers[0].findRun) : reports;
  const given = numbered.filter((file) => byArguments[0]?.findRun(file) ?? isArgument(file));
  const telling = byArguments.filter((one) => separatesAlike(one, given));
  // A number without twins may be an id, so the arguments come before it.
  const withTwins = numbers.filter((one) => areTwinsAlike(one, reports));
  yield withoutEchoes([...withTwins, ...telling, ...numbers], numbered);
  // Step 5.
  yield withoutEchoes(readNames(reports), reports);
}
