import { version } from '../../package.json';
import { reasonOf } from '../lib/words.ts';
import { parseCommand, USAGE, UsageError } from './arguments.ts';
import { check } from './check.ts';
import { history } from './history.ts';
import { html } from './html.ts';
import { link } from './link.ts';
import { serve } from './serve.ts';
import { systemReason, warn } from './terminal.ts';

async function run(args: string[]): Promise<number> {
  const command = parseCommand(args);
  if (command.name === 'check') return check(command);
  if (command.name === 'history') return history(command);
  if (command.name === 'html') return html(command);
  if (command.name === 'link') return link(command);
  if (command.name === 'serve') return serve(command);
  process.stdout.write(command.name === 'help' ? USAGE : `${version}\n`);
  return 0;
}

let hasLostOutput = false;
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, is no error.
  if (error.code === 'EPIPE') return;
  if (!hasLostOutput) warn(`Cannot write the output: ${systemReason(error)}`);
  hasLostOutput = true;
});
// A failure on standard error cannot be reported anywhere, and does not affect the output.
process.stderr.on('error', () => {});
// A write can fail after the command has its status.
process.on('exit', () => {
  if (hasLostOutput) process.exitCode = 2;
});

process.exitCode = await run(process.argv.slice(2)).catch((error: unknown) => {
  warn(reasonOf(error));
  if (error instanceof UsageError) warn('See tallyglass --help.');
  return 2;
});
