import type * as api from './api.js';
import { runCheck, toCheckJson } from './check.ts';
import { ManyErrors } from './errors.ts';
import { runHistory, toSeries } from './history.ts';
import { runHtml } from './html.ts';
import { type CommandName, type Options, toCall } from './options.ts';

// What the package exports. The command runs the same functions, and prints what they give.

function begin(name: CommandName, inputs: readonly api.Input[], options: Options = {}) {
  const warnings: string[] = [];
  return { warnings, call: toCall(name, inputs, options, (warning) => void warnings.push(warning)) };
}

/** A program that looks only at the results would not see that some are missing. */
function requireAllOpened(errors: readonly string[]): void {
  if (errors.length > 0) throw new ManyErrors(errors);
}

export const check: typeof api.check = async (inputs, options) => {
  const { call, warnings } = begin('check', inputs, options);
  const { documents, errors, exitStatus } = await runCheck({ ...call, format: 'json' });
  requireAllOpened(errors);
  return { ...(await toCheckJson(documents, call.title)), exitStatus, warnings };
};

export const history: typeof api.history = async (inputs, options) => {
  const { call, warnings } = begin('history', inputs, options);
  const { histories, errors, exitStatus } = await runHistory(call);
  requireAllOpened(errors);
  const { title } = call;
  return { format: 1, ...(title && { title }), series: histories.map(toSeries), exitStatus, warnings };
};

export const html: typeof api.html = async (inputs, options) => {
  const { call, warnings } = begin('html', inputs, options);
  return { html: await runHtml(call), warnings };
};
