import type { Table } from '../model/section.ts';
import { listOpenKeys, tableView, type View } from '../model/view.ts';
import { allRows, findColumn } from './arrange.ts';
import { readGroupText } from './cell-text.ts';
import { getLineKey } from './lines.ts';
import { findMovedRows, getFingerprint, type Selection } from './selection.ts';

// A view names its open rows and its chosen row by position. This file finds them again when a table's rows move.

/** What a table's open and chosen rows were: the fingerprint of each by its key, and the table's size at that time. */
export interface OpenRows {
  size: number;
  fingerprints: Selection;
}

const isGroupKey = (key: string): boolean => key.startsWith('g');

/** The fingerprint of a group is its value. A key from a link may name no row. */
function readFingerprint(table: Table, key: string, group: string | undefined): string | undefined {
  const [row = NaN, child] = key.replace(/^g/, '').split('.').map(Number);
  if (!Number.isInteger(row) || row < 0 || row >= table.size) return undefined;
  const grouped = findColumn(table, group);
  if (isGroupKey(key)) return grouped && readGroupText(grouped, row);
  if (child === undefined) return getFingerprint(table, row);
  const children = table.children?.(row);
  return children && Number.isInteger(child) && child >= 0 && child < children.size
    ? getFingerprint(table, { parent: row, table: children, row: child })
    : undefined;
}

export function recordOpenRows(table: Table, view: View, section: string): OpenRows {
  const { group } = tableView(view, section);
  const entries = listOpenKeys(view, section).map(
    (key) => [key, readFingerprint(table, key, group)] as const,
  );
  return { size: table.size, fingerprints: new Map(entries) };
}

/**
 * Finds the new keys of the rows that have moved or are gone.
 * @param isEditable true if an edit can rename a row. In a table of the same size, a row that is not found then keeps its key
 */
export function findNewKeys(table: Table, old: OpenRows, group: string | undefined, isEditable: boolean) {
  // A group's key is its first row, so any new row can change it.
  const changed = [...old.fingerprints].filter(
    ([key, fingerprint]) => isGroupKey(key) || readFingerprint(table, key, group) !== fingerprint,
  );
  const rows = changed.filter(([key]) => !isGroupKey(key));
  const moved = rows.length > 0 ? findMovedRows(table, new Map(rows)) : undefined;
  const findKey = (key: string, fingerprint: string | undefined): string | undefined => {
    if (isGroupKey(key)) {
      const grouped = findColumn(table, group);
      const first = grouped && allRows(table).find((row) => readGroupText(grouped, row) === fingerprint);
      return first === undefined ? undefined : `g${first}`;
    }
    const line = moved?.get(key);
    if (line !== undefined) return getLineKey(line);
    return isEditable && old.size === table.size ? key : undefined;
  };
  const keys = changed.map(([key, fingerprint]) => [key, findKey(key, fingerprint)] as const);
  return new Map(keys.filter(([key, newKey]) => key !== newKey));
}
