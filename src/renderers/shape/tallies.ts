import { isList, toPlainText } from '../../lib/json.ts';
import { countBy, sum } from '../../lib/lists.ts';
import { isWithin, toPath } from '../../lib/pointer.ts';
import { escapeLine } from '../../lib/visible.ts';
import type { Column, Count, Section, Table } from '../../model/section.ts';
import { keepAlarmTone } from '../build.ts';
import type { Collection } from './collections.ts';
import { isSettingsKey, isStatusKey, severityRank } from './words.ts';

// Counts the words of the status columns in tables that were found by shape.

const TALLIED_TABLES = 3;
const TALLIED_COLUMNS = 2;
const MOST_TALLIED_WORDS = 12;

type TableSection = Section & { table: Table };

/** 2 for a column that is called a severity, 1 for one that is called a status, and otherwise 0. */
function rateAsStatus({ id }: Column): number {
  const key = id.split(/[:/]/).at(-1) ?? '';
  return Number(isStatusKey(key)) + Number(/^(severity|level)$/i.test(key));
}

const listStatusColumns = ({ columns }: Table): Column[] =>
  columns
    .filter((column) => column.type === 'status' && !column.isSpare && !column.placement)
    .toSorted((a, b) => rateAsStatus(b) - rateAsStatus(a));

const rankCount = ({ rows }: Count): number => severityRank(rows?.word ?? '') ?? 99;

/** Counts the rows that have each word of a column, the most severe word first and then the commonest. */
function countWords({ id, table }: TableSection, column: Column) {
  const words = Array.from({ length: table.size }, (_, row) => column.read(row)).flatMap((value) =>
    isList(value) ? [...new Set(value.map(toPlainText))] : toPlainText(value),
  );
  return [...countBy(words.filter(Boolean), (word) => word)]
    .map(([word, value]) => ({
      // "3 404" or "3 true" would be hard to read, so such a label becomes "with status 404".
      label: escapeLine(/^(-?[\d.]+|true|false|null)$/.test(word) ? `with ${column.title} ${word}` : word),
      tone: (column.tone ?? column.usualTone)?.(word) ?? 'neutral',
      value,
      rows: { section: id, column: column.id, word },
    }))
    .toSorted((a, b) => rankCount(a) - rankCount(b) || b.value - a.value);
}

const isAlarm = ({ tone }: Count): boolean => keepAlarmTone(tone) !== undefined;

/** @param position among the page's tables. Far down, only a column that is called a status is worth a tally. */
export function buildTallies(section: TableSection, position = 0): Section[] {
  const { id, title, table } = section;
  return listStatusColumns(table)
    .filter((column) => position < TALLIED_TABLES || rateAsStatus(column) > 0)
    .slice(0, TALLIED_COLUMNS)
    .flatMap((column) => {
      const tally = countWords(section, column);
      if (tally.length > MOST_TALLIED_WORDS || (table.size < 2 && !tally.some(isAlarm))) return [];
      const heading = `${title} by ${column.title}`;
      const tallyOverlaps = sum(tally.map(({ value }) => value)) > table.size;
      return {
        id: `tally:${id}:${column.id}`,
        title: heading,
        pageNote: escapeLine(heading),
        tally,
        tallyOverlaps,
      };
    });
}

/**
 * Adds the red and amber counts of the other tables to the header's tally, which would otherwise make a report look
 * milder than it is. A table that holds the tallied rows is left out, since its status only sums theirs up.
 */
export function withOtherAlarms(
  header: Section,
  tables: readonly (TableSection & { collection: Collection })[],
): Section {
  const { tally = [] } = header;
  const own = tables.find(({ id }) => id === tally[0]?.rows?.section);
  if (!own) return header;
  const nameTable = (count: Count, { title }: Section): Count => ({
    ...count,
    label: `${count.label} in ${escapeLine(title)}`,
  });
  const alarms = tables
    .filter(
      ({ id, collection: { pattern } }) =>
        id !== own.id &&
        !isWithin(own.collection.pattern, `${pattern}/*`) &&
        !toPath(pattern).some(isSettingsKey),
    )
    .flatMap((other) => {
      const column = listStatusColumns(other.table).find(rateAsStatus);
      return column
        ? countWords(other, column)
            .filter(isAlarm)
            .map((count) => nameTable(count, other))
        : [];
    });
  if (alarms.length === 0) return header;
  const counts = [...tally.map((count) => nameTable(count, own)), ...alarms];
  return { ...header, pageNote: undefined, tally: counts.toSorted((a, b) => rankCount(a) - rankCount(b)) };
}
