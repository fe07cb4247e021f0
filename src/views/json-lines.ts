import { groupBy } from '../lib/lists.ts';
import { toDocument } from '../model/route.ts';
import type { Column, Section } from '../model/section.ts';
import type { DocumentPage } from './document.ts';

const MOST_FILES = 10;

/** A line's file is read from its label, since a link or an HTML file makes each line a separate input. */
const fileOf = ({ document: { label } }: DocumentPage): string | undefined => /^(.*) #\d+$/s.exec(label)?.[1];

/** The documents that are of no built-in kind, by the file that they share. */
function linesByFile(pages: readonly DocumentPage[]): [string | undefined, DocumentPage[]][] {
  const files = groupBy(
    pages.filter(({ document }) => document.verdict === 'unrecognised' || document.definition),
    fileOf,
  );
  files.delete(undefined);
  return [...files].slice(0, MOST_FILES);
}

/** The names of the logs, if nothing else is open. A log's lines are of no kind, and some may be broken. */
export function onlyLogs(pages: readonly DocumentPage[]): string[] | undefined {
  if (pages.some(({ document }) => document.kind || document.definition)) return undefined;
  const names = linesByFile(pages).flatMap(([name = '', lines]) => (lines.length > 1 ? [name] : []));
  return pages.every((page) => names.includes(fileOf(page) ?? '')) ? names : undefined;
}

/** A list inside a line has no table of its own here, so it stands whole beside its count. */
function withList(column: Column): Column[] {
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

/** Where a schema judges the lines, only its colours are used. */
function schemaTone(lines: readonly DocumentPage[]): Pick<Column, 'usualTone'> | undefined {
  const judged = lines.find(({ summary: { outcome } }) => outcome === 'success' || outcome === 'failure');
  const typed = judged?.sections.flatMap(({ fields = [], table }) => [...fields, ...(table?.columns ?? [])]);
  return typed && { usualTone: typed.find(({ tone }) => tone)?.tone };
}

/** The documents of one file that are of no built-in kind, as the rows of one table. */
export function jsonLinesSections(pages: readonly DocumentPage[]): Section[] {
  return linesByFile(pages).flatMap(([title = '', lines], index) => {
    const values = lines.map(({ value }) => value);
    const plain = lines[1]?.document.plainTables;
    const [shaped] = plain?.findTables(values, { tables: new Set([values]) }) ?? [];
    if (!plain || !shaped) return [];
    const { table } = shaped;
    const tone = schemaTone(lines);
    const section = {
      // No id may name a file, since links carry ids.
      id: `lines-${index + 1}`,
      title,
      intro: 'Each row is an entry of this file, and opens its page.',
      table: {
        ...table,
        columns: table.columns.flatMap((column) => withList({ ...column, ...tone })),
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
