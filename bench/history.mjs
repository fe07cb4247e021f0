import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { checkRun } from './documents.mjs';
import { freshPage, median, printTable, timed, timedOpen } from './measure.mjs';

const [RUNS, PACKAGES, ROUNDS] = [365, 300, 5];

export const openFolder = (page, path) =>
  timed(page, 'change', '[data-outcome]', async () => {
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      page.getByRole('button', { name: 'Choose a folder' }).click(),
    ]);
    await chooser.setFiles(path);
  });

/** The files are read and parsed one after another, in a page that does nothing else. */
export async function parseFolder(browser, path) {
  const page = await browser.newPage();
  await page.setContent('<input type="file" webkitdirectory>');
  await page.locator('input').setInputFiles(path);
  const time = await page.locator('input').evaluate(async ({ files }) => {
    const start = performance.now();
    for (const file of files) JSON.parse(await file.text());
    return performance.now() - start;
  });
  await page.close();
  return time;
}

/** Scrolls the grid to its far corner and back, and gives the longest task on the way. */
function scrollGrid(page) {
  return page.getByRole('grid').evaluate(async (grid) => {
    let longest = 0;
    new PerformanceObserver(
      (list) => (longest = Math.max(longest, ...list.getEntries().map(({ duration }) => duration))),
    ).observe({ type: 'longtask' });
    grid.scrollIntoView();
    const [width, height] = [grid.scrollWidth - grid.clientWidth, grid.scrollHeight - grid.clientHeight];
    for (let step = 1; step <= 60; step++) {
      grid.scrollTo(width * (1 - step / 60), (height * step) / 60);
      await new Promise((next) => setTimeout(next, 30));
    }
    await new Promise((settled) => setTimeout(settled, 500));
    if (!grid.querySelector(`[aria-rowindex="${grid.ariaRowCount}"] > [aria-colindex="2"]`))
      throw new Error('The far corner was not reached.');
    return longest;
  });
}

export async function history({ browser, appUrl, folder }) {
  const path = `${folder}/nights`;
  rmSync(path, { recursive: true, force: true });
  mkdirSync(path, { recursive: true });
  let size = 0;
  for (let night = 1; night <= RUNS; night++) {
    const text = JSON.stringify(checkRun(PACKAGES, night), null, 2);
    writeFileSync(`${path}/night-${night}.json`, text);
    size += text.length;
  }
  const [floors, ones, alls, tasks, scrolls] = [[], [], [], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    floors.push(await parseFolder(browser, path));
    const single = await freshPage(browser, appUrl);
    ones.push((await timedOpen(single, `${path}/night-1.json`)).time);
    await single.close();
    const page = await freshPage(browser, appUrl);
    const { time, longest } = await openFolder(page, path);
    alls.push(time);
    tasks.push(longest);
    scrolls.push(await scrollGrid(page));
    await page.close();
  }
  printTable(
    `${RUNS} runs of ${PACKAGES} packages (${(size / 1e6).toFixed(0)} MB): milliseconds, median of ${ROUNDS}; longest tasks are the worst`,
    ['What', 'Measured'],
    [
      ['Floor: read and `JSON.parse`', median(floors)],
      ['Open one run', median(ones)],
      ['Target: 3 times the floor, and one run', 3 * median(floors) + median(ones)],
      ['Open the folder to its history', median(alls)],
      ['Longest task in opening', Math.max(...tasks) || 'under 50'],
      ['Longest task in scrolling the grid both ways', Math.max(...scrolls) || 'under 50'],
    ],
  );
}
