import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { compareRun } from './documents.mjs';
import { freshPage, median, printTable, REPORT_PEAK, timed, timedOpen } from './measure.mjs';

const FIRST_LOAD_TARGET_KB = 320;

const peakMegabytes = (...args) =>
  median(
    [1, 2, 3].map(
      () =>
        Number(spawnSync(process.execPath, ['--import', REPORT_PEAK, ...args], { encoding: 'utf8' }).stderr) /
        1024,
    ),
  );

function memory(folder) {
  const path = `${folder}/compare.json`;
  writeFileSync(path, JSON.stringify(compareRun(300_000), null, 2));
  const bare = peakMegabytes('-e', 'JSON.parse(fs.readFileSync(process.argv[1], "utf8"))', path);
  const ours = peakMegabytes('dist-cli/tallyglass.js', 'check', path);
  return [
    'Peak memory of `check`, 300,000 rows',
    `${Math.round(ours)} MB, ${(ours / bare).toFixed(2)} times a bare parse (${Math.round(bare)} MB)`,
  ];
}

async function firstLoad(browser, appUrl) {
  const context = await browser.newContext({ serviceWorkers: 'block' });
  const loaded = new Set();
  context.on('request', (request) => /\.(js|css)$/.test(request.url()) && loaded.add(request.url()));
  const page = await context.newPage();
  await page.goto(appUrl, { waitUntil: 'networkidle' });
  const first = [...loaded];
  // The report must show without anything further. What is asked for meanwhile arrives only after it.
  const isShown = page.locator('[data-verdict]').waitFor();
  await context.route(/\.(js|css)$/, (route) => isShown.then(() => route.continue()));
  await timedOpen(page, 'public/examples/compare.json');
  await context.close();
  let bytes = 0;
  for (const url of first) bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
  return [
    'Script and style before the first report',
    `${(bytes / 1000).toFixed(1)} kB gzip, in ${first.length} files (target: ${FIRST_LOAD_TARGET_KB} kB)`,
  ];
}

async function largeInputs(browser, appUrl, folder) {
  const text = JSON.stringify(compareRun(42_000));
  const size = `${(text.length / 1e6).toFixed(1)} MB`;
  const review = (index) =>
    JSON.stringify({
      tool: `tool-${index}`,
      rating: 1 + (index % 5),
      outcome: 'success',
      text: 'It did what was asked.',
    });
  writeFileSync(`${folder}/minified.json`, text);
  writeFileSync(
    `${folder}/reviews.jsonl`,
    Array.from({ length: 10_000 }, (_, index) => review(index)).join('\n'),
  );

  const paste = async (page) => {
    await page.context().grantPermissions(['clipboard-write']);
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await page.locator('textarea').focus();
    return timed(page, 'paste', '[data-verdict]', () => page.keyboard.press('ControlOrMeta+V'));
  };
  const rows = [];
  for (const [title, measure] of [
    [`Paste ${size}`, paste],
    [`Open ${size}, minified`, (page) => timedOpen(page, `${folder}/minified.json`)],
    ['Open 10,000 reviews', (page) => timedOpen(page, `${folder}/reviews.jsonl`)],
  ]) {
    const page = await freshPage(browser, appUrl);
    const { time, longest } = await measure(page);
    rows.push([title, `${Math.round(time)} ms; longest task ${longest || 'under 50'} ms`]);
    await page.close();
  }
  return rows;
}

export async function weight({ browser, appUrl, folder }) {
  printTable(
    'Weight and large inputs',
    ['What', 'Measured'],
    [await firstLoad(browser, appUrl), memory(folder), ...(await largeInputs(browser, appUrl, folder))],
  );
}
