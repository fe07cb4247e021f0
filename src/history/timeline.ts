import { groupBy } from '../lib/lists.ts';
import type { Origin } from '../model/input.ts';
import type { Job, Parts } from './jobs.ts';
import { type Naming, readPath, textOf } from './naming.ts';
import type { Part } from './parts.ts';
import { originOf, type PlacedPart, sourceOf } from './placed-parts.ts';
import { inOrder } from './runs.ts';

/** A file that lies near some runs, whatever it holds. */
export interface Neighbour extends Pick<Part, 'stamped'> {
  label: string;
  /** `nothing` is text that is passed over, or JSON of no kind. */
  holds: 'run' | 'other' | 'nothing';
  origin: Origin;
}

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
const isFormOf = (a: string, b: string): boolean => a.endsWith(b) || b.endsWith(a);

/** Keys that sort the stamps which are hashes or folders, by the order of the runs that have them. */
function standInMoments(parts: readonly PlacedPart[]): Map<string, string> {
  const stamps = groupBy(
    parts.filter(({ moment }) => !moment),
    ({ stamp }) => stamp,
  );
  const { runs } = inOrder([...stamps.values()]);
  return new Map(runs.map(([{ stamp }], index) => [stamp, `\uffff${String(index).padStart(6, '0')}`]));
}

/** Gives the function that tells how one of these jobs stands. */
export function standingsOf(jobs: readonly Job[], naming: Naming, neighbours: readonly Neighbour[]) {
  const parts = jobs.flatMap((job) => job.parts);
  const moments = standInMoments(parts);
  const files = [
    ...parts.map((part) => ({ ...part, label: part.documents[0].label, holds: 'run' as const })),
    ...neighbours.flatMap((neighbour) => {
      const reading = readPath(neighbour.stamped, naming);
      return reading ? [{ ...neighbour, ...reading }] : [];
    }),
  ].map((file) => ({ ...file, moment: file.moment ?? moments.get(file.stamp), form: formOf(file) }));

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
    const near = files.filter(
      ({ prefix, form }) => prefixes.has(prefix) || forms.some((known) => isFormOf(known, form)),
    );
    const later = [
      ...groupBy(
        near.filter(({ moment }) => moment !== undefined && moment > last),
        ({ moment }) => moment,
      ).values(),
    ];

    const empty =
      near.find(
        ({ holds, form, moment, turn }) =>
          holds === 'nothing' &&
          forms.some((known) => isFormOf(known, form)) &&
          (moment === undefined || moment > last || (moment === last && turn > lastTurn)),
      ) ??
      neighbours.find(({ holds, origin, stamped }) => {
        // A file that was given by itself after the runs is meant as one, unless all were given so and it is named otherwise.
        const isApart =
          !readPath(stamped, naming) && (!newest[0].isStamped || sourceOf(newest[0]) !== undefined);
        return (
          holds === 'nothing' &&
          origin.root === undefined &&
          origin.arrival > originOf(newest[0]).arrival &&
          isApart
        );
      });
    const lacking =
      later.length === 1 ? later[0] : later.find((same) => same.every(({ holds }) => holds !== 'run'));
    return {
      missingRun: empty
        ? `${empty.label} may be a later run, but holds no report.`
        : lacking &&
          `${lacking[0].label} is later than the newest run, and has no report of this series beside it.`,
      hasEnded: later.length > 1 && !lacking,
      isNew:
        later.length === 0 &&
        near.some(({ moment, holds }) => holds === 'run' && moment !== undefined && moment < last),
    };
  };
}
