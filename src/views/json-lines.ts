import { groupBy } from '../lib/lists.ts';
import { toDocument } from '../model/route.ts';
import type { Column, Section } from '../model/section.ts';
import type { DocumentPage } from './document.ts';

const MAX_FILES = 10;

/** A line's file is read from its label, since a link or an HTML file makes each line a separate input. */
const getFileLabel = ({ document: { label } }: DocumentPage): string | undefined =>
  /^(.*) #\d+$/s.exec(label)?.[1];

/** Groups the documents of no built-in kind by their file. */
function groupLinesByFile(pages: readonly DocumentPage[]): [string | undefined, DocumentPage[]][] {
  const files = groupBy(
    pages.filter(({ document }) => document.verdict === 'unrecognised' || document.definition),
    getFileLabel,
  );
  files.delete(undefined);
  return [...files].slice(0, MAX_FILES);
}

/** The names of the open logs, if only logs are open. A log is a file of several lines of no kind, some perhaps broken. */
export function listLogsIfAlone(pages: readonly DocumentPage[]): string[] | undefined {
  if (pages.some(({ document }) => document.kind || document.definition)) return undefined;
  const names = groupLinesByFile(pages).flatMap(([name = '', lines]) => (lines.length > 1 ? [name] : []));
  return pages.every((page) => names.includes(getFileLabel(page) ?? '')) ? names : undefined;
}

/** A list inside a line gets no table of its own, so a spare column beside the list's count shows the whole list. */
function addListColumn(column: Column): Column[] {
  const { id, title } = column;
  if (!id.startsWith('count:')) return [column];
  const read = (row: number): unknown => (column.read(row) ? column.original?.(row) : undefined);
  return [
    column,
    {
      ...column,
      id: `list:${id.slice(6)}`,
      title: title.replace(/ \(count\)$/, ''),
      type: 'code',
      isSpare: true,
      read,
    },
  ];
}

/** If a schema gives the lines an outcome, the schema's colours replace the usual colours of status words. */
function findSchemaTone(lines: readonly DocumentPage[]): Pick<Column, 'usualTone'> | undefined {
  const judged = lines.find(({ summary: { outcome } }) => outcome === 'success' || outcome === 'failure');
  const typed = judged?.sections.flatMap(({ fields = [], table }) => [...fields, ...(table?.columns ?? [])]);
  return typed && { usualTone: typed.find(({ tone }) => tone)?.tone };
}

/** A table for each file whose documents are of no built-in kind, with a row for each document. */
export function jsonLinesSections(pages: readonly DocumentPage[]): Section[] {
  return groupLinesByFile(pages).flatMap(([title = '', lines], index) => {
    const values = lines.map(({ value }) => value);
    const plain = lines[1]?.document.plainTables;
    const [shaped] = plain?.findTables(values, { tables: new Set([values]) }) ?? [];
    if (!plain || !shaped) return [];
    const { table } = shaped;
    const tone = findSchemaTone(lines);
    const section = {
      // No id may name a file, since links carry ids.
      id: `lines-${index + 1}`,
      title,
      intro: 'Each row is an entry of this file, and opens its page.',
      table: {
        ...table,
        columns: table.columns.flatMap((column) => addListColumn({ ...column, ...tone })),
        list: undefined,
        pointer: () => undefined,
        destination(row: number) {
          const line = lines[Number(table.pointer(row)?.split('/')[1])];
          return line && toDocument(line.document.id);
        },
      },
    };
    return [...plain.buildTallies(section), section];
  });
}
