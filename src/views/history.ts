import { noticesOfSet } from '../inspection/present.ts';
import { REMOVED } from '../model/sensitive.ts';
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
  statusChanges?: StatusChange[];
  summary: Summary;
}

export interface StatusChange {
  subject: SubjectRow;
  from: Subject;
  to: Subject;
  run: number;
}

function latestStatusChange(subject: SubjectRow): StatusChange[] {
  let later: { to: Subject; run: number } | undefined;
  for (let run = subject.entries.length - 1; run >= 0; run--) {
    const entry = subject.entries[run];
    if (!entry) continue;
    if (later && statusWord(entry) !== statusWord(later.to)) return [{ subject, from: entry, ...later }];
    later = { to: entry, run };
  }
  return [];
}

function headline({ subjects, statusChanges, runs }: Omit<SeriesHistory, 'summary'>): string {
  if (statusChanges) {
    const newest = countWhere(statusChanges, ({ run }) => run === runs.length - 1);
    return statusChanges.length === 0
      ? 'No status changed'
      : nonZero([
          [newest, 'changed status in the newest run'],
          [statusChanges.length - newest, 'changed status earlier'],
        ]).join(', ');
  }
  const unstable = countWhere(subjects, ({ isUnstable }) => isUnstable);
  return [
    describeChanges(subjects) ||
      (subjects.some(({ outcomes }) => outcomes.at(-1) === 'success')
        ? 'Nothing fails in the newest run'
        : 'Nothing succeeded or failed in the newest run'),
    ...nonZero([[unstable, 'unstable']]),
  ].join('; ');
}

/** @param openDocuments needed because one that cannot be read or recognised may be a lost run */
export function historyOf(
  series: Series,
  runs: readonly DocumentPage[],
  openDocuments: readonly InspectedDocument[],
): SeriesHistory {
  const subjects = subjectHistories(runs);
  const hasOutcomes = subjects.some(
    ({ outcomes }) => outcomes.includes('success') || outcomes.includes('failure'),
  );
  const statusChanges = hasOutcomes
    ? undefined
    : subjects.flatMap(latestStatusChange).toSorted((a, b) => b.run - a.run);
  const history = { series, runs, subjects, statusChanges };

  const newest = runs.at(-1)?.summary;
  const invalid = series.runs.filter(({ verdict }) => verdict === 'invalid');
  const unreadable = openDocuments.filter(({ verdict }) => verdict === 'unreadable');
  const last = openDocuments.findLastIndex((document) => series.runs.includes(document));
  const unrecognised = openDocuments.slice(last).filter(({ verdict }) => verdict === 'unrecognised');
  const targets = new Set(runs.flatMap(({ summary }) => summary.target ?? []));
  const [longest, ...asLong] = subjects.filter(({ change }) => change === 'still failing');
  const namesOf = (documents: readonly InspectedDocument[]): string =>
    listInWords(documents.map(({ label }) => label));
  const caveats = [
    unreadable.length > 0 && `Unreadable, so a run may be missing: ${namesOf(unreadable)}.`,
    invalid.length > 0 && `Invalid, and counted as far as it can be read: ${namesOf(invalid)}.`,
    unrecognised.length > 0 && `After the newest run, but not recognised as one: ${namesOf(unrecognised)}.`,
    targets.size > 1 &&
      `These runs are of different things, which a history does not tell apart: ${listInWords([...targets])}.`,
    ...noticesOfSet(series.runs),
    series.runs.some(({ provenance }) => provenance.removed?.length) &&
      subjects.some(({ name }) => name.includes(REMOVED)) &&
      'Parts of names were removed before sharing, so those subjects are matched by their order.',
    newest?.outcome === 'incomplete' && 'The newest run is incomplete.',
    longest &&
      `Failing longest: ${listInWords([longest, ...asLong.filter(({ since }) => since === longest.since)].map(({ name }) => name))}, since ${series.runs[longest.since ?? 0]?.label}.`,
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
        unrecognised.length > 0 || targets.size > 1 ? 'neutral' : undefined,
        unreadable.length > 0 ? 'bad' : undefined,
      ]),
      failures: [],
      failureCount: 0,
    },
  };
}
