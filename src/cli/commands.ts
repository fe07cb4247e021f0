import { escapeLine } from '../lib/visible.ts';
import { runCheck } from '../library/check.ts';
import { runHistory } from '../library/history.ts';
import { runHtml } from '../library/html.ts';
import type { Call, CommandName } from '../library/options.ts';
import { accept } from './accept.ts';
import { link } from './link.ts';
import * as github from './output/github.ts';
import * as json from './output/json.ts';
import * as markdown from './output/markdown.ts';
import * as text from './output/text.ts';
import { schema } from './schema.ts';
import { serve } from './serve.ts';
import { paint, print, printInChunks, reportErrors, warn } from './terminal.ts';

/** Each output is a function of the public result, and never sees a document. */
export const OUTPUTS = { text, json, markdown, github };

/** The annotations are commands for a runner, and have escaped a document's text themselves. */
const printResult = (parts: Iterable<string>, { format }: Call): Promise<void> =>
  format === 'github' ? printInChunks(parts, (escaped) => escaped) : printInChunks(parts);

/** Prints what follows a result, and returns the exit status. A red gate's line stays out of the JSON and the Markdown. */
function finish(
  { errors, exitStatus, lastLine }: { errors: readonly string[]; exitStatus: number; lastLine?: string },
  { format = 'text' }: Call,
): number {
  const status = reportErrors(errors, exitStatus);
  if (lastLine && format !== 'text') warn(lastLine);
  else if (lastLine) print(`\n${paint(status === 1 ? 'bad' : 'warn', escapeLine(lastLine))}\n`);
  return status;
}

/** `run` resolves to the exit status. */
export const COMMANDS: Record<CommandName, { help: string; run: (call: Call) => Promise<number> }> = {
  serve: {
    help: 'Without a command, serve the app on this machine only, and open the files in it. A reload reads them again.',
    run: serve,
  },
  check: {
    help: 'Say what failed, what each document reports and whether it holds together. Documents that are named together can be evidence for each other.',
    async run(call) {
      const { result, ...ending } = await runCheck(call);
      await printResult([OUTPUTS[call.format ?? 'text'].formatCheck(result)], call);
      return finish(ending, call);
    },
  },
  history: {
    help: 'Say what newly fails, what is fixed and what has failed since when. The arguments keep their order, the newest last.',
    async run(call) {
      const { result, ...ending } = await runHistory(call);
      await printResult(OUTPUTS[call.format ?? 'text'].formatHistory(result, call), call);
      return finish(ending, call);
    },
  },
  html: {
    help: 'Write one HTML file that holds the documents and the viewer, without their private fields.',
    async run(call) {
      const html = await runHtml(call);
      if (call.output === undefined) process.stdout.write(html);
      return 0;
    },
  },
  link: { help: 'Print a permalink for each document, without its private fields.', run: link },
  accept: {
    help: 'Print a file of known failures: the entries of any such file among the PATHs, and all else that fails in the newest runs. Given as a PATH, that file lets the gates pass them.',
    run: accept,
  },
  schema: {
    help: 'Print a draft of a schema for these documents, to edit and give as --schema.',
    run: schema,
  },
};
