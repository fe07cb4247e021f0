import { OUTPUTS } from '../src/cli/commands.ts';
import { run } from '../src/cli/run.ts';
import { buildCheckResult, summarise } from '../src/library/check.ts';
import { Pages } from '../src/views/pages.ts';
import { EXAMPLES } from './command.ts';

/** Runs the command's source in this process, which is many times quicker. It has no standard input, and no built app. */
export async function tallyglassHere(args, { cwd = EXAMPLES } = {}) {
  const output = { stdout: '', stderr: '' };
  const before = process.cwd();
  for (const name of Object.keys(output)) process[name].write = (text) => Boolean((output[name] += text));
  process.chdir(cwd);
  try {
    const status = await run(args);
    return { status, ...output };
  } finally {
    process.chdir(before);
    for (const name of Object.keys(output)) delete process[name].write;
  }
}

/** What `check` prints of these documents, by format. */
export async function formatCheckOutputs(documents) {
  const summarised = summarise(new Pages(documents));
  const formats = Object.entries(OUTPUTS).map(async ([format, { formatCheck }]) => [
    format,
    formatCheck(await buildCheckResult(summarised, { format })),
  ]);
  return Object.fromEntries(await Promise.all(formats));
}
