import { writeFileSync } from 'node:fs';
import { compareRun } from './documents.mjs';
import { freshPage, median, printTable, timed, timedOpen } from './measure.mjs';

// Numbers among the arguments choose the sizes: npm run bench -- peer 300 3000
const CHOSEN = process.argv.map(Number).filter(Boolean);
const SIZES = CHOSEN.length > 0 ? CHOSEN : [300, 3000, 30_000, 300_000];
const ROUNDS = 7;
const KEEP = '[data-section=keep]';
const PEER_ROW = '.jse-table-row:not(.jse-table-row-header)';

/** A person sees a header before clicking it. The driver would scroll and click at once, and time the scroll's paint too. */
async function timedSort(page, header, selector) {
  await header.hover();
  await page.waitForTimeout(300);
  return timed(page, 'click', selector, () => header.click());
}

async function measureApp(page, path, { payload: { keep } }) {
  const open = await timedOpen(page, path);
  const table = page.locator(`${KEEP} [role=table]`);
  const header = table.getByRole('button', { name: 'Package', exact: true });
  const sort = await timedSort(page, header, `${KEEP} .table-body-row`);
  const lastRow = `${KEEP} [aria-rowindex="${keep.length + 1}"]`;
  const scroll = await timed(page, 'scroll', lastRow, () =>
    table.evaluate((element) => (element.scrollTop = element.scrollHeight)),
  );
  await page.locator(lastRow).evaluate((row) => {
    if (row.getBoundingClientRect().bottom > row.closest('[role=table]').getBoundingClientRect().bottom + 2)
      throw new Error('Scrolling did not reach the last row.');
  });
  await timed(page, 'keydown', `${KEEP} [aria-rowindex="2"]`, () => table.press('Home'));
  await timed(page, 'keydown', lastRow, () => table.press('End'));
  const search = await timed(page, 'input', `${KEEP} .table-foot`, () =>
    page.locator(`${KEEP} input[type=search]`).fill('libqt'),
  );
  return {
    open: open.time,
    sort: sort.time,
    search: search.time,
    longest: Math.max(open.longest, sort.longest, scroll.longest, search.longest),
  };
}

async function measurePeer(page, path) {
  const open = await timedOpen(page, path, PEER_ROW);
  const sort = await timedSort(page, page.locator('.jse-column-header', { hasText: 'package' }), PEER_ROW);
  return { peerOpen: open.time, peerSort: sort.time, peerLongest: Math.max(open.longest, sort.longest) };
}

const measureFloor = async (page, path) => ({ floor: (await timedOpen(page, path, '[data-parsed]')).time });

export async function againstPeer({ browser, appUrl, peerUrl, folder }) {
  const columns = [];
  for (const size of SIZES) {
    const [run, path] = [compareRun(size), `${folder}/compare.json`];
    const text = JSON.stringify(run, null, 2);
    writeFileSync(path, text);
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      const figures = {};
      for (const [url, measure] of [
        [appUrl, measureApp],
        [peerUrl, measurePeer],
        [`${peerUrl}?floor`, measureFloor],
      ]) {
        const page = await freshPage(browser, url);
        Object.assign(figures, await measure(page, path, run));
        await page.close();
      }
      rounds.push(figures);
    }
    columns.push({ title: `${size.toLocaleString('en')} (${(text.length / 1e6).toFixed(1)} MB)`, rounds });
  }
  const valuesOf = ({ rounds }, key) => rounds.map((round) => Math.round(round[key]));
  const figure = (label, key) => [
    label,
    ...columns.map((column) => {
      const values = valuesOf(column, key);
      const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)].map((value) =>
        value.toLocaleString('en'),
      );
      return `${middle} (${least}–${most})`;
    }),
  ];
  const worst = (label, key) => [
    label,
    ...columns.map((column) => Math.max(...valuesOf(column, key)) || 'under 50'),
  ];
  const ratio = (label, ours, theirs) => [
    label,
    ...columns.map((column) =>
      (median(valuesOf(column, ours)) / median(valuesOf(column, theirs))).toFixed(2),
    ),
  ];
  printTable(
    `Milliseconds, median of ${ROUNDS} (least–most); longest tasks are the worst`,
    ['Rows', ...columns.map(({ title }) => title)],
    [
      figure('Floor: read and `JSON.parse`', 'floor'),
      figure('Open: Tallyglass', 'open'),
      figure('Open: peer', 'peerOpen'),
      ratio('Open: ratio', 'open', 'peerOpen'),
      figure('Sort: Tallyglass', 'sort'),
      figure('Sort: peer', 'peerSort'),
      ratio('Sort: ratio', 'sort', 'peerSort'),
      figure('Search: Tallyglass', 'search'),

      worst('Longest task: Tallyglass', 'longest'),
      worst('Longest task: peer', 'peerLongest'),
    ],
  );
}
