import { describeSystemError } from '../library/errors.ts';
import { run } from './run.ts';
import { warn } from './terminal.ts';

let hasLostOutput = false;
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, is no error.
  if (error.code === 'EPIPE') return;
  if (!hasLostOutput) warn(`Cannot write the output: ${describeSystemError(error)}`);
  hasLostOutput = true;
});
// A failure on standard error cannot be reported anywhere, and does not affect the output.
process.stderr.on('error', () => {});
// A write can still fail after `run` has returned its status.
process.on('exit', () => {
  if (hasLostOutput) process.exitCode = 2;
});

process.exitCode = await run(process.argv.slice(2));
