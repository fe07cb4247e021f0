// Declares each option once. The command makes its flags and help from this, and the library checks its calls with it.
import { isList, isObject } from '../lib/json.ts';
import { isOneOf } from '../lib/lists.ts';
import { formatList, quote } from '../lib/words.ts';
import { LEVELS } from '../model/level.ts';
import { findLayoutMistake } from '../model/placement.ts';
import { parseTitle } from '../model/view.ts';
import type { CheckOptions, HistoryOptions, HtmlOptions, Input } from './api.js';
import { UsageError } from './errors.ts';

export const DEFAULT_PORT = 4747;
const FORMATS = ['text', 'json', 'markdown', 'github'] as const;

export interface Options extends CheckOptions, HistoryOptions, HtmlOptions {
  format?: (typeof FORMATS)[number];
  base?: string;
  port?: string;
  noOpen?: boolean;
}

export interface OptionSpec {
  /** The allowed words, or the help's name for a value of any text. An option without it is true or false. */
  takes?: string | readonly string[];
  short?: string;
  help: string;
}

export const OPTIONS: Record<keyof Options, OptionSpec> = {
  schema: { takes: 'FILE', help: 'a JSON Schema for your own reports; further ones serve its $refs' },
  ignore: { takes: 'GLOB', help: 'leave out the files and folders that match; may be repeated' },
  level: { takes: LEVELS, help: 'the least level at which a finding fails (default: error)' },
  title: { takes: 'TEXT', help: 'a heading for the output' },
  failOn: { takes: ['warning', 'error'], help: 'with error, an inconsistent document passes' },
  failOnOutcome: {
    takes: ['failure', 'incomplete'],
    help: 'exit 1 on this outcome or a worse one, and 2 on a doubt',
  },
  requireEvidence: { help: 'exit 1 if a document lacks its evidence' },
  runs: {
    takes: 'LAYOUT',
    help: 'what names a run: files, folders, or a pattern such as build-{run}/{job}.xml',
  },
  failOnRegression: { help: 'exit 1 on a new failure that is not known, and 2 on a doubt' },
  allowMissing: { help: 'let the gate pass a run that lacks a job or a part, or that stopped early' },
  ignoreUnstable: { help: 'let the new failure of an unstable subject pass' },
  verbose: { help: 'print each failure whole: its place, message and output' },
  includePrivate: { help: 'keep the private fields' },
  noAttachments: { help: 'leave out the images and text attachments of failed and flaky tests' },
  output: { takes: 'FILE', short: 'o', help: 'where to write it (default: standard output)' },
  format: { takes: FORMATS, help: 'what to print (default: text); github prints annotations' },
  base: { takes: 'URL', help: `the app's address (default: TALLYGLASS_URL, else port ${DEFAULT_PORT} here)` },
  port: { takes: 'N', help: `the port to serve on (default: ${DEFAULT_PORT}, or a free one)` },
  noOpen: { help: 'start no browser' },
};

export const COMMAND_OPTIONS = {
  serve: ['port', 'noOpen', 'schema', 'ignore'],
  check: [
    'format',
    'verbose',
    'failOn',
    'failOnOutcome',
    'allowMissing',
    'requireEvidence',
    'level',
    'title',
    'schema',
    'ignore',
  ],
  history: [
    'format',
    'verbose',
    'failOnRegression',
    'allowMissing',
    'ignoreUnstable',
    'runs',
    'level',
    'title',
    'schema',
    'ignore',
  ],
  html: ['output', 'includePrivate', 'noAttachments', 'runs', 'level', 'title', 'schema', 'ignore'],
  link: ['base', 'includePrivate', 'schema', 'ignore'],
  accept: ['runs', 'level', 'schema', 'ignore'],
  schema: ['schema', 'ignore'],
} as const satisfies Record<string, readonly (keyof Options)[]>;

export type CommandName = keyof typeof COMMAND_OPTIONS;

/** One use of a command or of a library function: its inputs, its options, and where its warnings go. */
export interface Call extends Options {
  inputs: readonly Input[];
  warn: (message: string) => void;
}

export const toFlag = (option: string): string => `--${option.replace(/[A-Z]/g, '-$&').toLowerCase()}`;

const isInput = (value: unknown): boolean =>
  typeof value === 'string' ||
  (isObject(value) &&
    typeof value['name'] === 'string' &&
    (typeof value['content'] === 'string' || ArrayBuffer.isView(value['content'])));

const INPUTS = 'a list of paths, or of objects with a name and a content';

function findMistake(name: CommandName, option: string, value: unknown): string | undefined {
  if (!isOneOf(COMMAND_OPTIONS[name], option)) return `is not an option of ${name}.`;
  if (option === 'schema') return isList(value) && value.every(isInput) ? undefined : `takes ${INPUTS}.`;
  if (option === 'ignore')
    return isList(value) && value.every((glob) => typeof glob === 'string' && glob !== '')
      ? undefined
      : 'takes a list of globs, none of them empty.';
  const layoutMistake = option === 'runs' && typeof value === 'string' && findLayoutMistake(value);
  if (layoutMistake) return `cannot take ${quote(value)}. ${layoutMistake}`;
  const { takes } = OPTIONS[option];
  if (takes === undefined) return typeof value === 'boolean' ? undefined : 'takes true or false.';
  if (typeof takes === 'string') return typeof value === 'string' ? undefined : 'takes a text.';
  if (isOneOf(takes, value)) return undefined;
  return `takes ${formatList(takes, 'or')}, not ${quote(String(value))}.`;
}

/** Throws on a wrong input or option, since the caller may be a program without types. */
export function parseCall(
  name: CommandName,
  inputs: readonly Input[],
  options: Options,
  warn: Call['warn'],
): Call {
  for (const [option, value] of Object.entries(options)) {
    const mistake = value === undefined ? undefined : findMistake(name, option, value);
    if (mistake) throw new UsageError(`${toFlag(option)} ${mistake}`);
  }
  if (!isList(inputs) || !inputs.every(isInput)) throw new UsageError(`${name} takes ${INPUTS}.`);
  if (inputs.length === 0 && name !== 'serve')
    throw new UsageError(`${name} needs a file, a folder or a zip, or - for standard input.`);
  if ([...inputs, ...(options.schema ?? [])].filter((input) => input === '-').length > 1)
    throw new UsageError('Standard input can be read only once.');
  const output = options.output === '-' ? undefined : options.output;
  return { ...options, title: parseTitle(options.title), output, inputs, warn };
}

export const getInputName = (input: Input): string => (typeof input === 'string' ? input : input.name);
