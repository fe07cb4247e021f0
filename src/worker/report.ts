import type { Credentials } from '../validators/review/credentials.ts';
import type { InspectedDocument, Problem, Verdict } from '../inspection/inspected.ts';
import { describeChecks, omittedProblems, withheldFrom } from '../inspection/present.ts';
import { KINDS } from '../kinds.ts';
import { LIMITS } from '../lib/limits.ts';
import { provenanceOf, type Provenance } from '../views/document.ts';
import type { Page, Route } from '../views/page.ts';
import type { Column, Count, Headline, Section, Table, ValueType } from '../model/section.ts';
import { tableView, type View } from '../model/view.ts';
import { cellText } from '../tables/cell-text.ts';
import { fieldText } from '../tables/extract.ts';
import { show, type DisplayValue } from '../tables/display-value.ts';
import { WINDOW_ROWS, rowWindow, type RowWindow } from '../tables/window.ts';
import { asNumber, plainText } from '../lib/json.ts';
import { shorten } from '../lib/words.ts';
import type { Check } from '../model/rule.ts';

// What the page gets of a report: plain data, bounded in size however large the document is.

const FIELD_LENGTH = 20_000;
const MEASURED_ROWS = 100;

export interface ColumnInfo extends Pick<Column, 'id' | 'title' | 'type' | 'keys' | 'place'> {
  /** The longest text among the first rows. */
  characters: number;
}

export interface TableInfo extends Pick<Table, 'size' | 'whenEmpty' | 'list'> {
  columns: ColumnInfo[];
  foldLabel?: string;
  /** Sent along, so that a report is painted whole at once. */
  first: RowWindow;
}

export interface CountInfo extends Omit<Count, 'value'> {
  text: string;
  value: number | undefined;
}

export interface SectionInfo extends Omit<Section, 'fields' | 'tally' | 'table'> {
  fields: { label: string; type: ValueType; pointer?: string; shown: DisplayValue }[];
  tally?: CountInfo[];
  table?: TableInfo;
}

export interface DocumentInfo {
  id: string;
  inputId: string;
  index: number;
  name: string;
  kind: string | null;
  variant: string | null;
  verdict: Verdict;
  checksSummary: string;
  checks: Omit<Check, 'findings'>[];
  problems: Problem[];
  omitted: number;
  notices: Provenance;
  maskedFields: number;
  /** Whether its text fits the editor, only an excerpt, or was never read. */
  source: 'editable' | 'excerpt' | 'none';
  /** For an unrecognised document: the kinds that it can be inspected as. */
  kindChoice?: { chosen: string; options: { id: string; label: string }[] };
  signature?: Credentials;
  /** Open documents that it can be compared with. */
  comparable: { id: string; name: string }[];
}

export interface Report {
  route: Route;
  revealed: boolean;
  label: string;
  headline: Headline;
  sections: SectionInfo[];
  document?: DocumentInfo;
}

function tableInfo(table: Table, view: View, section: string): TableInfo {
  const columns = table.columns
    .filter(({ place }) => place !== 'export')
    .map((column): ColumnInfo => {
      let characters = 0;
      for (let row = 0; !column.place && row < Math.min(table.size, MEASURED_ROWS); row++) {
        characters = Math.max(characters, cellText(column.read(row), column.type).length);
      }
      const { id, title, type, keys, place } = column;
      return { id, title: shorten(title, 80), type, keys, place, characters };
    });
  const first = rowWindow(table, { view: tableView(view, section), open: [] }, 0, WINDOW_ROWS);
  return {
    columns,
    size: table.size,
    whenEmpty: table.whenEmpty,
    list: table.list,
    foldLabel: table.fold?.label,
    first,
  };
}

function sectionInfo({ fields = [], tally, table, ...section }: Section, view: View): SectionInfo {
  return {
    ...section,
    title: shorten(section.title, 120),
    fields: fields
      .filter(({ value }) => value !== undefined)
      .map((field) => {
        const shown = show(field.value, field, FIELD_LENGTH);
        const vacancy: DisplayValue = { text: fieldText(field) || 'empty', role: 'vacant' };
        return {
          label: shorten(field.label, 120),
          type: field.type,
          pointer: field.pointer,
          shown: shown.text === '' ? vacancy : shown,
        };
      }),
    tally: tally?.map((count) => ({
      ...count,
      text: shorten(plainText(count.value), 24),
      value: asNumber(count.value),
    })),
    table: table && tableInfo(table, view, section.id),
  };
}

export function documentInfo(
  inspected: InspectedDocument,
  comparable: readonly InspectedDocument[],
): DocumentInfo {
  const { id, input, index, label, kind, variant, verdict, checks, problems, document, choices } = inspected;
  const length = document.source?.text.length;
  const options = KINDS.filter(({ validator }) => validator.rules.length > 0).map((other) => ({
    id: other.id,
    label: other.label,
  }));
  return {
    id,
    inputId: input.id,
    index,
    name: label,
    kind: kind?.id ?? null,
    variant,
    verdict,
    checksSummary: describeChecks(inspected),
    checks: checks.map((check) => ({ ...check, findings: undefined })),
    problems: problems.map((problem) => ({ ...problem, message: shorten(problem.message, 1000) })),
    omitted: omittedProblems(inspected),
    notices: provenanceOf(inspected),
    maskedFields: withheldFrom(inspected, 'page').length,
    source: length === undefined ? 'none' : length > LIMITS.editableLength ? 'excerpt' : 'editable',
    kindChoice: document.isReadable && !document.kind ? { chosen: kind?.id ?? '', options } : undefined,
    signature: choices.signature,
    comparable: comparable.map((other) => ({ id: other.id, name: other.label })),
  };
}

export function toReport(page: Page, view: View): Pick<Report, 'label' | 'headline' | 'sections'> {
  return {
    label: page.label,
    headline: page.headline,
    sections: page.sections.map((section) => sectionInfo(section, view)),
  };
}
