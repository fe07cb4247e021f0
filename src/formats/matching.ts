import { asObject, isList, getMember, presentKeys } from '../lib/json.ts';

// Tests by which a format recognises its documents.

export const hasKeys = (value: unknown, ...keys: string[]): boolean =>
  presentKeys(asObject(value), keys).length === keys.length;

export const hasLists = (value: unknown, ...keys: string[]): boolean =>
  keys.every((key) => isList(getMember(value, key)));

export const hasNumbers = (value: unknown, ...keys: string[]): boolean =>
  keys.every((key) => typeof getMember(value, key) === 'number');

/** Advice for a tool's terminal output, which `pattern` recognises. `option` makes the tool write a report. */
/* @__NO_SIDE_EFFECTS__ */
export const terminalHint = (pattern: RegExp, tool: string, option: string) => ({
  pattern,
  hint: `This looks like what ${tool} prints. Run it again with ${option}.`,
});
