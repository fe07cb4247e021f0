import { groupBy } from '../../lib/lists.ts';
import { compareKeys } from '../../lib/natural-order.ts';
import { findAlikePair, joinUnalike } from '../alike.ts';
import type { Report } from './files.ts';
import { type Mark, replaceSpans } from './marks.ts';
import type { Reading, RunName } from './readings.ts';

// Applies a reading: puts each report in its run, and in its place there.

export type Placed = Report & {
  /** A report of a further run has none, and neither has a report that does not fit. */
  run?: RunName;
  /** The marks in the part of the path that names the run. */
  runMarks: Mark[];
  /** The path with `{run}`, `{attempt}` and `*` in the place of what changes from run to run. */
  template: string;
  /** The template without the attempt, which is the same for the reports that one job writes in each run. */
  place: string;
  attempt: number;
  /** Orders the runs of one day, by their time of day or their run number. */
  turn: string;
  isMisfit?: boolean;
};

export type Run = Placed[];

export function placeReports(reports: readonly Report[], { basis, findRun }: Reading): Placed[] {
  const found = reports.map((file) => ({ ...file, run: findRun(file) }));
  // A number is an id if none of the values that stand after its word is found in two runs.
  const uses = found.flatMap(({ marks, run }) => marks.map((mark) => ({ ...mark, run: run?.value })));
  const getKey = ({ word, slot, value, clock }: Mark): string => `${word} ${slot} ${value} ${clock}`;
  const lastRuns = new Map(uses.map((use) => [getKey(use), use.run]));
  const recurring = uses.filter((use) => use.run !== lastRuns.get(getKey(use)));
  const lasting = new Set(recurring.map(({ word, slot }) => word + slot));
  const isId = ({ type, word, slot }: Mark): boolean =>
    /^(run )?number$|^date$/.test(type) && !lasting.has(word + slot);

  return found.map((file) => {
    const { start = 0, end = 0, match, type, clock } = file.run ?? {};
    // Where each file is a run, nothing in its path is known to change.
    const hasSpan = end > 0 && !match && basis !== 'files';
    const others = file.marks.filter((mark) => hasSpan && (mark.end <= start || mark.start >= end));
    const spans = match ?? [
      ...(hasSpan ? [{ start, end, text: '{run}' }] : []),
      ...others.flatMap((mark) =>
        mark.type === 'attempt' ? { ...mark, text: '{attempt}' } : isId(mark) ? { ...mark, text: '*' } : [],
      ),
    ];
    const template = replaceSpans(file.path, spans);
    const attempt = spans.find(({ text }) => text === '{attempt}');
    const runNumbers = others.filter((mark) => mark.type === 'run number' && isId(mark));
    return {
      ...file,
      runMarks: file.marks.filter((mark) => mark.start >= start && mark.start < end),
      template,
      place: template.replace(/[-_./ ]?(attempt[-_. ]?)?\{attempt\}/i, ''),
      attempt: attempt ? Number(file.path.slice(attempt.start, attempt.end)) : 1,
      turn: type === 'date' ? [clock, ...runNumbers.map(({ key }) => key)].join(' ') : '',
    };
  });
}

/** Of one place's reports, the last attempt counts. It replaces an earlier attempt only if it ran all that failed there. */
function keepLastAttempt(reports: Placed[]): Placed[] {
  const attempts = [...groupBy(reports, ({ attempt }) => attempt)].toSorted(([a], [b]) => a - b);
  const [, last = []] = attempts.pop() ?? [];
  const rerun = new Set(attempts.length > 0 ? last.flatMap((report) => report.listSubjects()) : []);
  const isReplaced = (same: Placed[]): boolean =>
    same.length <= last.length &&
    same.every((report) => report.listSubjects('failure').every((name) => rerun.has(name)));
  // A rerun of an old night does not make that night the newest, so only a first attempt's time counts.
  const { startedAt } = reports.find(({ attempt }) => attempt <= 1) ?? {};
  const kept = attempts.flatMap(([, same]) => (isReplaced(same) ? [] : same));
  return [...kept, ...last.map((report) => (report.attempt > 1 ? { ...report, startedAt } : report))];
}

/** Makes runs of the reports that have one run's name. A file that is given again takes the earlier one's place. */
function toRuns(reports: Placed[]): Run[] {
  const getFile = ({ path, index }: Placed): string => `${path} ${index}`;
  const lastArrivals = new Map(reports.map((file) => [getFile(file), file.origin.arrival]));
  const newest = reports.filter((file) => file.origin.arrival === lastArrivals.get(getFile(file)));
  const places = [...groupBy(newest, ({ place, turn }) => `${place} ${turn}`).values()];
  const counted = places.flatMap(keepLastAttempt).toSorted((a, b) => compareKeys(a.turn, b.turn));
  const turns = [...groupBy(counted, ({ turn }) => turn).values()];
  // The shards of one run end at different times, so a day is split only where a place comes a second time.
  return turns.length > 1 ? joinUnalike(turns, ({ place }) => place) : turns;
}

/** An argument or a later drop without the run's mark is a further run. Any other such report does not fit. */
export function applyReading(reports: readonly Report[], reading: Reading): Run[] {
  const placed = placeReports(reports, reading);
  const [named, unnamed] = [placed.filter(({ run }) => run), placed.filter(({ run }) => !run)];
  const runs = [...groupBy(named, ({ run }) => run?.value).values()].flatMap(toRuns);
  const sources = new Set(named.map(({ source, origin }) => source ?? origin.arrival));
  const isFurther = ({ source, origin }: Placed): boolean =>
    sources.size > 0 && !sources.has(source ?? origin.arrival) && !(source && reading.basis === 'pattern');
  const getDrop = ({ source, origin }: Placed) => source ?? origin.keepsOrder ?? origin.arrival;
  // Single files that are alike are runs of their own, unless the other runs have alike jobs too.
  const further = [...groupBy(unnamed.filter(isFurther), getDrop).values()].flatMap((drop) =>
    drop[0].source || findAlikePair(runs.at(-1) ?? []) ? [drop] : joinUnalike(drop.map((one) => [one])),
  );
  const misfits = unnamed.filter((report) => !isFurther(report));
  return [...runs, ...further, ...misfits.map((report) => [{ ...report, isMisfit: true }])];
}
