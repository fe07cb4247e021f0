import { analyseSubject, findStretch, recentTrend } from '../history/changes.ts';
import { getNewestRun } from '../history/series.ts';
import type { SubjectStatus } from '../inspection/digest.ts';
import { describeKind } from '../inspection/describe.ts';
import { lazily } from '../lib/memo.ts';
import { parentPointer } from '../lib/pointer.ts';
import { formatCount } from '../lib/words.ts';
import type { Column, Section } from '../model/section.ts';
import { asStatus, buildTable, tallyColumn } from '../renderers/build.ts';
import { changesTable, changeTones } from './changes-table.ts';
import { runsTable } from './document-rows.ts';
import type { DocumentPage } from './document.ts';
import { gridTable } from './grid.ts';
import {
  getSubjectNoun,
  findRowInRun,
  type RunPages,
  type SeriesHistory,
  type StatusChange,
} from './history.ts';
import type { Page } from './page.ts';
import { tallyChart, tallyColumns } from './tallies.ts';
import { trendSections } from './trend-sections.ts';

/** Spread this into a column that shows the words of these statuses. */
const asStatusWords = (statuses: readonly SubjectStatus[]) =>
  asStatus(Object.fromEntries(statuses.map(({ word, tone }) => [word, tone ?? 'neutral'])));

function statusChangesSection(statusChanges: readonly StatusChange[], runs: readonly RunPages[]): Section {
  const status = asStatusWords(statusChanges.flatMap(({ from, to }) => [from, to]));
  return {
    id: 'moves',
    title: 'Status changes',
    intro: 'The latest change of each subject.',
    table: buildTable(statusChanges, {
      emptyText: 'Every subject has kept its status.',
      identity: ({ subject }) => subject.name,
      destination: ({ subject, run }) => findRowInRun(subject, runs, run),
      columns: [
        { id: 'name', title: 'Subject', type: 'code', value: ({ subject }) => subject.name },
        { id: 'from', title: 'From', ...status, value: ({ from }) => from.word },
        { id: 'to', title: 'To', ...status, value: ({ to }) => to.word },
        { id: 'run', title: 'In', type: 'code', value: ({ run }) => runs[run]?.label },
      ],
    }),
  };
}

/** The first sections of a history: its failures and fixes, or else its status changes. */
function changesSections({ subjects, statusChanges, runs }: SeriesHistory): Section[] {
  if (statusChanges) return [statusChangesSection(statusChanges, runs)];
  const changes = changesTable(subjects, runs);
  const tally = [
    ...tallyColumn('changes', changes, 'change', changeTones(subjects)),
    ...tallyColumn('changes', changes, 'unstable', { unstable: 'warn' }),
  ];
  return [
    { id: 'tally', title: `${getSubjectNoun(runs)}s by change`, tally, tallyOverlaps: true },
    { id: 'changes', title: 'Changes', table: changes },
  ];
}

function belowLevelSections({ belowLevelChanges, runs }: SeriesHistory): Section[] {
  const level = asStatusWords(belowLevelChanges.map(({ status }) => status));
  const rows = buildTable(belowLevelChanges, {
    identity: ({ subject }) => subject.name,
    destination: ({ subject, run }) => findRowInRun(subject, runs, run),
    columns: [
      { id: 'name', title: getSubjectNoun(runs), type: 'code', value: ({ subject }) => subject.name },
      { id: 'change', title: 'Change', ...asStatus({ new: 'warn', gone: 'good' }) },
      { id: 'level', title: 'Level', ...level, value: ({ status }) => status.word },
    ],
  });
  return belowLevelChanges.length > 0 ? [{ id: 'minor', title: 'Below the failing level', table: rows }] : [];
}

function historySections(history: SeriesHistory): Section[] {
  const { runs, subjects, statusChanges } = history;
  const tallies = tallyColumns(runs);
  const rows = statusChanges
    ? [...new Set([...statusChanges.map(({ subject }) => subject), ...subjects])]
    : subjects;
  return [
    ...changesSections(history),
    ...trendSections([history]),
    ...belowLevelSections(history),
    {
      id: 'grid',
      title: `${getSubjectNoun(runs)}s by run`,
      intro: 'Choose a cell to see that result.',
      table: gridTable(rows, runs, {
        noun: getSubjectNoun(runs),
        isOverTime: true,
        marksChanges: statusChanges !== undefined,
        destination: (subject, run) => findRowInRun(subject, runs, run),
      }),
    },
    {
      id: 'runs',
      title: 'Tally by run',
      pageNote: history.series.grouping,
      chart: tallyChart(tallies, runs),
      table: runsTable(runs, tallies),
    },
  ];
}

export function historyPage(history: SeriesHistory): Page {
  const { series, summary } = history;
  const sections = lazily(() => historySections(history));
  return {
    label:
      series.title === series.name
        ? [describeKind(getNewestRun(series).documents[0]), series.job].filter(Boolean).join(' · ')
        : series.title,
    summary,
    get sections() {
      return sections();
    },
  };
}

/** Gives each failing row of a run a line with its subject's history up to that run. */
export function withRecentHistory(page: DocumentPage, { runs, subjects }: SeriesHistory): Page {
  const run = runs.findIndex(({ pages }) => pages.some(({ document }) => document === page.document));
  if (run < 1) return page;
  const list = runs[run]?.lists.find(({ documentId }) => documentId === page.document.id);
  const { names = [], failures = [], place } = list ?? {};
  const failed = new Map([...failures].map(([row, { pointer }]) => [pointer, names[row]]));
  const byName = new Map(
    subjects.flatMap((subject) => {
      const stretch = subject.lastFailure && findStretch(subject, run);
      return stretch && stretch.place === place ? [[stretch.listedAs, subject] as const] : [];
    }),
  );
  const describe = (name: string | undefined): string | undefined => {
    const subject = name === undefined ? undefined : byName.get(name);
    if (!subject) return undefined;
    const { change, failedRuns, isUnstable } = analyseSubject(subject, run);
    const words = change === 'still failing' ? `failed ${formatCount(failedRuns)} runs in a row` : change;
    return `${recentTrend(subject, run)} ${words}${isUnstable ? ', unstable' : ''}`;
  };
  const sections = page.sections.map((section): Section => {
    const shown = section.table;
    const listsFailures = [...failed.keys()].some((pointer) => parentPointer(pointer) === shown?.list);
    if (!shown || !(listsFailures || shown.hasSubjectRows)) return section;
    const read = (row: number): unknown => describe(failed.get(shown.pointer(row) ?? ''));
    const recent: Column = {
      id: 'recent',
      title: 'Recent runs',
      type: 'trend',
      placement: 'below',
      keys: [],
      read,
    };
    return { ...section, table: { ...shown, columns: [...shown.columns, recent] } };
  });
  return { label: page.label, summary: page.summary, sections };
}
