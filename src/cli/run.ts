import { version } from '../../package.json';
import { reasonOf } from '../lib/words.ts';
import { runCheck } from '../library/check.ts';
import { ManyErrors, UsageError } from '../library/errors.ts';
import { runHistory } from '../library/history.ts';
import { runHtml } from '../library/html.ts';
import type { Call, CommandName } from '../library/options.ts';
import { accept } from './accept.ts';
import { parseCommand, USAGE } from './arguments.ts';
import { FORMATTERS } from './formats.ts';
import { HISTORY_FORMATTERS } from './history-formats.ts';
import { link } from './link.ts';
import { schema } from './schema.ts';
import { serve } from './serve.ts';
import { print, printAll, statusBeside, warn } from './terminal.ts';

async function check(call: Call): Promise<number> {
  const { documents, errors, exitStatus } = await runCheck(call);
  print(await FORMATTERS[call.format ?? 'text'](documents, call.title));
  return statusBeside(errors, exitStatus);
}

async function history(call: Call): Promise<number> {
  const { errors, exitStatus, ...found } = await runHistory(call);
  await printAll(await HISTORY_FORMATTERS[call.format ?? 'text']({ ...found, title: call.title }));
  return statusBeside(errors, exitStatus);
}

async function html(call: Call): Promise<number> {
  const text = await runHtml(call);
  if (call.output === undefined) process.stdout.write(text);
  return 0;
}

const COMMANDS: Record<CommandName, (call: Call) => Promise<number>> = {
  serve,
  check,
  history,
  html,
  link,
  accept,
  schema,
};

async function dispatch(args: string[]): Promise<number> {
  const { name, call } = parseCommand(args);
  if (call) return COMMANDS[name](call);
  process.stdout.write(name === 'help' ? USAGE : `${version}\n`);
  return 0;
}

/** Runs the command with these arguments, and gives its exit status. */
export const run = (args: string[]): Promise<number> =>
  dispatch(args).catch((error: unknown) => {
    for (const line of error instanceof ManyErrors ? error.lines : [reasonOf(error)]) warn(line);
    if (error instanceof UsageError) warn('See tallyglass --help.');
    return 2;
  });
