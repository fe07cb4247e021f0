import { version } from '../../package.json';
import { reasonOf } from '../lib/words.ts';
import { parseCommand, USAGE, UsageError } from './arguments.ts';
import { check } from './check.ts';
import { history } from './history.ts';
import { html } from './html.ts';
import { link } from './link.ts';
import { schema } from './schema.ts';
import { serve } from './serve.ts';
import { warn } from './terminal.ts';

async function dispatch(args: string[]): Promise<number> {
  const command = parseCommand(args);
  if (command.name === 'check') return check(command);
  if (command.name === 'history') return history(command);
  if (command.name === 'html') return html(command);
  if (command.name === 'link') return link(command);
  if (command.name === 'schema') return schema(command);
  if (command.name === 'serve') return serve(command);
  process.stdout.write(command.name === 'help' ? USAGE : `${version}\n`);
  return 0;
}

/** Runs the command with these arguments, and gives its exit status. */
export const run = (args: string[]): Promise<number> =>
  dispatch(args).catch((error: unknown) => {
    warn(reasonOf(error));
    if (error instanceof UsageError) warn('See tallyglass --help.');
    return 2;
  });
