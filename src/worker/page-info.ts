import { isKnownFailuresFile, isUsable } from '../history/known-failures.ts';
import { listDocuments } from '../history/series.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import {
  describeChecks,
  countOmittedProblems,
  listPrivacyWarnings,
  describeProvenance,
} from '../inspection/describe.ts';
import { listWithheld, type Audience } from '../inspection/present.ts';
import { droppedPrivatePaths } from '../inspection/schema-privacy.ts';
import { getLocation } from '../intake/documents.ts';
import { toPlace } from '../intake/source.ts';
import { asNumber, toPlainText } from '../lib/json.ts';
import { LIMITS } from '../lib/limits.ts';
import { shorten } from '../lib/words.ts';
import type { Form } from '../model/form.ts';
import { getInputId } from '../model/input.ts';
import { isSetPage, type Route } from '../model/route.ts';
import {
  type Column,
  type Count,
  type Field,
  isWorthShowing,
  type Section,
  type Table,
} from '../model/section.ts';
import { FULL_DISCLOSURE } from '../model/sensitive.ts';
import { type NewKeys, tableView, type TableView, type View } from '../model/view.ts';
import { formatField } from '../tables/cell-text.ts';
import { toDisplayValue, type DisplayValue } from '../tables/display-value.ts';
import type { OpenRows } from '../tables/open-rows.ts';
import { findWidestTexts } from '../tables/widest.ts';
import { getRowWindow, isInRow } from '../tables/window.ts';
import { areComparable } from '../views/comparison.ts';
import type { Pages } from '../views/pages.ts';
import { buildKindChoice } from './kind-options.ts';
import { buildOffers } from './offers.ts';
import type { Snapshot } from './snapshot.ts';

// What the worker sends to draw a page: plain data, bounded in size however large the document is.

const FIELD_LENGTH = 20_000;
const HELP_LENGTH = 500;
const MAX_COMPARABLE = 200;

/** Names a page in a query. `revealed` is true while the user has asked to see its private fields. */
export interface PageRef {
  route: Route;
  revealed: boolean;
}

export type ColumnInfo = ReturnType<typeof toColumnInfo>;
export type TableInfo = ReturnType<typeof toTableInfo>;
export type CountInfo = ReturnType<typeof toCountInfo>;
export type FormInfo = ReturnType<typeof toFormInfo>;
export type SectionInfo = ReturnType<typeof toSectionInfo>;
/** `schema` is the schema that the document is checked with, which the source pane can show too. */
export type DocumentInfo = ReturnType<typeof toDocumentInfo> & { schema?: DocumentInfo };
export type PageInfo = NonNullable<ReturnType<typeof toPageInfo>> & {
  /** The request's `linkedView`, brought up to date. */
  linkedView?: View;
  /** The new keys of the open rows that have moved, for each table that has such rows. */
  newKeys: NewKeys[];
  openRows: Record<string, OpenRows>;
};

function toColumnInfo(column: Column, widest: readonly string[] = []) {
  const { id, title, type, keys, placement, positional, onlyWhenEmphasised, isSpare, help } = column;
  return {
    id,
    title: shorten(title, 80),
    type,
    keys,
    placement,
    positional,
    onlyWhenEmphasised,
    isSpare,
    help: help && shorten(help, HELP_LENGTH),
    /** The column's longest texts. They set its width, so that it stays the same while the table scrolls. */
    widest,
  };
}

function toTableInfo(table: Table, view: TableView) {
  const { size, whenEmpty, grid, fold } = table;
  const widest = findWidestTexts(table);
  const first = getRowWindow(table, view);
  return {
    columns: table.columns
      .filter(isInRow)
      .toSorted((a, b) => (a.rank ?? 0) - (b.rank ?? 0))
      .map((column) => toColumnInfo(column, widest.get(column.id))),
    size,
    whenEmpty,
    hasChildren: table.children !== undefined,
    /** True if a row opens to show the rows that are nested under it. */
    hasMembers: table.children !== undefined && !table.showsChildren,
    // A function cannot be sent to the page.
    grid: grid && { ...grid, destination: undefined },
    foldLabel: fold?.label,
    /** The row count in the list of sections. It leaves out rows that are listed only on request. */
    count: size - (fold?.onlyOnRequest ? first.foldable : 0),
    /** The first rows are sent along, so that the page is painted whole at once. */
    first,
  };
}

const toNamedDocument = ({ id, label }: InspectedDocument) => ({ id, name: label });

function toFormInfo(form: Form, pages: Pages) {
  if (form.type === 'partner')
    return { ...form, options: form.options.flatMap((id) => pages.get(id) ?? []).map(toNamedDocument) };
  return form.type === 'text' ? { ...form, read: undefined } : form;
}

function toFieldInfo(field: Field) {
  const shown = toDisplayValue(field.value, field, FIELD_LENGTH, true);
  const blank: DisplayValue = { text: formatField(field) || 'empty', role: 'vacant' };
  return {
    label: shorten(field.label, 120),
    help: field.help && shorten(field.help, HELP_LENGTH),
    type: field.type,
    pointer: field.pointer,
    shown: shown.text === '' ? blank : shown,
  };
}

