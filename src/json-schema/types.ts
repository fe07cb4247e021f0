import { isList } from '../lib/json.ts';

/** Whether a value meets the keyword `type`, which names one type or several. */
export function hasType(value: unknown, type: string | readonly string[]): boolean {
  if (typeof type !== 'string') return type.some((name) => hasType(value, name));
  if (type === 'integer') return Number.isInteger(value);
  if (type === 'number') return Number.isFinite(value);
  return type === (value === null ? 'null' : isList(value) ? 'array' : typeof value);
}
