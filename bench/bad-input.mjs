import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { compareRun, envelope } from './documents.mjs';
import { median, printTable } from './measure.mjs';

const ROUNDS = 3;
const REPORT_PEAK =
  'data:text/javascript,process.on("exit", () => console.error("\\n" + process.resourceUsage().maxRSS))';

/** A compare row is 11 values, so each shape has about as many as the valid run of that many rows. */
const VALUES_PER_ROW = 11;
const withKeep = (run, keep) => JSON.stringify({ ...run, payload: { ...run.payload, keep } });
const changingRows = (change) => (run) => withKeep(run, run.payload.keep.map(change));
const renamed = (rename) =>
  changingRows((row) => Object.fromEntries(Object.entries(row).map(([key, value]) => [rename(key), value])));

export const BAD_SHAPES = {
  'Empty objects for rows': (run, rows) =>
    withKeep(
      compareRun(10),
      Array.from({ length: rows * VALUES_PER_ROW }, () => ({})),
    ),
  'Keys in PascalCase': renamed((key) => key.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase())),
  'Other keys altogether': renamed((key) => `x-${[...key].toReversed().join('')}`),
  'A wrong type in each row': changingRows((row) => ({ ...row, status: 1 })),
  'A repeated key in each row': (run) => JSON.stringify(run).replaceAll('"cause":', '"error":'),
  'A trailing comma in each row': (run) =>
    JSON.stringify(run, null, 2).replaceAll('"error": ""\n', '"error": "",\n'),
  'Cut short': (run) => JSON.stringify(run, null, 2).slice(0, -10),
  'Inside `{report: …};`': (run) => `{report: ${JSON.stringify(run)}};`,
  'One failing subvolume, repeated': (run, rows) =>
    JSON.stringify(
      envelope('snapshot.run', {
        subvolume: Array(rows).fill('/home'),
        steps: Array.from({ length: 2 * rows }, () => ({
          subvolume: '/home',
          step: 'create',
          success: false,
          error: 'full',
        })),
        ok: 0,
        failed: 2 * rows,
      }),
    ),
};

/** Milliseconds and peak megabytes of `check`. */
export function costOfCheck(path) {
  const runs = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    const { stderr } = spawnSync(
      process.execPath,
      ['--import', REPORT_PEAK, 'dist-cli/tallyglass.js', 'check', path],
      { encoding: 'utf8', timeout: 120_000 },
    );
    return [performance.now() - start, Number(stderr.trim().split('\n').at(-1)) / 1024];
  });
  return { time: median(runs.map(([time]) => time)), memory: median(runs.map(([, memory]) => memory)) };
}

export function badInput({ folder }) {
  const path = `${folder}/bad.json`;
  const runs = [10_000, 100_000].map((rows) => [compareRun(rows), rows]);
  const measureShape = (make) =>
    runs.map(([run, rows]) => (writeFileSync(path, make(run, rows)), costOfCheck(path)));
  const valid = measureShape((run) => JSON.stringify(run));
  const row = (title, [small, large]) => [
    title,
    large.time,
    (large.time / valid[1].time).toFixed(1),
    large.memory,
    (large.memory / valid[1].memory).toFixed(1),
    (large.time / small.time).toFixed(1),
  ];
  printTable(
    `\`check\` on 1.1 million values: median of ${ROUNDS}`,
    ['Input', 'Time, ms', '× valid', 'Peak, MB', '× valid', '× a tenth of it'],
    [
      row('Valid', valid),
      ...Object.entries(BAD_SHAPES).map(([title, make]) => row(title, measureShape(make))),
    ],
  );
}
