// What the package exports. The command runs the same functions, and prints their results.
import type * as api from './api.js';
import { runCheck } from './check.ts';
import { ManyErrors } from './errors.ts';
import { runHistory } from './history.ts';
import { runHtml } from './html.ts';
import { type CommandName, type Options, parseCall } from './options.ts';

function startCall(name: CommandName, inputs: readonly api.Input[], options: Options = {}) {
  const warnings: string[] = [];
  const call = parseCall(name, inputs, options, (warning) => void warnings.push(warning));
  return { warnings, call: { ...call, format: 'json' as const } };
}

export const check: typeof api.check = async (inputs, options) => {
  const { call, warnings } = startCall('check', inputs, options);
  const { result, errors, exitStatus, lastLine } = await runCheck(call);
  // A program that looks only at the result would not see that a path could not be opened.
  if (errors.length > 0) throw new ManyErrors(errors);
  if (lastLine) warnings.push(lastLine);
  return { ...result, documents: result.documents as api.CheckedDocument[], exitStatus, warnings };
};

export const history: typeof api.history = async (inputs, options) => {
  const { call, warnings } = startCall('history', inputs, options);
  const { result, errors, exitStatus, lastLine } = await runHistory(call);
  if (errors.length > 0) throw new ManyErrors(errors);
  if (lastLine) warnings.push(lastLine);
  const series = result.series.map((lazy) => ({
    ...lazy,
    subjects: Array.from(lazy.subjects, (one) => ({ ...one })),
  }));
  return { ...result, series, exitStatus, warnings };
};

export const html: typeof api.html = async (inputs, options) => {
  const { call, warnings } = startCall('html', inputs, options);
  return { html: await runHtml(call), warnings };
};
