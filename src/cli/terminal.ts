import { styleText } from 'node:util';
import type { Tone } from '../model/section.ts';
import { visibleLine } from '../lib/visible.ts';

const COLOURS = { good: 'green', bad: 'red', warn: 'yellow', info: 'cyan', neutral: 'dim' } as const;

export function paint(tone: Tone, text: string): string {
  return process.stdout.isTTY && !process.env['NO_COLOR']
    ? styleText(COLOURS[tone], text, { validateStream: false })
    : text;
}

export function warn(message: string): void {
  process.stderr.write(`tallyglass: ${visibleLine(message)}\n`);
}
