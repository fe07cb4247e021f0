import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { KINDS } from '../kinds.ts';
import { isOneOf } from '../lib/lists.ts';
import { getErrorMessage } from '../lib/words.ts';
import { ManyErrors, UsageError } from '../library/errors.ts';
import {
  COMMAND_OPTIONS,
  type CommandName,
  OPTIONS,
  type Options,
  parseCall,
  toFlag,
} from '../library/options.ts';
import { COMMANDS } from './commands.ts';
import { warn } from './terminal.ts';

const INTRODUCTION = `Inspect reports of these kinds:
${KINDS.map(({ label, formats }) => `  ${label}${formats ? `: ${formats}` : ''}\n`).join('')}`;

const EXIT_STATUSES = `
Exit status:
  0  the command did its job; without a --fail-on-… flag, even if a report says that its run failed
  1  check: a document is not consistent, or fails a gate that you asked for
     history: with --fail-on-regression, a failure is new and not known
     link: a document has no link
  2  a wrong call or schema, a file that cannot be read or written, or a check that failed to run;
     for history, also an unreadable document or no series;
     under either gate a doubt, such as a run in which no test ran or a missing shard`;

function buildOption(name: keyof Options, args: readonly string[]): Option {
  const { takes, short, help } = OPTIONS[name];
  const flags = `${short ? `-${short}, ` : ''}${toFlag(name)}`;
  if (!takes) return new Option(flags, help);
  return new Option(`${flags} <${[takes].flat().join('|')}>`, help).argParser<string | string[]>(
    (value, earlier?: string | string[]) => {
      // With an empty variable, `--title $TITLE --fail-on-regression` would otherwise lose its gate.
      if (/^-./.test(value) && args.includes(value)) throw new InvalidArgumentError('It looks like a flag.');
      return name === 'schema' || name === 'ignore' ? [earlier ?? [], value].flat() : value;
    },
  );
}

/** Runs the command with these arguments, and resolves to its exit status. */
export async function run(args: string[]): Promise<number> {
  let status = 0;
  const program = new Command('tallyglass')
    .version(version, '-v, --version')
    .addHelpText('before', INTRODUCTION)
    .addHelpText('afterAll', EXIT_STATUSES)
    .configureOutput({ outputError: () => {} })
    .exitOverride();
  for (const name of Object.keys(COMMANDS) as CommandName[]) {
    // The server has no word of its own, so a folder may be called `serve`.
    const command = name === 'serve' ? program : program.command(name);
    for (const option of COMMAND_OPTIONS[name]) command.addOption(buildOption(option, args));
    command
      .description(COMMANDS[name].help)
      .argument('[PATH...]', 'a file, a folder or a zip, or - for standard input')
      .action(async (paths: string[]) => {
        // Commander reads --no-open as `open: false`.
        const { open, attachments, ...options } = program.opts();
        const negated = { noOpen: !open || undefined, noAttachments: !attachments || undefined };
        const call = parseCall(name, paths, { ...options, ...negated }, warn);
        status = await COMMANDS[name].run(call);
      });
  }
  // The program itself reads every flag, so that a flag may also stand before the command's name.
  for (const option of Object.keys(OPTIONS) as (keyof Options)[])
    if (!isOneOf(COMMAND_OPTIONS.serve, option)) program.addOption(buildOption(option, args).hideHelp());
  try {
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    const isFromCommander = error instanceof CommanderError;
    if (isFromCommander && error.exitCode === 0) return 0;
    if (isFromCommander) warn(error.message.replace('error: ', '').replace('\n', ' '));
    else for (const line of error instanceof ManyErrors ? error.lines : [getErrorMessage(error)]) warn(line);
    if (isFromCommander || error instanceof UsageError) warn('See tallyglass --help.');
    return 2;
  }
}
