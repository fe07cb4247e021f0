import { styleText } from 'node:util';
import { INVISIBLE, escapeLine } from '../lib/visible.ts';
import type { Tone } from '../model/section.ts';

const CHUNK_LENGTH = 2 ** 20;
const COLOURS = { good: 'green', bad: 'red', warn: 'yellow', info: 'cyan', neutral: 'dim' } as const;

export function paint(tone: Tone, text: string): string {
  return process.stdout.isTTY && !process.env['NO_COLOR']
    ? styleText(COLOURS[tone], text, { validateStream: false })
    : text;
}

/** CI runners obey a line that starts with `::`, and `##[`, `##vso[` or `##teamcity[` anywhere in a line. */
const RUNNER_COMMAND = /(?<=^\s*:):|(?<=##(?:vso|teamcity)?)\[/gim;

/** A backslash keeps a document's text from being a runner's command, and Markdown does not show it. */
export const escapeRunnerCommands = (text: string): string =>
  /::|##/.test(text) ? text.replace(RUNNER_COMMAND, '\\$&') : text;

/** @param escape replace this only for annotations, which are commands and escape a document's text themselves */
export function print(
  text: string,
  onWritten?: (error: unknown) => void,
  escape = escapeRunnerCommands,
): void {
  process.stdout.write(escape(text), onWritten);
}

/** Prints a long output as it is made, and waits for a slow reader so that it does not pile up in memory. */
export async function printInChunks(parts: Iterable<string>, escape = escapeRunnerCommands): Promise<void> {
  let text = '';
  for (const part of parts) {
    if ((text += part).length < CHUNK_LENGTH) continue;
    await new Promise((written) => print(text, written, escape));
    text = '';
  }
  if (text) print(text, undefined, escape);
}

export function warn(message: string): void {
  process.stderr.write(`tallyglass: ${escapeRunnerCommands(escapeLine(message))}\n`);
}

/** JSON.stringify leaves C1 controls, direction marks and runners' commands raw, so this escapes them. */
export function escapeForTerminal(json: string): string {
  const escape = (character: string): string =>
    character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return json.replace(INVISIBLE, escape).replace(RUNNER_COMMAND, escape);
}

/** Prints why paths could not be opened, and returns the exit status: 2 if there is such a path, else `status`. */
export function reportErrors(errors: readonly string[], status: number): number {
  for (const error of errors) warn(error);
  return errors.length > 0 ? 2 : status;
}
