import { isKnownFailuresFile, isUsable } from '../history/known-failures.ts';
import { listDocuments } from '../history/series.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import {
  describeChecks,
  countOmittedProblems,
  listPrivacyWarnings,
  describeProvenance,
  listWithheld,
  type Audience,
  type ProvenanceNotices,
} from '../inspection/present.ts';
import { droppedPrivatePaths } from '../inspection/schema-privacy.ts';
import { getLocation } from '../intake/documents.ts';
import { toPlace } from '../intake/source.ts';
import { asNumber, toPlainText } from '../lib/json.ts';
import { LIMITS } from '../lib/limits.ts';
import { shorten } from '../lib/words.ts';
import type { FileForm, Form, PartnerForm, TextForm } from '../model/form.ts';
import { getInputId } from '../model/input.ts';
import type { Level } from '../model/level.ts';
import type { Summary } from '../model/outcome.ts';
import type { TextRange, Problem, Verdict } from '../model/problem.ts';
import { isSetPage, type Route } from '../model/route.ts';
import type { Check } from '../model/rule.ts';
import {
  type Column,
  type Count,
  type Grid,
  isWorthShowing,
  type Section,
  type Table,
  type ValueType,
} from '../model/section.ts';
import { FULL_DISCLOSURE } from '../model/sensitive.ts';
import { tableView, type View } from '../model/view.ts';
import { formatField } from '../tables/cell-text.ts';
import { toDisplayValue, type DisplayValue } from '../tables/display-value.ts';
import { findWidestTexts } from '../tables/widest.ts';
import { getFirstWindow, isInRow, type RowWindow } from '../tables/window.ts';
import { areComparable } from '../views/comparison.ts';
import type { Pages } from '../views/pages.ts';
import { type KindOption, buildKindChoice } from './kind-options.ts';
import { type Offers, buildOffers } from './offers.ts';
import type { Snapshot } from './snapshot.ts';

// What the worker sends to draw a page: plain data, bounded in size however large the document is.

const FIELD_LENGTH = 20_000;
const HELP_LENGTH = 500;
const MAX_COMPARABLE = 200;

export interface ColumnInfo extends Pick<
  Column,
  'id' | 'title' | 'type' | 'keys' | 'placement' | 'positional' | 'onlyWhenEmphasised' | 'isSpare' | 'help'
> {
  /** The column's longest texts. They set its width, so that it stays the same while the table scrolls. */
  widest: string[];
}

export interface TableInfo extends Pick<Table, 'size' | 'whenEmpty' | 'list'> {
  columns: ColumnInfo[];
  foldLabel?: string;
  hasChildren: boolean;
  grid?: Omit<Grid, 'destination'>;
  /** The row count in the list of sections. It leaves out rows that are listed only on request. */
  count: number;
  /** The first rows are sent along, so that the page is painted whole at once. */
  first: RowWindow;
}

export interface CountInfo extends Omit<Count, 'value'> {
  text: string;
  value: number | undefined;
}

interface NamedDocument {
  id: string;
  name: string;
}

export type FormInfo =
  | FileForm
  | Omit<TextForm, 'read'>
  | (Omit<PartnerForm, 'options'> & { options: NamedDocument[] });

export interface SectionInfo extends Omit<Section, 'fields' | 'tally' | 'table' | 'forms'> {
  forms: FormInfo[];
  fields: { label: string; help?: string; type: ValueType; pointer?: string; shown: DisplayValue }[];
  tally?: CountInfo[];
  table?: TableInfo;
}

export interface DocumentInfo {
  id: string;
  inputId: string;
  /** `name` tells it from the other open documents, and `fileName` names its exports. */
  name: string;
  fileName: string;
  /** Where the document starts in its input, if other text comes before it. */
  start?: TextRange;
  kind: string | null;
  variant: string | null;
  verdict: Verdict;
  checksSummary: string;
  checks: Omit<Check, 'findings'>[];
  problems: Problem[];
  omitted: number;
  notices: ProvenanceNotices;
  maskedFields: number;
  /** What the source pane can show: the editor, a read-only excerpt, or nothing if the text was never read. */
  source: 'editable' | 'excerpt' | 'none';
  /** The menu "Inspect as". An unreadable document has none. */
  kindChoice?: { current: KindOption; options: KindOption[]; isChosen: boolean };
  /** The schema that it is checked with, which the source pane can show too. */
  schema?: DocumentInfo;
  /** For a schema, the private paths that edits removed from it and that still apply. */
  droppedPrivatePaths: string[];
  hasChosenPartner: boolean;
  /** Open documents that it can be compared with. */
  comparable: (NamedDocument & { isOlder: boolean })[];
}

/** Names a page in a query. `revealed` is true while the reader has asked to see its private fields. */
export interface PageRef {
  route: Route;
  revealed: boolean;
}

export interface PageInfo extends PageRef {
  /** The route and `revealed` alone, to send back with each query about this page. */
  ref: PageRef;
  /** The request's `linkedView`, brought up to date. */
  linkedView?: View;
  label: string;
  summary: Summary;
  sections: SectionInfo[];
  document?: DocumentInfo;
  offers: Offers;
  /** The known-failures files that apply to the page, with what is wrong or outdated in each. */
  knownFiles: (NamedDocument & { isUsable: boolean; remarks: string[] })[];
  /** The lowest level at which a finding fails, if the page has findings with levels. */
  level?: Level;
  /** Why private values may be in what leaves this page. */
  privacyWarnings: string[];
  /** The inputs that the page was made from. Absent on the overview and a history, which depend on all inputs. */
  inputIds?: string[];
}

