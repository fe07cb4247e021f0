import { expect, test } from 'vitest';
import { formatCheckOutputs, tallyglassHere } from '../../../test/command-here.ts';
import { nights, writeFolder } from '../../../test/sets.ts';
import { example, exampleText, inspect, toInput } from '../../../test/support.ts';
import { OUTPUTS } from '../commands.ts';

async function evalFailures(format, files) {
  const inputs = Object.entries(files).map(([path, content], id) => toInput(content, { id: `i${id}`, path }));
  const lines = (await formatCheckOutputs(await inspect(inputs)))[format].split('\n');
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

const finding = (ruleId, level) => ({ ruleId, level, message: { text: 'Found.' } });
const scan = (...results) => ({ version: '2.1.0', runs: [{ tool: { driver: { name: 'lint' } }, results }] });
const cwd = writeFolder({
  ...nights(),
  'known.json': {
    tallyglass: 'known-failures@1',
    failures: [{ name: 'app/broke', reason: 'Upstream', url: 'https://example.com/1' }],
  },
  'scan-1.sarif': scan(finding('old', 'note')),
  'scan-2.sarif': scan(finding('fresh', 'warning')),
  'compare-1.json': example('compare'),
  'compare-2.json': example('compare'),
  'receipt.json': exampleText('receipt'),
  'verification.json': example('verification'),
  'faults.json': exampleText('faults'),
});

test.each([
  ['check', ['nights', 'known.json', 'receipt.json', 'verification.json', 'faults.json'], /Known: Upstream/],
  ['history', ['nights', 'known.json'], /app\/broke.*Upstream/],
  ['history', ['scan-1.sarif', 'scan-2.sarif'], /new\W+warning.*gone\W+note/s],
  ['history', ['compare-1.json', 'compare-2.json'], /No status changed/],
])('the JSON of %s %j is enough to make its text and its Markdown', async (command, paths, expected) => {
  const print = async (format) =>
    (await tallyglassHere([command, ...paths, '--title=A', '--format', format], { cwd })).stdout;
  const result = JSON.parse(await print('json'));
  for (const format of ['text', 'markdown']) {
    const { formatCheck, formatHistory } = OUTPUTS[format];
    const made = command === 'check' ? formatCheck(result) : [...formatHistory(result)].join('');
    expect(made).toBe(await print(format));
    expect(made).toMatch(expected);
  }
});
