import { execFileSync } from 'node:child_process';
import { statSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { checkRun, compareRun } from './documents.mjs';
import { median, printTable } from './measure.mjs';

const ROUNDS = 5;
const lines = (count, make) =>
  Array.from({ length: count }, (_, index) => JSON.stringify(make(index))).join('\n');
const CASES = {
  'One run of 79 packages': () => JSON.stringify(checkRun(79, 1), null, 2),
  'One run of 30,000 packages': () => JSON.stringify(compareRun(30_000), null, 2),
  '30 runs of 300 packages': () => lines(30, (night) => checkRun(300, night)),
  '10,000 reviews': () =>
    lines(10_000, (index) => ({ tool: `tool-${index % 40}`, rating: 1 + (index % 5), outcome: 'success' })),
};

async function timeToOpen(browser, path) {
  const page = await browser.newPage();
  await page.goto(`file://${path}`);
  const time = await page.waitForFunction(
    () => document.querySelector('main header') && performance.now(),
    null,
    { timeout: 120_000 },
  );
  return time.jsonValue().finally(() => page.close());
}

export async function htmlFile({ browser, folder }) {
  const [input, output] = [`${folder}/input.json`, `${folder}/report.html`];
  const rows = [];
  for (const [title, make] of Object.entries(CASES)) {
    const text = make();
    writeFileSync(input, text);
    const [writes, opens] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      const start = performance.now();
      execFileSync(process.execPath, ['dist-cli/tallyglass.js', 'html', input, '--output', output], {
        stdio: 'ignore',
      });
      writes.push(performance.now() - start);
      opens.push(await timeToOpen(browser, output));
    }
    rows.push([
      title,
      statSync(output).size / 1000,
      900 + (1.5 * gzipSync(text).length) / 1000,
      median(writes),
      median(opens),
    ]);
  }
  printTable(
    `The HTML file: times are the median of ${ROUNDS}`,
    ['Documents', 'Size, kB', 'Limit, kB', 'Write, ms', 'Open from disk, ms'],
    rows,
  );
}
