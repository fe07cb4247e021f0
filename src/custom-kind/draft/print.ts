import { isList, isObject } from '../../lib/json.ts';

const WIDTH = 88;

function listLabelledItems(value: object): [label: string, item: unknown][] {
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return entries.map(([key, item]) => [isList(value) ? '' : `${JSON.stringify(key)}: `, item]);
}

function onOneLine(value: unknown): string {
  if (!isList(value) && !isObject(value)) return JSON.stringify(value);
  const inner = listLabelledItems(value)
    .map(([label, item]) => label + onOneLine(item))
    .join(', ');
  return isList(value) ? `[${inner}]` : inner ? `{ ${inner} }` : '{}';
}

/** JSON as a person would lay it out: what fits on a line stays on one. */
export function printJson(value: unknown, indent = '', label = ''): string {
  const line = indent + label + onOneLine(value);
  if ((line.length <= WIDTH && indent !== '') || (!isList(value) && !isObject(value))) return line;
  const lines = listLabelledItems(value).map(([inner, item]) => printJson(item, `${indent}  `, inner));
  const [open, close] = isList(value) ? '[]' : '{}';
  return `${indent}${label}${open}\n${lines.join(',\n')}\n${indent}${close}`;
}
