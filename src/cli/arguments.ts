import { parseArgs } from 'node:util';
import { KINDS } from '../kinds.ts';
import { isOneOf } from '../lib/lists.ts';
import { listInWords, quote, reasonOf } from '../lib/words.ts';
import { type Level, LEVELS } from '../model/level.ts';
import { RUN_UNITS, type RunUnit } from '../model/placement.ts';

export const DEFAULT_PORT = 4747;

export const USAGE = `Inspect reports of these kinds:
${KINDS.map(({ label, formats }) => `  ${label}${formats ? `: ${formats}` : ''}\n`).join('')}
Usage:
  tallyglass [PATH…] [--port N] [--no-open]
      Serve the app on this machine only, and open the files in it.

  tallyglass check PATH… [--format text|json|markdown] [--fail-on warning|error]
                         [--fail-on-outcome failure|incomplete] [--level LEVEL]
      Say what failed, what each document reports and whether it holds together.
      Documents that are named together can be evidence for each other.

  tallyglass history PATH… [--format text|json|markdown] [--fail-on-regression]
                           [--runs files|folders] [--level LEVEL]
      Say what newly fails, what is fixed and what has failed since when. Paths
      group the files into runs and jobs, unless --runs says what a run is.
      The arguments keep their order, the newest last.

  tallyglass html PATH… [--output FILE] [--include-private] [--runs files|folders]
                        [--level LEVEL]
      Write one HTML file that holds the documents and the viewer, without their
      private fields. It goes to standard output unless --output names a file.

  tallyglass link PATH… [--base URL] [--include-private]
      Print a permalink for each document, without its private fields. The base
      is --base, else TALLYGLASS_URL, else http://127.0.0.1:${DEFAULT_PORT}/.

  tallyglass schema PATH…
      Print a draft of a schema for these documents, to edit and give as --schema.

  tallyglass --help | --version

A PATH is a file, a folder or a zip, and - is standard input. A finding fails at
LEVEL or above: error, unless you give warning or note.

Every command takes --schema FILE, a JSON Schema for the documents that are of none
of the kinds above, and for test runs and scans. Further --schema files serve its $refs.

Exit status:
  0  every document is consistent, even one that reports a failed run
  1  a document is not (with --fail-on error, inconsistent passes), or has no link,
     or reports the outcome that --fail-on-outcome names or a worse one;
     for history, only a newly failing subject under --fail-on-regression
  2  a wrong call or schema, a file that cannot be read or written, or a check that failed to run;
     for history, also an unreadable document or no series, and under
     --fail-on-regression a doubt, such as a missing run or shard
`;

export class UsageError extends Error {}

const FORMATS = ['text', 'json', 'markdown'] as const;

/** What every command reads. */
export interface Sources {
  files: string[];
  /** The first applies to every document of no built-in kind, and the others serve its references. */
  schemas: string[];
  /** The file that will be written, which no input may be. */
  output?: string | undefined;
  runUnit?: RunUnit | undefined;
  level?: Level | undefined;
}

export interface HtmlCommand extends Sources {
  name: 'html';
  includesPrivate: boolean;
}

export interface ServeCommand extends Sources {
  name: 'serve';
  port: number | undefined;
  opensBrowser: boolean;
}

export interface CheckCommand extends Sources {
  name: 'check';
  format: (typeof FORMATS)[number];
  failOn: 'warning' | 'error';
  failOnOutcome?: 'failure' | 'incomplete';
}

export interface HistoryCommand extends Sources {
  name: 'history';
  format: (typeof FORMATS)[number];
  failsOnRegression: boolean;
}

export interface LinkCommand extends Sources {
  name: 'link';
  base: string;
  includesPrivate: boolean;
}

export interface SchemaCommand extends Sources {
  name: 'schema';
}