function toTableInfo(table: Table, view: View, section: string): TableInfo {
  const widest = findWidestTexts(table);
  const columns = table.columns
    .filter(isInRow)
    .toSorted((a, b) => (a.rank ?? 0) - (b.rank ?? 0))
    .map(
      ({ id, title, type, keys, placement, positional, onlyWhenEmphasised, isSpare, help }): ColumnInfo => ({
        id,
        title: shorten(title, 80),
        type,
        keys,
        placement,
        positional,
        onlyWhenEmphasised,
        isSpare,
        help: help && shorten(help, HELP_LENGTH),
        widest: widest.get(id) ?? [],
      }),
    );
  const first = getFirstWindow(table, tableView(view, section));
  return {
    columns,
    size: table.size,
    whenEmpty: table.whenEmpty,
    list: table.list,
    hasChildren: table.children !== undefined,
    grid: table.grid && {
      columns: table.grid.columns,
      legend: table.grid.legend,
      isOverTime: table.grid.isOverTime,
      marksChanges: table.grid.marksChanges,
    },
    foldLabel: table.fold?.label,
    count: table.size - (table.fold?.onlyOnRequest ? first.foldable : 0),
    first,
  };
}

const toNamedDocument = ({ id, label }: InspectedDocument): NamedDocument => ({ id, name: label });

function toFormInfo(form: Form, pages: Pages): FormInfo {
  if (form.type === 'partner')
    return { ...form, options: form.options.flatMap((id) => pages.get(id) ?? []).map(toNamedDocument) };
  if (form.type === 'file') return form;
  const { read: _, ...info } = form;
  return info;
}

function toSectionInfo(
  { fields = [], tally, table, forms = [], ...section }: Section,
  view: View,
  pages: Pages,
): SectionInfo {
  return {
    ...section,
    forms: forms.map((form) => toFormInfo(form, pages)),
    title: shorten(section.title, 120),
    fields: fields
      .filter(({ value }) => value !== undefined)
      .map((field) => {
        const shown = toDisplayValue(field.value, field, FIELD_LENGTH, true);
        const blank: DisplayValue = { text: formatField(field) || 'empty', role: 'vacant' };
        return {
          label: shorten(field.label, 120),
          help: field.help && shorten(field.help, HELP_LENGTH),
          type: field.type,
          pointer: field.pointer,
          shown: shown.text === '' ? blank : shown,
        };
      }),
    tally: tally?.filter(isWorthShowing).map((count) => ({
      ...count,
      text: shorten(toPlainText(count.value), 24),
      value: asNumber(count.value),
    })),
    table: table && toTableInfo(table, view, section.id),
  };
}

function listComparable(pages: Pages, document: InspectedDocument): DocumentInfo['comparable'] {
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

function toDocumentInfo(snapshot: Snapshot, inspected: InspectedDocument): DocumentInfo {
  const { pages } = snapshot;
  const { id, label, name, kind, variant, verdict, checks, problems, parsed, choices } = inspected;
  const length = parsed.source?.text.length;
  const located = getLocation(parsed);
  const schema = pages.get(inspected.definition?.sources[0]);
  return {
    id,
    inputId: getInputId(id),
    name: label,
    fileName: name,
    start:
      located?.isWholeInput === false
        ? toPlace(located.source, { ...located.span, end: located.span.start })
        : undefined,
    kind: kind?.id ?? null,
    variant,
    verdict,
    checksSummary: describeChecks(inspected),
    checks: checks.map((check) => ({ ...check, findings: undefined })),
    problems: problems.map((problem) => ({ ...problem, message: shorten(problem.message, 1000) })),
    omitted: countOmittedProblems(inspected),
    notices: describeProvenance(inspected),
    maskedFields: listWithheld(inspected, 'page').length,
    source: length === undefined ? 'none' : length > LIMITS.editableLength ? 'excerpt' : 'editable',
    kindChoice: parsed.isReadable ? buildKindChoice(snapshot, inspected) : undefined,
    schema: schema && toDocumentInfo(snapshot, schema),
    droppedPrivatePaths: droppedPrivatePaths(inspected),
    hasChosenPartner: choices.partner === null || pages.get(choices.partner) !== undefined,
    comparable: listComparable(pages, inspected),
  };
}

export const getAudience = ({ revealed }: PageRef): Audience => (revealed ? FULL_DISCLOSURE : 'page');

export function toPageInfo(snapshot: Snapshot, ref: PageRef, view: View): PageInfo | undefined {
  const { pages, inspector } = snapshot;
  const { route } = ref;
  const page = pages.page(route, getAudience(ref));
  const document = pages.documentAt(route);
  const levelled = pages.listSources(route).find(({ kind }) => kind?.reader?.hasLevels);
  return (
    page && {
      ...ref,
      ref,
      label: page.label,
      summary: page.summary,
      sections: page.sections.map((section) => toSectionInfo(section, view, pages)),
      document: document && toDocumentInfo(snapshot, document),
      offers: buildOffers(pages, route, inspector.kinds),
      knownFiles: pages.listSources(route).flatMap((file) => {
        const remarks = file.problems.map(({ message }) => shorten(message, HELP_LENGTH));
        return isKnownFailuresFile(file) && file !== document
          ? { ...toNamedDocument(file), isUsable: isUsable(file), remarks }
          : [];
      }),
      level: levelled && (levelled.gathered.level ?? 'error'),
      privacyWarnings: listPrivacyWarnings(pages.listSources(route)),
      inputIds: isSetPage(route) ? undefined : pages.listSources(route).map(({ id }) => getInputId(id)),
    }
  );
}
