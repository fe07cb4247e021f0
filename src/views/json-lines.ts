import { groupBy } from '../lib/lists.ts';
import { toDocument } from '../model/route.ts';
import type { Section } from '../model/section.ts';
import { shapedTables, talliesOf } from '../renderers/shape/sections.ts';
import type { DocumentPage } from './document.ts';

const MOST_FILES = 10;

/** A line's file is read from its label, since a link or an HTML file makes each line a separate input. */
const fileOf = ({ document: { label } }: DocumentPage): string | undefined => /^(.*) #\d+$/s.exec(label)?.[1];

/** The documents of one file that are of no built-in kind, as the rows of one table. */
export function jsonLinesSections(pages: readonly DocumentPage[]): Section[] {
  const files = groupBy(
    pages.filter(({ document }) => document.verdict === 'unrecognised' || document.definition),
    fileOf,
  );
  files.delete(undefined);
  return [...files].slice(0, MOST_FILES).flatMap(([title = '', lines], index) => {
    const values = lines.map(({ value }) => value);
    const [shaped] = lines.length > 1 ? shapedTables(values, { tables: new Set([values]) }) : [];
    if (!shaped) return [];
    const { table } = shaped;
    const section = {
      // No id may name a file, since links carry ids.
      id: `lines-${index + 1}`,
      title,
      intro: 'Each row is a document of this file, and opens its page.',
      table: {
        ...table,
        list: undefined,
        pointer: () => undefined,
        destination(row: number) {
          const line = lines[Number(table.pointer(row)?.split('/')[1])];
          return line && toDocument(line.document.id);
        },
      },
    };
    return [...talliesOf(section), section];
  });
}
