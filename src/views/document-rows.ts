import { sum } from '../lib/lists.ts';
import { formatList } from '../lib/words.ts';
import { worstOutcome } from '../model/outcome.ts';
import { formatLocation } from '../model/report.ts';
import { toDocument } from '../model/route.ts';
import type { Table } from '../model/section.ts';
import { OUTCOME_TONES } from '../model/tones.ts';
import { asStatus, buildTable, type ColumnSpec, keepAlarmTone, type TableSpec } from '../renderers/build.ts';
import type { DocumentPage } from './document.ts';
import type { RunPages } from './history.ts';
import type { TallyColumn } from './tallies.ts';

// The columns and tables in which each row is a document or a run, and links to its page.

function formatFailedNames(pages: readonly DocumentPage[]): string {
  const names = pages.flatMap(({ summary }) =>
    summary.failures.map(({ name, title, location, known }) =>
      // A finding's whole name has its message, which is too long for a list.
      [title && formatLocation(location), title ?? name, known && '(known)'].filter(Boolean).join(' '),
    ),
  );
  return formatList(names, 'and', sum(pages.map(({ summary }) => summary.failureCount)));
}

function listBrokenRules(pages: readonly DocumentPage[]): string[] | undefined {
  const problems = pages.flatMap(({ document }) => document.problems);
  const rules = new Set(problems.flatMap(({ rule, severity }) => (severity === 'note' ? [] : [rule])));
  return rules.size > 0 ? [...rules].toSorted() : undefined;
}

export const NAME_COLUMN: ColumnSpec<DocumentPage> = {
  id: 'name',
  title: 'Name',
  type: 'code',
  value: ({ document }) => document.label,
};

export const OUTCOME_COLUMN: ColumnSpec<DocumentPage> = {
  id: 'outcome',
  title: 'Outcome',
  ...asStatus(OUTCOME_TONES),
  value: ({ summary }) => summary.outcome ?? undefined,
};

export const FAILED_COLUMN: ColumnSpec<DocumentPage> = {
  id: 'failed',
  title: 'Failed',
  type: 'long',
  placement: 'below',
  value: (page) => formatFailedNames([page]),
};

/** The rules that a document breaks. Grouping by this column gathers the documents with the same problems. */
export const RULES_COLUMN: ColumnSpec<DocumentPage> = {
  id: 'rules',
  title: 'Flagged by',
  type: 'status',
  tone: () => 'warn',
  optional: true,
  value: (page) => listBrokenRules([page]),
};

export function documentsTable(
  pages: readonly DocumentPage[],
  spec: Partial<TableSpec<DocumentPage>>,
): Table {
  return buildTable(pages, {
    emptyText: 'No document is open.',
    identity: ({ document }) => document.label,
    destination: ({ document }) => toDocument(document.id),
    emphasis: ({ summary }) => keepAlarmTone(summary.mark),
    columns: [],
    ...spec,
  });
}

/** Runs with their tallies, the newest first. */
export function runsTable(runs: readonly RunPages[], tallies: readonly TallyColumn[]): Table {
  const counts = tallies.map(({ id, title, values }): ColumnSpec<RunPages> => ({
    id,
    title,
    type: 'number',
    value: (_, index) => values[index],
  }));
  // Nearly every night has some failure, and a page of red rows would say nothing. So no row is emphasised.
  return buildTable(runs, {
    listsLastFirst: true,
    identity: ({ label }) => label,
    destination: ({ documentId }) => toDocument(documentId),
    columns: [
      { ...NAME_COLUMN, value: ({ label }) => label },
      {
        ...OUTCOME_COLUMN,
        value: ({ pages }) => worstOutcome(pages.map(({ summary }) => summary.outcome)) ?? undefined,
      },
      ...counts,
      { ...RULES_COLUMN, value: ({ pages }) => listBrokenRules(pages) },
      { ...FAILED_COLUMN, placement: 'details', value: ({ pages }) => formatFailedNames(pages) },
    ],
  });
}
