import { asNumber } from '../lib/json.ts';
import { naturalKey } from '../lib/natural-order.ts';
import type { Column } from '../model/section.ts';
import { cellText } from './cell-text.ts';

/** Numbers sort before text, and an empty value has no key. */
export function sortKey(value: unknown, { type, sortKey: columnKey }: Column): number | string | undefined {
  const text = value === null ? '' : cellText(value, type);
  if (text === '') return undefined;
  if (columnKey) return columnKey(text);
  if (type === 'hash') return text;
  if (type === 'time' && typeof value === 'string' && !Number.isNaN(Date.parse(value)))
    return Date.parse(value) / 1000;
  return asNumber(value) ?? naturalKey(text);
}
