import { groupBy } from '../../lib/lists.ts';
import { compareKeys } from '../../lib/natural-order.ts';
import { findAlikePair, joinUnalike } from '../alike.ts';
import type { Marked, ReportFile } from './files.ts';
import { type Mark, replaceSpans } from './marks.ts';
import type { Reading, RunMark } from './readings.ts';

// Applies a reading: puts each report in its run, and in its place there.

export type Placed<Report = ReportFile> = Marked<Report> & {
  /** What names the report's run. A report of a further run has no such mark. */
  run?: RunMark;
  /** The path with `{run}`, `{attempt}` and `*` in the place of what changes from run to run. */
  template: string;
  /** The template without the attempt, which is the same for the reports that one job writes in each run. */
  place: string;
  attempt: number;
  /** Orders the runs of one day, by their time of day or their run number. */
  turn: string;
  isMisfit?: boolean;
};

export function placeReports<Report extends ReportFile>(
  reports: readonly Marked<Report>[],
  reading: Reading,
): Placed<Report>[] {
  const found = reports.map((file) => ({ ...file, run: reading.findRun(file) }));
  // A number is an id if none of the values that stand after its word is found in two runs.
  const uses = found.flatMap(({ marks, run }) => marks.map((mark) => ({ ...mark, run: run?.value })));
  const byValue = groupBy(uses, ({ word, slot, value, clock }) => `${word} ${slot} ${value} ${clock}`);
  const lasting = new Set(
    [...byValue.values()].flatMap((same) =>
      same.some(({ run }) => run !== same[0].run) ? same[0].word + same[0].slot : [],
    ),
  );
  const isId = ({ type, word, slot }: Mark): boolean =>
    /^(run )?number$|^date$/.test(type) && !lasting.has(word + slot);

  return found.map((file) => {
    const { start = 0, end = 0, match, type, clock } = file.run ?? {};
    const others =
      end > 0 && !match ? file.marks.filter((mark) => mark.end <= start || mark.start >= end) : [];
    const spans = match ?? [
      ...(end > 0 ? [{ start, end, text: '{run}' }] : []),
      ...others.flatMap((mark) =>
        mark.type === 'attempt' ? { ...mark, text: '{attempt}' } : isId(mark) ? { ...mark, text: '*' } : [],
      ),
    ];
    const [template, attempt] = [
      replaceSpans(file.path, spans),
      spans.find(({ text }) => text === '{attempt}'),
    ];
    const runNumbers = others.filter((mark) => mark.type === 'run number' && isId(mark));
    return {
      ...file,
      template,
      place: template.replace(/[-_./ ]?(attempt[-_. ]?)?\{attempt\}/i, ''),
      attempt: attempt ? Number(file.path.slice(attempt.start, attempt.end)) : 1,
      turn: type === 'date' ? [clock, ...runNumbers.map(({ key }) => key)].join(' ') : '',
    };
  });
}

/** Drops each report that a later one replaces. Fewer reports cannot take the place of more, so then all stay. */
function keepLatest<Report>(
  reports: Report[],
  getGroup: (report: Report) => string,
  getRank: (report: Report) => number,
  replaces: (latest: Report[], earlier: Report) => boolean = () => true,
) {
  return [...groupBy(reports, getGroup).values()].flatMap((group) => {
    const [latest = [], ...earlier] = [...groupBy(group, getRank)]
      .toSorted(([a], [b]) => b - a)
      .map(([, same]) => same);
    const isReplaced = (same: Report[]): boolean =>
      same.length <= latest.length && same.every((report) => replaces(latest, report));
    return [...earlier.filter((same) => !isReplaced(same)).flat(), ...latest];
  });
}

/** A rerun of only some of the failed tests does not speak for the others. */
function rerunsAllFailures(latest: readonly Placed[], earlier: Placed): boolean {
  const names = new Set(latest.flatMap((report) => report.listSubjects()));
  return earlier.listSubjects('failure').every((name) => names.has(name));
}

/** Makes runs of the reports that have one mark. A file that is given again, or a later attempt, replaces the earlier one. */
function toRuns<Report extends Placed>(reports: Report[]): Report[][] {
  const newest = keepLatest(
    reports,
    ({ path, index }) => `${path} ${index}`,
    ({ origin }) => origin.arrival,
  );
  const counted = keepLatest(
    newest,
    ({ place, turn }) => `${place} ${turn}`,
    ({ attempt }) => attempt,
    rerunsAllFailures,
  );
  const turns = [...groupBy(counted, ({ turn }) => turn)]
    .toSorted(([a], [b]) => compareKeys(a, b))
    .map(([, same]) => same);
  // The shards of one run end at different times, so a day is split only where a place comes a second time.
  return turns.length > 1 ? joinUnalike(turns, ({ place }) => place) : turns;
}

/** An argument or a later drop without the run's mark is a further run. Any other such report does not fit. */
export function applyReading<Report extends ReportFile>(
  reports: readonly Marked<Report>[],
  reading: Reading,
): Placed<Report>[][] {
  const placed = placeReports(reports, reading);
  const [marked, unmarked] = [placed.filter(({ run }) => run), placed.filter(({ run }) => !run)];
  const runs = [...groupBy(marked, ({ run }) => run?.value).values()].flatMap(toRuns);
  const sources = new Set(marked.map(({ source, origin }) => source ?? origin.arrival));
  const isFurther = ({ source, origin }: Placed): boolean =>
    sources.size > 0 && !sources.has(source ?? origin.arrival) && !(source && reading.basis === 'pattern');
  const drops = groupBy(
    unmarked.filter(isFurther),
    ({ source, origin }) => source ?? origin.keepsOrder ?? origin.arrival,
  );
  // Single files that are alike are runs of their own, unless the other runs have alike jobs too.
  const further = [...drops.values()].flatMap((drop) =>
    drop[0].source || findAlikePair(runs.at(-1) ?? []) ? [drop] : joinUnalike(drop.map((one) => [one])),
  );
  const misfits = unmarked.flatMap((report) => (isFurther(report) ? [] : { ...report, isMisfit: true }));
  return [...runs, ...further, ...misfits.map((report) => [report])];
}
