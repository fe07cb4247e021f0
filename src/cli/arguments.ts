import { parseArgs, type ParseArgsConfig } from 'node:util';
import { KINDS } from '../kinds.ts';
import { isOneOf } from '../lib/lists.ts';
import { reasonOf } from '../lib/words.ts';
import { UsageError } from '../library/errors.ts';
import { type Call, type CommandName, flagOf, OPTION_TYPES, OPTIONS_OF, toCall } from '../library/options.ts';
import { warn } from './terminal.ts';

export const DEFAULT_PORT = 4747;

export const USAGE = `Inspect reports of these kinds:
${KINDS.map(({ label, formats }) => `  ${label}${formats ? `: ${formats}` : ''}\n`).join('')}
Usage:
  tallyglass [PATH…] [--port N] [--no-open]
      Serve the app on this machine only, and open the files in it. A reload
      reads them again.

  tallyglass check PATH… [--format text|json|markdown] [--fail-on warning|error]
                         [--fail-on-outcome failure|incomplete] [--require-evidence]
                         [--level LEVEL] [--title TEXT]
      Say what failed, what each document reports and whether it holds together.
      Documents that are named together can be evidence for each other.

  tallyglass history PATH… [--format text|json|markdown] [--fail-on-regression]
                           [--ignore-unstable] [--runs files|folders]
                           [--level LEVEL] [--title TEXT]
      Say what newly fails, what is fixed and what has failed since when. Paths
      group the files into runs and jobs, unless --runs says what a run is.
      The arguments keep their order, the newest last.

  tallyglass html PATH… [--output FILE] [--include-private] [--runs files|folders]
                        [--level LEVEL] [--title TEXT]
      Write one HTML file that holds the documents and the viewer, without their
      private fields. It goes to standard output unless --output names a file.

  tallyglass link PATH… [--base URL] [--include-private]
      Print a permalink for each document, without its private fields. The base
      is --base, else TALLYGLASS_URL, else http://127.0.0.1:${DEFAULT_PORT}/.

  tallyglass accept PATH… [--runs files|folders] [--level LEVEL]
      Print a file of known failures: the entries of any among the PATHs, and all
      else that fails in the newest runs. Given as a PATH, it lets the gates pass them.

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
     or reports the outcome that --fail-on-outcome names or a worse one,
     or lacks the evidence that --require-evidence asks for;
     for history, only a new failure that is not known, under --fail-on-regression
  2  a wrong call or schema, a file that cannot be read or written, or a check that failed to run;
     for history, also an unreadable document or no series, and under
     --fail-on-regression a doubt, such as a missing run or shard
`;

const SHORT_FLAGS: Record<string, { short: string }> = { output: { short: 'o' } };

const FLAGS: ParseArgsConfig['options'] = {
  ...Object.fromEntries(
    Object.entries(OPTION_TYPES).map(([option, type]) => [
      flagOf(option),
      { type: type === 'boolean' ? type : 'string', multiple: type === 'inputs', ...SHORT_FLAGS[option] },
    ]),
  ),
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
};

function parseFlags(args: string[]): { values: Record<string, unknown>; positionals: string[] } {
  try {
    return parseArgs({ args, options: FLAGS, allowPositionals: true });
  } catch (error) {
    throw new UsageError(reasonOf(error).replace(/\. To specify.*/s, '.'));
  }
}

export function parseCommand(
  args: string[],
): { name: CommandName; call: Call } | { name: 'help' | 'version'; call?: never } {
  const { values, positionals } = parseFlags(args);
  if (values['help']) return { name: 'help' };
  if (values['version']) return { name: 'version' };
  const [first, ...rest] = positionals;
  // The server has no word of its own, so a folder may be called `serve`.
  const name =
    first !== 'serve' && isOneOf(Object.keys(OPTIONS_OF) as CommandName[], first) ? first : 'serve';
  const options = Object.fromEntries(
    Object.keys(OPTION_TYPES).map((option) => [option, values[flagOf(option)]]),
  );
  return { name, call: toCall(name, name === 'serve' ? positionals : rest, options, warn) };
}
