import { isList, isObject } from '../lib/json.ts';
import { isOneOf } from '../lib/lists.ts';
import { listInWords, quote } from '../lib/words.ts';
import { LEVELS } from '../model/level.ts';
import { RUN_UNITS } from '../model/placement.ts';
import { parseTitle } from '../model/view.ts';
import type { CheckOptions, HistoryOptions, HtmlOptions, Input } from './api.js';
import { UsageError } from './errors.ts';

// The command and the library take the same options, and refuse them in the same words.

export const FORMATS = ['text', 'json', 'markdown'] as const;
export type Format = (typeof FORMATS)[number];

export interface Options extends CheckOptions, HistoryOptions, HtmlOptions {
  format?: Format;
  base?: string;
  port?: string;
  noOpen?: boolean;
}

/** What each takes: any text, a truth value, inputs, or one of some words. */
export const OPTION_TYPES = {
  schema: 'inputs',
  level: LEVELS,
  title: 'string',
  failOn: ['warning', 'error'],
  failOnOutcome: ['failure', 'incomplete'],
  requireEvidence: 'boolean',
  runs: RUN_UNITS,
  failOnRegression: 'boolean',
  ignoreUnstable: 'boolean',
  includePrivate: 'boolean',
  output: 'string',
  format: FORMATS,
  base: 'string',
  port: 'string',
  noOpen: 'boolean',
} as const satisfies Record<keyof Options, unknown>;

export const OPTIONS_OF = {
  serve: ['port', 'noOpen'],
  check: ['format', 'failOn', 'failOnOutcome', 'requireEvidence', 'level', 'title'],
  history: ['format', 'failOnRegression', 'ignoreUnstable', 'runs', 'level', 'title'],
  html: ['output', 'includePrivate', 'runs', 'level', 'title'],
  link: ['base', 'includePrivate'],
  accept: ['runs', 'level'],
  schema: [],
} as const satisfies Record<string, readonly (keyof Options)[]>;

export type CommandName = keyof typeof OPTIONS_OF;

/** What a command is asked to do. */
export interface Call extends Options {
  inputs: readonly Input[];
  warn: (message: string) => void;
}

export const flagOf = (option: string): string =>
  option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

const isInput = (value: unknown): boolean =>
  typeof value === 'string' ||
  (isObject(value) &&
    typeof value['name'] === 'string' &&
    (typeof value['content'] === 'string' || ArrayBuffer.isView(value['content'])));

const INPUTS = 'a list of paths, or of objects with a name and a content';

function mistakeIn(name: CommandName, option: string, value: unknown): string | undefined {
  if (!isOneOf(['schema', ...OPTIONS_OF[name]], option))
    return `is not an option of ${name === 'serve' ? 'the server' : name}.`;
  const type = OPTION_TYPES[option];
  if (type === 'inputs') return isList(value) && value.every(isInput) ? undefined : `takes ${INPUTS}.`;
  if (typeof type === 'string')
    return typeof value === type ? undefined : `takes ${type === 'string' ? 'a text' : 'true or false'}.`;
  return isOneOf(type, value) ? undefined : `takes ${listInWords(type, 'or')}, not ${quote(String(value))}.`;
}

/** Checks a call, which may come from a program without types. */
export function toCall(
  name: CommandName,
  inputs: readonly Input[],
  options: Options,
  warn: Call['warn'],
): Call {
  for (const [option, value] of Object.entries(options)) {
    const mistake = value === undefined ? undefined : mistakeIn(name, option, value);
    if (mistake) throw new UsageError(`--${flagOf(option)} ${mistake}`);
  }
  if (!isList(inputs) || !inputs.every(isInput)) throw new UsageError(`${name} takes ${INPUTS}.`);
  if (inputs.length === 0 && name !== 'serve')
    throw new UsageError(`${name} needs a file, a folder or a zip, or - for standard input.`);
  if ([...inputs, ...(options.schema ?? [])].filter((input) => input === '-').length > 1)
    throw new UsageError('Standard input can be read only once.');
  const output = options.output === '-' ? undefined : options.output;
  return { ...options, title: parseTitle(options.title), output, inputs, warn };
}

export const nameOf = (input: Input): string => (typeof input === 'string' ? input : input.name);
