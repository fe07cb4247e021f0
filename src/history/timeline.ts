import { groupBy } from '../lib/lists.ts';
import { folderOf } from '../lib/paths.ts';
import type { Job, Parts } from './jobs.ts';
import { type Naming, type Reading, readPath, textOf } from './naming.ts';
import type { Neighbour } from './neighbours.ts';
import type { Part } from './parts.ts';
import { originOf, type PlacedPart, sourceOf } from './placed-parts.ts';
import { inOrder } from './runs.ts';

/** How the runs of a job stand among all the files. */
export interface Standing {
  /** Says which later file shows that a run is missing. */
  missingRun?: string;
  /** Whether later stamps have only other jobs, for so long that this one seems to have ended. */
  hasEnded: boolean;
  /** Whether it has only the newest stamp, while others have earlier ones. */
  isNew: boolean;
}

const NO_SLOTS = new Set<string>();
const formOf = ({ stamped }: Pick<Part, 'stamped'>): string => textOf(stamped, NO_SLOTS);
const ordinalOf = ({ stamped }: Pick<Part, 'stamped'>): string | undefined =>
  stamped.stamps.find(({ sort }) => sort === 'ordinal')?.value;

/** Whether something without a stamp is meant as the run after the newest: the next document of its file, or the next file given. */
function followsAsRun(neighbour: Neighbour, newest: PlacedPart): boolean {
  if (neighbour.path === newest.path) return (ordinalOf(neighbour) ?? '') > (ordinalOf(newest) ?? '');
  // Among the files of one folder, as a shell's * gives them, the stamps tell the runs from the others.
  const isToldApart =
    newest.isStamped &&
    sourceOf(newest) === undefined &&
    neighbour.folder === folderOf(newest.documents[0].path);
  return !isToldApart && neighbour.origin.arrival > originOf(newest).arrival;
}

/** Keys that sort the stamps which are hashes or folders, by the order of the runs that have them. */
function standInMoments(parts: readonly PlacedPart[]): Map<string, string> {
  // Files that are added to several jobs are each that job's next run.
  const lines = groupBy(
    parts.filter(({ moment }) => !moment),
    ({ isStamped, prefix }) => isStamped || prefix,
  );
  return new Map(
    [...lines.values()].flatMap((line) =>
      inOrder([...groupBy(line, ({ stamp }) => stamp).values()]).runs.map(
        ([{ stamp }], index) => [stamp, `\uffff${String(index).padStart(6, '0')}`] as const,
      ),
    ),
  );
}

/** Gives the function that tells how one of these jobs stands. */
export function standingsOf(jobs: readonly Job[], naming: Naming, neighbours: readonly Neighbour[]) {
  const parts = jobs.flatMap((job) => job.parts);
  const moments = standInMoments(parts);
  const files = [
    ...parts.map((part) => ({
      ...part,
      label: part.documents[0].label,
      holds: 'run' as const,
      advice: undefined,
    })),
    ...neighbours.flatMap((neighbour) => {
      const reading = readPath(neighbour.stamped, naming);
      return reading ? [{ ...neighbour, ...reading }] : [];
    }),
  ].map((file) => ({ ...file, moment: file.moment ?? moments.get(file.stamp), form: formOf(file) }));
  // What lies in a folder with reports is no run, but a folder without any may be a night that failed.
  const arrivals = new Set(
    [
      ...parts.map(originOf),
      ...neighbours.flatMap(({ holds, origin }) => (holds === 'nothing' ? [] : origin)),
    ].map(({ arrival }) => arrival),
  );
  const unstamped = neighbours.filter(
    ({ holds, stamped, origin }) =>
      holds === 'nothing' &&
      !readPath(stamped, naming) &&
      (origin.root === undefined || !arrivals.has(origin.arrival)),
  );

  return ({ parts: ofJob }: Job, newest: Parts): Standing => {
    const momentOf = ({ moment, stamp }: PlacedPart): string => moment ?? moments.get(stamp) ?? '';
    const last = ofJob.map(momentOf).reduce((a, b) => (a > b ? a : b));
    const lastTurn =
      ofJob
        .filter((part) => momentOf(part) === last)
        .map(({ turn }) => turn)
        .toSorted()
        .at(-1) ?? '';
    const forms = [...new Set(ofJob.map(formOf))];
    // Other folders count only if they go in step with this job, since each job may number its runs by itself.
    const prefixes = new Set(
      [...ofJob, ...files.filter(({ moment }) => moment === last)].map(({ prefix }) => prefix),
    );
    const isOfJob = (form: string): boolean =>
      forms.some((known) => known.endsWith(form) || form.endsWith(known));
    const near = files.filter(({ prefix, form }) => prefixes.has(prefix) || isOfJob(form));
    // Later runs of the same day count only where another job had this one's last run too.
    const itsPaths = new Set<object>(ofJob.map(({ stamped }) => stamped));
    const sameDay = near.filter(({ moment, stamped }) => moment === last && !itsPaths.has(stamped));
    const inStep = new Set(
      sameDay.flatMap(({ turn, prefix, partName }) => (turn === lastTurn ? prefix + partName : [])),
    );
    const laterToday = sameDay.filter(
      ({ turn, prefix, partName }) => turn > lastTurn && inStep.has(prefix + partName),
    );
    const later = [
      ...groupBy([...laterToday, ...near.filter(({ moment = '' }) => moment > last)], ({ moment, turn }) =>
        moment === last ? `${moment} ${turn}` : moment,
      ).values(),
    ];
    const hasEarlier = (among: typeof near): boolean =>
      among.some(({ moment, holds }) => holds === 'run' && (moment ?? last) < last);
    // A name that came up once, such as that of a second attempt, is no job that could be missed.
    const isOneOff = ofJob.every((part) => momentOf(part) === last) && hasEarlier(near);

    const isLater = ({ moment, turn }: Pick<Reading, 'moment' | 'turn'>): boolean =>
      moment === undefined || moment > last || (moment === last && turn > lastTurn);
    const empty =
      near.find((file) => file.holds === 'nothing' && isOfJob(file.form) && isLater(file)) ??
      unstamped.find((neighbour) => ofJob.length > 1 && followsAsRun(neighbour, newest[0]));
    const lacking = isOneOff
      ? undefined
      : later.length === 1
        ? later[0]
        : later.find((same) => same.every(({ holds }) => holds !== 'run'));
    return {
      missingRun: empty
        ? `${empty.label} may be a later run, but holds no report. ${empty.advice ?? ''}`.trim()
        : lacking &&
          `${lacking[0].label} is later than the newest run, and has no report of this series beside it.`,
      hasEnded: later.length > 1 && !lacking,
      isNew: later.length === 0 && hasEarlier(files),
    };
  };
}