function toCountInfo({ value, ...count }: Count) {
  return { ...count, text: shorten(toPlainText(value), 24), value: asNumber(value) };
}

function toSectionInfo(
  { fields = [], tally, table, forms = [], ...section }: Section,
  view: View,
  pages: Pages,
) {
  return {
    ...section,
    forms: forms.map((form) => toFormInfo(form, pages)),
    title: shorten(section.title, 120),
    fields: fields.filter(({ value }) => value !== undefined).map(toFieldInfo),
    tally: tally?.filter(isWorthShowing).map(toCountInfo),
    table: table && toTableInfo(table, tableView(view, section.id)),
  };
}

/** The open documents that a document can be compared with. */
function listComparable(pages: Pages, document: InspectedDocument) {
  const series = pages.findSeriesWith(document);
  const runs = new Set(series ? listDocuments(series) : []);
  const others = pages.documents.filter((other) => !runs.has(other));
  const alike = [...runs, ...others].filter((other) => areComparable(document, other));
  const at = alike.indexOf(document);
  // In a long series, only the nearest runs are offered.
  const near = alike.flatMap((other, index) =>
    index !== at && Math.abs(index - at) <= MAX_COMPARABLE / 2
      ? [{ ...toNamedDocument(other), isOlder: index < at, isRun: runs.has(other) }]
      : [],
  );
  return [...near.filter(({ isRun }) => isRun).toReversed(), ...near.filter(({ isRun }) => !isRun)];
}

function toDocumentInfo(snapshot: Snapshot, inspected: InspectedDocument) {
  const { pages } = snapshot;
  const { id, label, name, kind, variant, verdict, checks, problems, parsed, choices } = inspected;
  const length = parsed.source?.text.length;
  const located = getLocation(parsed);
  return {
    id,
    inputId: getInputId(id),
    /** `name` tells it from the other open documents, and `fileName` names its exports. */
    name: label,
    fileName: name,
    /** Where the document starts in its input, if other text comes before it. */
    start:
      located?.isWholeInput === false
        ? toPlace(located.source, { ...located.span, end: located.span.start })
        : undefined,
    kind: kind?.id ?? null,
    variant,
    verdict,
    checksSummary: describeChecks(inspected),
    checks: checks.map((check) => ({ ...check, violations: undefined })),
    problems: problems.map((problem) => ({ ...problem, message: shorten(problem.message, 1000) })),
    omitted: countOmittedProblems(inspected),
    notices: describeProvenance(inspected),
    maskedFields: listWithheld(inspected, 'page').length,
    /** What the source pane can show: the editor, a read-only excerpt, or nothing if the text was never read. */
    source: length === undefined ? 'none' : length > LIMITS.editableLength ? 'excerpt' : 'editable',
    /** The menu "Inspect as". An unreadable document has none. */
    kindChoice: parsed.isReadable ? buildKindChoice(snapshot, inspected) : undefined,
    /** For a schema, the private paths that edits removed from it and that still apply. */
    droppedPrivatePaths: droppedPrivatePaths(inspected),
    hasChosenPartner:
      choices.partner !== inspected.linkData.choices?.partner &&
      (choices.partner === null || pages.get(choices.partner) !== undefined),
    comparable: listComparable(pages, inspected),
  } as const;
}

function withSchema(snapshot: Snapshot, inspected: InspectedDocument): DocumentInfo {
  const schema = snapshot.pages.get(inspected.definition?.sources[0]);
  return { ...toDocumentInfo(snapshot, inspected), schema: schema && withSchema(snapshot, schema) };
}

export const getAudience = ({ revealed }: PageRef): Audience => (revealed ? FULL_DISCLOSURE : 'page');

export function toPageInfo(snapshot: Snapshot, ref: PageRef, view: View) {
  const { pages, inspector } = snapshot;
  const { route } = ref;
  const page = pages.page(route, getAudience(ref));
  if (!page) return undefined;
  const document = pages.documentAt(route);
  const sources = pages.listSources(route);
  const levelled = sources.find(({ kind }) => kind?.reader?.hasLevels);
  return {
    ...ref,
    /** The route and `revealed` alone, to send back with each query about this page. */
    ref,
    label: page.label,
    summary: page.summary,
    sections: page.sections.map((section) => toSectionInfo(section, view, pages)),
    document: document && withSchema(snapshot, document),
    offers: buildOffers(pages, route, inspector.kinds),
    /** The known-failures files that apply to the page, with what is wrong or outdated in each. */
    knownFiles: sources.flatMap((file) => {
      const remarks = file.problems.map(({ message }) => shorten(message, HELP_LENGTH));
      return isKnownFailuresFile(file) && file !== document
        ? { ...toNamedDocument(file), isUsable: isUsable(file), remarks }
        : [];
    }),
    /** The lowest level at which a finding fails, if the page has findings with levels. */
    level: levelled && (levelled.gathered.level ?? 'error'),
    /** Why private values may be in what leaves this page. */
    privacyWarnings: listPrivacyWarnings(sources),
    /** The inputs that the page was made from. Absent on the overview and a history, which depend on all inputs. */
    inputIds: isSetPage(route) ? undefined : sources.map(({ id }) => getInputId(id)),
  };
}
