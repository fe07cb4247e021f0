// Every question that the page can ask the worker, as `ask('name', ...arguments)`.
import { countSelected, restoreSelection, selectRange } from '../tables/selection.ts';
import { listFilterableColumns, listFilterOptions } from '../tables/filters.ts';
import { findLineIndex } from '../tables/lines.ts';
import { recordOpenRows } from '../tables/open-rows.ts';
import { getGridWindow } from '../tables/grid-window.ts';
import * as accepting from './accept-queries.ts';
import { readExcerpt } from './excerpt.ts';
import * as exporting from './export-queries.ts';
import { copyAttachment, copyFailure } from './failure-query.ts';
import * as inputs from './input-queries.ts';
import { extractWrappedReports } from './offers.ts';
import { findOpenCopies } from './open-copies.ts';
import * as pages from './page-queries.ts';
import { buildSamplePage } from './sample-page.ts';
import * as schemas from './schema-queries.ts';
import { buildShare, buildSharedFiles } from './share.ts';
import type { Snapshot } from './snapshot.ts';
import * as tables from './table-queries.ts';
import { onTable } from './table-queries.ts';

type AttachmentQueries = typeof import('./attachment-queries.ts');

/** Loads a query about attachments when it is first asked. */
const onAttachments =
  <Name extends keyof AttachmentQueries>(name: Name) =>
  async (
    ...args: Parameters<AttachmentQueries[Name]>
  ): Promise<Awaited<ReturnType<AttachmentQueries[Name]>>> =>
    Reflect.apply((await import('./attachment-queries.ts'))[name], undefined, args);

/** Each query takes what is open, then the page's arguments. It changes nothing, and returns data that can be cloned. */
export const QUERIES = {
  // Opening and closing
  reportsInFiles: inputs.findReportsInFiles,
  openCopies: findOpenCopies,
  bundle: inputs.readBundle,
  storedBytes: inputs.copyStoredBytes,
  wrappedReports: extractWrappedReports,
  historyOfInputs: pages.findHistoryOfInputs,
  effectsOfClosing: pages.previewClosing,

  // A page, and what the user can choose on it
  page: pages.buildPage,
  samplePage: buildSamplePage,
  rowOfValue: pages.findRowOfValue,
  searchAll: pages.searchAllDocuments,
  formAnswers: pages.readFormAnswers,
  choiceTargets: pages.findChoiceTargets,

  // The source pane
  sourceText: inputs.readSourceText,
  excerpt: readExcerpt,
  valueInSource: inputs.locateValue,
  canRepair: inputs.canRepair,
  repairedText: inputs.repairText,
  schemaDraft: schemas.draftSchema,
  firstFailing: schemas.findFirstFailing,
  pathCounts: schemas.countPathMatches,

  // One table. The second argument of `onTable` is the answer if the table is gone.
  rows: onTable(tables.readRows, undefined),
  indexOfRow: onTable(findLineIndex, -1),
  filterableColumns: onTable(listFilterableColumns, []),
  filterOptions: onTable(listFilterOptions, undefined),
  gridCells: onTable(getGridWindow, undefined),
  gridDestination: onTable(tables.findGridDestination, undefined),
  rowsInRange: onTable(selectRange, new Map<string, string>()),
  updatedSelection: onTable(restoreSelection, new Map<string, string>()),
  openRows: onTable(recordOpenRows, undefined),
  selectionCounts: onTable(countSelected, { selected: 0, unselected: 0, hidden: 0 }),
  matchesElsewhere: tables.countMatchesElsewhere,

  // Attachments
  attachments: onAttachments('findAttachments'),
  attachmentContent: onAttachments('readAttachment'),
  suppliesAttachments: onAttachments('suppliesAttachments'),
  attachmentsToShare: onAttachments('previewAttachments'),

  // Known failures
  acceptable: accepting.listAcceptableNames,
  knownFailuresFile: accepting.buildKnownFailuresFile,

  // What leaves the page
  share: buildShare,
  sharedFiles: buildSharedFiles,
  needsConsent: exporting.needsConsent,
  html: exporting.exportHtml,
  markdown: exporting.exportMarkdown,
  printout: exporting.buildPrintout,
  record: exporting.buildRecord,
  tableFile: exporting.exportTable,
  copy: exporting.copyRows,
  copyFailure,
  copyAttachment,
} satisfies Record<string, (snapshot: Snapshot, ...args: never[]) => unknown>;

type Queries = typeof QUERIES;
export type QueryName = keyof Queries;
export type QueryArguments<Name extends QueryName> =
  Parameters<Queries[Name]> extends [Snapshot, ...infer Rest] ? Rest : never;
export type QueryResult<Name extends QueryName> = Awaited<ReturnType<Queries[Name]>>;
