import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { compareRun } from './documents.mjs';
import { junitReport, sarifReport, vitestReport } from './everyday-documents.mjs';
import { freshPage, median, printTable, REPORT_PEAK, timedOpen } from './measure.mjs';

const ROUNDS = 5;
const ALLURE = 'allure@3.18.0';

function timedCommand(args, cwd) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ['--import', REPORT_PEAK, ...args], {
    cwd,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(stderr);
  return { time: performance.now() - start, peak: Number(stderr.trim().split('\n').at(-1)) / 1024 };
}

/** The peer is large, so it is installed here and is no dependency of the project. */
function againstAllure(folder) {
  const cwd = `${folder}/allure`;
  mkdirSync(`${cwd}/results`, { recursive: true });
  writeFileSync(`${cwd}/results/junit.xml`, junitReport(5000));
  if (!existsSync(`${cwd}/node_modules/allure`))
    execFileSync('npm', ['install', '--prefix', cwd, '--ignore-scripts', '--no-audit', ALLURE], {
      stdio: 'ignore',
    });
  const commands = [
    [
      '`tallyglass html`',
      'ours.html',
      [`${process.cwd()}/dist-cli/tallyglass.js`, 'html', 'results', '--output', 'ours.html'],
    ],
    [
      '`allure awesome --single-file`',
      'theirs/index.html',
      ['node_modules/allure/cli.js', 'awesome', 'results', '--single-file', '--output', 'theirs'],
    ],
  ];
  const rounds = Array.from({ length: ROUNDS }, () => {
    rmSync(`${cwd}/theirs`, { recursive: true, force: true });
    return commands.map(([, , args]) => timedCommand(args, cwd));
  });
  const medianOf = (index, key) => median(rounds.map((round) => round[index][key]));
  printTable(
    `One HTML file of 5,000 JUnit tests: the median of ${ROUNDS}`,
    ['Command', 'Time, ms', 'Of Allure’s', 'Peak memory, MB', 'File, kB'],
    commands.map(([title, file], index) => [
      title,
      medianOf(index, 'time'),
      (medianOf(index, 'time') / medianOf(1, 'time')).toFixed(2),
      medianOf(index, 'peak'),
      statSync(`${cwd}/${file}`).size / 1000,
    ]),
  );
}

const LARGE = {
  '100,000 tests, JUnit': () => junitReport(100_000),
  '100,000 tests, Vitest': () => vitestReport(100_000),
  '50,000 SARIF results': () => sarifReport(50_000),
  '50,000 SARIF results, each with a private snippet': () => sarifReport(50_000, true),
};

async function largeReports({ browser, appUrl, folder }) {
  const bytesPerRow = JSON.stringify(compareRun(40_000)).length / 40_000;
  const paths = [`${folder}/everyday.txt`, `${folder}/same-size.json`];
  const rows = [];
  for (const [title, make] of Object.entries(LARGE)) {
    const text = make();
    writeFileSync(paths[0], text);
    writeFileSync(paths[1], JSON.stringify(compareRun(Math.round(text.length / bytesPerRow))));
    const times = [[], []];
    for (let round = 0; round < ROUNDS; round++)
      for (const [index, path] of paths.entries()) {
        const page = await freshPage(browser, appUrl);
        times[index].push((await timedOpen(page, path)).time);
        await page.close();
      }
    const [ours, compare] = times.map(median);
    rows.push([title, (text.length / 1e6).toFixed(1), ours, compare, (ours / compare).toFixed(2)]);
  }
  printTable(
    `Opening, beside a compare run of the same size: the median of ${ROUNDS}`,
    ['Report', 'MB', 'Open, ms', 'Compare run, ms', 'Ratio'],
    rows,
  );
}

export async function everyday(setting) {
  againstAllure(setting.folder);
  await largeReports(setting);
}
