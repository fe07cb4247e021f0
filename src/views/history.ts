import type { InspectedDocument } from '../inspection/inspected.ts';
import { countWhere } from '../lib/lists.ts';
import { listInWords, nonZero, plural } from '../lib/words.ts';
import type { Subject, Summary } from '../model/outcome.ts';
import { worstTone } from '../model/tones.ts';
import { describeChanges, subjectHistories, type SubjectHistory, type SubjectRow } from './changes.ts';
import type { DocumentPage } from './document.ts';
import { statusWord } from './grid.ts';
import { describeOrder, type Series } from './series.ts';

/** What happened over a series, for its page, the overview and the command. */
export interface SeriesHistory {
  series: Series;
  runs: readonly DocumentPage[];
  subjects: SubjectHistory[];
  /** Where no subject can succeed or fail, the latest change of each one's status, the newest first. */
  moves?: Move[];
  summary: Summary;
}

export interface Move {
  subject: SubjectRow;
  from: Subject;
  to: Subject;
  run: number;
}

function latestMove(subject: SubjectRow): Move[] {
  let later: { to: Subject; run: number } | undefined;
  for (let run = subject.entries.length - 1; run >= 0; run--) {
    const entry = subject.entries[run];
    if (!entry) continue;
    if (later && statusWord(entry) !== statusWord(later.to)) return [{ subject, from: entry, ...later }];
    later = { to: entry, run };
  }
  return [];
}

function headline({ subjects, moves, runs }: Omit<SeriesHistory, 'summary'>): string {
  if (moves) {
    const newest = countWhere(moves, ({ run }) => run === runs.length - 1);
    return moves.length === 0
      ? 'No status changed'
      : nonZero([
          [newest, 'changed status in the newest run'],
          [moves.length - newest, 'changed status earlier'],
        ]).join(', ');
  }
  const unstable = countWhere(subjects, ({ isUnstable }) => isUnstable);
  return [
    describeChanges(subjects) || 'Nothing fails in the newest run',
    ...nonZero([[unstable, 'unstable']]),
  ].join('; ');
}

/** @param unreadable the open documents that cannot be read, any of which may be a run of this series */
export function historyOf(
  series: Series,
  runs: readonly DocumentPage[],
  unreadable: readonly InspectedDocument[],
): SeriesHistory {
  const subjects = subjectHistories(runs);
  const isDecided = subjects.some(
    ({ outcomes }) => outcomes.includes('success') || outcomes.includes('failure'),
  );
  const moves = isDecided ? undefined : subjects.flatMap(latestMove).toSorted((a, b) => b.run - a.run);
  const history = { series, runs, subjects, moves };

  const newest = runs.at(-1)?.summary;
  const invalid = series.runs.filter(({ verdict }) => verdict === 'invalid');
  const [longest, ...others] = subjects.filter(({ change }) => change === 'still failing');
  const namesOf = (documents: readonly InspectedDocument[]): string =>
    listInWords(documents.map(({ label }) => label));
  const caveats = [
    unreadable.length > 0 && `Unreadable, so a run may be missing: ${namesOf(unreadable)}.`,
    invalid.length > 0 && `Invalid, and counted as far as it can be read: ${namesOf(invalid)}.`,
    newest?.outcome === 'incomplete' && 'The newest run is incomplete.',
    longest &&
      `Failing longest: ${listInWords([longest, ...others.filter(({ since }) => since === longest.since)].map(({ name }) => name))}, since ${series.runs[longest.since ?? 0]?.label}.`,
    describeOrder(series),
  ];
  const isInDoubt =
    invalid.length > 0 || subjects.some(({ change, isUnstable }) => change === 'not run' || isUnstable);
  return {
    ...history,
    summary: {
      title: `History of ${plural(runs.length, 'run')}`,
      summary: headline(history),
      caveats: caveats.filter((caveat) => typeof caveat === 'string'),
      outcome: newest?.outcome ?? null,
      mark: worstTone([
        newest?.mark,
        isInDoubt ? 'warn' : undefined,
        unreadable.length > 0 ? 'bad' : undefined,
      ]),
      failures: [],
      failureCount: 0,
    },
  };
}