const OPTIONS = {
  port: { type: 'string' },
  'no-open': { type: 'boolean' },
  format: { type: 'string' },
  'fail-on': { type: 'string' },
  'fail-on-outcome': { type: 'string' },
  'fail-on-regression': { type: 'boolean' },
  runs: { type: 'string' },
  level: { type: 'string' },
  base: { type: 'string' },
  schema: { type: 'string', multiple: true },
  output: { type: 'string', short: 'o' },
  'include-private': { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

const OPTIONS_OF = {
  serve: ['port', 'no-open'],
  check: ['format', 'fail-on', 'fail-on-outcome', 'level'],
  history: ['format', 'fail-on-regression', 'runs', 'level'],
  html: ['output', 'include-private', 'runs', 'level'],
  link: ['base', 'include-private'],
  schema: [] as string[],
};

function choice<Word extends string>(flag: string, given: string, words: readonly Word[]): Word {
  if (isOneOf(words, given)) return given;
  throw new UsageError(`--${flag} takes ${listInWords(words, 'or')}, not ${quote(given)}.`);
}

function parsePort(given: string | undefined): number | undefined {
  if (given === undefined) return undefined;
  if (/^\d+$/.test(given) && Number(given) <= 65_535) return Number(given);
  throw new UsageError(`--port takes a number from 0 to 65535, not ${quote(given)}.`);
}

function parseBase(given: string): string {
  if (/^https?:\/\//i.test(given) && URL.canParse(given)) return new URL(given).href;
  throw new UsageError(`The base of a link must be an http or https address, not ${quote(given)}.`);
}

function parseOptions(args: string[]) {
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw new UsageError(reasonOf(error).replace(/\. To specify.*/s, '.'));
  }
}

export function parseCommand(
  args: string[],
):
  | ServeCommand
  | CheckCommand
  | HistoryCommand
  | HtmlCommand
  | LinkCommand
  | SchemaCommand
  | { name: 'help' | 'version' } {
  const { values, positionals } = parseOptions(args);
  if (values.help) return { name: 'help' };
  if (values.version) return { name: 'version' };

  const name = isOneOf(['check', 'history', 'html', 'link', 'schema'], positionals[0])
    ? positionals[0]
    : 'serve';
  const files = name === 'serve' ? positionals : positionals.slice(1);
  const misplaced = Object.keys(values).find(
    (option) => option !== 'schema' && !OPTIONS_OF[name].includes(option),
  );
  if (misplaced)
    throw new UsageError(`--${misplaced} is not an option of ${name === 'serve' ? 'the server' : name}.`);
  const schemas = values.schema ?? [];
  if ([...files, ...schemas].filter((path) => path === '-').length > 1)
    throw new UsageError('Standard input can be read only once.');
  if (name === 'serve')
    return { name, files, schemas, port: parsePort(values.port), opensBrowser: !values['no-open'] };

  if (files.length === 0)
    throw new UsageError(`${name} needs a file, a folder or a zip, or - for standard input.`);
  if (name === 'schema') return { name, files, schemas };
  const includesPrivate = values['include-private'] === true;
  const runUnit = values.runs === undefined ? undefined : choice('runs', values.runs, RUN_UNITS);
  const level = values.level === undefined ? undefined : choice('level', values.level, LEVELS);
  if (name === 'html')
    return {
      name,
      files,
      schemas,
      output: values.output === '-' ? undefined : values.output,
      includesPrivate,
      runUnit,
      level,
    };
  const format = choice('format', values.format ?? 'text', FORMATS);
  if (name === 'history')
    return {
      name,
      files,
      schemas,
      runUnit,
      level,
      format,
      failsOnRegression: values['fail-on-regression'] === true,
    };
  if (name === 'check') {
    const outcome = values['fail-on-outcome'];
    return {
      name,
      files,
      schemas,
      level,
      format,
      failOn: choice('fail-on', values['fail-on'] ?? 'warning', ['warning', 'error']),
      failOnOutcome:
        outcome === undefined
          ? undefined
          : choice('fail-on-outcome', outcome, ['failure', 'incomplete'] as const),
    };
  }
  const base = parseBase(
    values.base ?? (process.env['TALLYGLASS_URL'] || `http://127.0.0.1:${DEFAULT_PORT}/`),
  );
  return { name, files, schemas, base, includesPrivate };
}
