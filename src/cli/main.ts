import { fstatSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { describeSystemError } from '../library/errors.ts';
import { run } from './run.ts';
import { warn } from './terminal.ts';

// After a set's first reports, V8 would create all later rows in its old generation, which is slow to collect.
setFlagsFromString('--no-allocation-site-pretenuring');

// Node writes to a file with one call, and does not notice if a full disk takes only a part. `writeFileSync` does.
if (fstatSync(1).isFile())
  process.stdout._write = (chunk: Uint8Array, _encoding, done) => {
    try {
      writeFileSync(1, chunk);
    } catch (error) {
      return done(error as Error);
    }
    return done();
  };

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
