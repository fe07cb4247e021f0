import { expect, test } from 'vitest';
import { printedOf } from '../../../test/command-here.ts';
import { example, exampleText, inspect, toInput } from '../../../test/support.ts';

async function evalFailures(format, files) {
  const inputs = Object.entries(files).map(([path, content], id) => toInput(content, { id: `i${id}`, path }));
  const lines = (await printedOf(await inspect(inputs)))[format].split('\n');
  return lines.filter((line) => /atlas-large|not listed|more failure/.test(line));
}

test.each(['text', 'markdown'])(
  'as %s, a failed eval is listed once, under its report if that is there',
  async (format) => {
    const receipt = { 'receipt.json': exampleText('receipt') };
    expect(await evalFailures(format, { ...receipt, 'report.json': example('verification') })).toEqual([
      expect.stringContaining('report.json'),
    ]);
    expect(await evalFailures(format, receipt)).toEqual([expect.stringContaining('receipt.json')]);
  },
);
