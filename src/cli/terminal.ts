import { styleText } from 'node:util';
import { visibleLine } from '../lib/visible.ts';
import { reasonOf } from '../lib/words.ts';
import type { Tone } from '../model/section.ts';

const COLOURS = { good: 'green', bad: 'red', warn: 'yellow', info: 'cyan', neutral: 'dim' } as const;

export function paint(tone: Tone, text: string): string {
  return process.stdout.isTTY && !process.env['NO_COLOR']
    ? styleText(COLOURS[tone], text, { validateStream: false })
    : text;
}

export function warn(message: string): void {
  process.stderr.write(`tallyglass: ${visibleLine(message)}\n`);
}

/** Why a call to the system failed, without its code and the name of the call. */
export function systemReason(error: unknown): string {
  return reasonOf(error).replace(/^E[A-Z]+: (.*?),.*/s, '$1.');
}
