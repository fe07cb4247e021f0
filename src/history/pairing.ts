import type { SubjectList } from '../inspection/digest.ts';
import { groupBy } from '../lib/lists.ts';
import { outranks } from '../model/report.ts';
import { findRepeats, splitNumbers } from './similar-names.ts';

// Pairs each subject of a run with at most one subject of an earlier run. A failure without a partner is new.

/** A report's subjects, with the place that the report has in its run. */
export interface PlacedList extends SubjectList {
  place?: string;
  /** The name of the document, for messages. */
  label?: string;
}

/** One row of one report. */
export interface Entry {
  list: PlacedList;
  row: number;
  run: number;
  /** The row's name, without the count that a repeated name gets. */
  name: string;
}

/** A subject across runs. `latest` is its entry in the newest run that has been paired so far. */
export interface Tracked {
  latest: Entry;
}

/** Gives equal keys to entries that may be paired, and no key to an entry that may not be paired in this way. */
type GetKey = (entry: Entry) => string | false | undefined;

const getNameAndPlace = ({ name, list }: Entry): string => `${list.place}\n${name}`;
const getLine = ({ list, row }: Entry): number | undefined => list.lines?.[row];

/** Repeats of a name pair by their line where that is equal. Of the rest, a failure pairs with a failure. */
const SAME_NAME_AND_PLACE: GetKey[] = [
  (entry) => getLine(entry) !== undefined && `${getLine(entry)} ${getNameAndPlace(entry)}`,
  (entry) => entry.list.failures.has(entry.row) && getNameAndPlace(entry),
  getNameAndPlace,
];

/** Keys for names that differ only in numbers. A number that has no value in common between the two runs is left out. */
function createSimilarNameKeys(earlier: readonly Entry[], later: readonly Entry[]): GetKey[] {
  const split = ({ name, list: { exactNameParts, place } }: Entry) => {
    // A name that starts with a null character stands for a private one, and its digits mean nothing.
    const { shape, numbers } = splitNumbers(
      name,
      name.startsWith('\0') ? Infinity : (exactNameParts ?? Infinity),
    );
    return { shape: `${place}\n${shape}`, numbers };
  };
  const splits = new Map([...earlier, ...later].map((entry) => [entry, split(entry)]));
  const listNumbers = (entries: readonly Entry[]) =>
    entries.flatMap(
      (entry) =>
        splits
          .get(entry)
          ?.numbers.map((number, at) => [`${at} ${splits.get(entry)?.shape}`, number] as const) ?? [],
    );
  const earlierNumbers = new Set(listNumbers(earlier).map(([position, number]) => `${number} ${position}`));
  const lasting = new Set(
    listNumbers(later).flatMap(([position, number]) =>
      earlierNumbers.has(`${number} ${position}`) ? position : [],
    ),
  );
  const getKey = (entry: Entry): string | false => {
    const { shape = '', numbers = [] } = splits.get(entry) ?? {};
    return (
      numbers.length > 0 && [shape, ...numbers.filter((_, at) => lasting.has(`${at} ${shape}`))].join('\n')
    );
  };
  return [
    getKey,
    (entry) => getKey(entry) && getLine(entry) !== undefined && `${getLine(entry)} ${getKey(entry)}`,
  ];
}

/**
 * @param create makes a subject for a row that has no partner
 * @param record is called for each row with its subject, in the order of the runs
 */
export function pairSubjects<Subject extends Tracked>(
  runs: readonly (readonly PlacedList[])[],
  create: (entry: Entry) => Subject,
  record: (subject: Subject, entry: Entry) => void,
): Subject[] {
  const all: Subject[] = [];
  const byName = new Map<string, Subject[]>();
  const addNamesake = (subject: Subject, name: string) =>
    byName.get(name)?.push(subject) ?? byName.set(name, [subject]);
  let previous: Subject[] = [];

  for (const [run, lists] of runs.entries()) {
    const present: Subject[] = [];
    const pair = (subject: Subject, entry: Entry): void => {
      const { name } = subject.latest;
      if (name !== entry.name) {
        byName.set(name, byName.get(name)?.filter((other) => other !== subject) ?? []);
        addNamesake(subject, entry.name);
      }
      present.push(subject);
      record(subject, entry);
    };

    // Nearly every row has the one subject of its name and place, which needs no search.
    const unpaired = new Set<Entry>();
    for (const list of lists) {
      const [repeats, waiting] = [findRepeats(list.names), new Map<string, Entry>()];
      list.names.forEach((wholeName, row) => {
        const entry = { list, row, run, name: repeats.get(wholeName) ?? wholeName };
        const namesakes = byName.get(entry.name);
        const only = namesakes?.length === 1 && !repeats.has(wholeName) ? namesakes[0] : undefined;
        const isFree = only && (only.latest.run < run || only.latest.list === list);
        if (isFree && only.latest.list.place === list.place) return pair(only, entry);
        // Rows of one name in one report are one subject.
        const [status, rival] = [list.statuses[row], list.statuses[waiting.get(wholeName)?.row ?? -1]];
        if (status && (!rival || outranks(status, rival))) waiting.set(wholeName, entry);
      });
      for (const entry of waiting.values()) unpaired.add(entry);
    }

    const isFree = ({ latest }: Subject): boolean => latest.run < run;
    const pairBy = (candidates: readonly Subject[], getKey: GetKey, { mustBeUnique = false } = {}): void => {
      const byKey = groupBy(candidates.filter(isFree), ({ latest }) => getKey(latest));
      for (const [key, entries] of groupBy([...unpaired], getKey)) {
        const partners = (key && byKey.get(key)) || [];
        if (mustBeUnique && entries.length * partners.length !== 1) continue;
        for (const [at, entry] of entries.entries())
          if (partners[at] && unpaired.delete(entry)) pair(partners[at], entry);
      }
    };
    const byUnpairedName = groupBy(unpaired, ({ name }) => name);
    const namesakes = [...byUnpairedName.keys()].flatMap((name) => byName.get(name) ?? []);
    // 1. The same name in the same place, first among the subjects of the run before.
    for (const candidates of namesakes.length > 0
      ? [namesakes.filter(({ latest }) => latest.run === run - 1), namesakes]
      : [])
      for (const getKey of SAME_NAME_AND_PLACE) pairBy(candidates, getKey);
    // 2. The same name in another place, if no run has had that name twice.
    pairBy(
      namesakes,
      ({ name }) => byName.get(name)?.length === 1 && byUnpairedName.get(name)?.length === 1 && name,
    );
    // 3. A name that differs only in numbers, if exactly one subject fits.
    const gone = unpaired.size > 0 && lists[0]?.exactNameParts !== undefined ? previous.filter(isFree) : [];
    for (const getKey of gone.length > 0
      ? createSimilarNameKeys(
          gone.map(({ latest }) => latest),
          [...unpaired],
        )
      : [])
      pairBy(gone, getKey, { mustBeUnique: true });

    for (const entry of unpaired) {
      const subject = create(entry);
      all.push(subject);
      addNamesake(subject, entry.name);
      pair(subject, entry);
    }
    previous = present;
  }
  return all;
}
