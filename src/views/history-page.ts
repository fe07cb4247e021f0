import type { InspectedDocument } from '../inspection/inspected.ts';
import { kindLabel } from '../inspection/present.ts';
import { parentPointer } from '../lib/pointer.ts';
import { formatCount } from '../lib/words.ts';
import { toDocument } from '../model/route.ts';
import type { Column, Section } from '../model/section.ts';
import { derivedTally, table, tones } from '../renderers/build.ts';
import { CHANGE_TONES, changesTable } from './changes-table.ts';
import { analyseOutcomes, recentTrend } from './changes.ts';
import { runsTable } from './document-rows.ts';
import type { DocumentPage } from './document.ts';
import { gridTable, statusWord } from './grid.ts';
import type { StatusChange, SeriesHistory } from './history.ts';
import type { Page } from './page.ts';
import { tallyChart, tallyColumns } from './tallies.ts';

function statusChangesSection(
  statusChanges: readonly StatusChange[],
  runs: readonly InspectedDocument[],
): Section {
  const wordTones = Object.fromEntries(
    statusChanges
      .flatMap(({ from, to }) => [from, to])
      .map((entry) => [statusWord(entry), entry.tone ?? 'neutral']),
  );
  const status = { type: 'status', tone: tones(wordTones) } as const;
  return {
    id: 'moves',
    title: 'Status changes',
    intro: 'The latest change of each subject.',
    table: table(statusChanges, {
      emptyText: 'Every subject has kept its status.',
      identity: ({ subject }) => subject.name,
      destination: ({ run, to }) => runs[run] && toDocument(runs[run].id, to.pointer),
      columns: [
        { id: 'name', title: 'Subject', type: 'code', value: ({ subject }) => subject.name },
        { id: 'from', title: 'From', ...status, value: ({ from }) => statusWord(from) },
        { id: 'to', title: 'To', ...status, value: ({ to }) => statusWord(to) },
        { id: 'run', title: 'In', type: 'code', value: ({ run }) => runs[run]?.label },
      ],
    }),
  };
}

function changesSections({ subjects, series }: SeriesHistory): Section[] {
  const changes = changesTable(subjects, series.runs);
  const tally = [
    ...derivedTally('changes', changes, 'change', CHANGE_TONES),
    ...derivedTally('changes', changes, 'unstable', { unstable: 'warn' }),
  ];
  return [
    { id: 'tally', title: 'Subjects by change', tally, tallyOverlaps: true },
    { id: 'changes', title: 'Changes', table: changes },
  ];
}

export function historyPage(history: SeriesHistory): Page {
  const { series, runs, subjects, statusChanges, summary } = history;
  const tallies = tallyColumns(runs);
  const rows = statusChanges
    ? [...new Set([...statusChanges.map(({ subject }) => subject), ...subjects])]
    : subjects;
  return {
    label: kindLabel(series.runs[0]),
    summary,
    sections: [
      ...(statusChanges ? [statusChangesSection(statusChanges, series.runs)] : changesSections(history)),
      {
        id: 'grid',
        title: 'Subjects by run',
        intro: 'A cell opens that row of that run.',
        table: gridTable(rows, series.runs, {
          noun: 'Subject',
          isOverTime: true,
          marksChanges: statusChanges !== undefined,
        }),
      },
      {
        id: 'runs',
        title: 'Tally by run',
        chart: tallyChart(tallies, series.runs),
        table: runsTable(runs, tallies),
      },
    ],
  };
}

/** Gives each failing row of a run a line with its subject's history up to that run. */
export function withRecentHistory(page: DocumentPage, runs: readonly DocumentPage[]): Page {
  const runsSoFar = runs.slice(0, runs.findIndex(({ document }) => document === page.document) + 1);
  if (runsSoFar.length < 2 || page.summary.failureCount === 0) return page;
  const failed = new Map(
    [...page.subjects].flatMap(([name, { outcome, pointer }]) =>
      outcome === 'failure' ? [[pointer, name] as const] : [],
    ),
  );
  const describe = (name: string | undefined): string | undefined => {
    if (name === undefined) return undefined;
    const outcomes = runsSoFar.map(({ subjects }) => subjects.get(name)?.outcome ?? null);
    const { change, failedRuns, isUnstable } = analyseOutcomes(outcomes);
    const words = change === 'still failing' ? `failed ${formatCount(failedRuns)} runs in a row` : change;
    return `${recentTrend(outcomes)} ${words}${isUnstable ? ', unstable' : ''}`;
  };
  const sections = page.sections.map((section): Section => {
    const shown = section.table;
    const listsFailures = [...failed.keys()].some((pointer) => parentPointer(pointer) === shown?.list);
    // A schema's table of subjects can span several lists. It then has no `list`, and is known by its emphasis.
    if (
      !shown ||
      !(listsFailures || (shown.list === undefined && shown.emphasis && page.document.definition))
    )
      return section;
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
