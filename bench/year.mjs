// Long histories, under a user's schema and of JUnit reports, against a bare parse of the same files.
import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { junitNight } from './everyday-documents.mjs';
import { openFolder, parseFolder } from './history.mjs';
import { freshPage, median, printTable, REPORT_PEAK } from './measure.mjs';

const [RUNS, ROUNDS] = [365, 3];

const SCHEMA = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  title: 'Tests',
  required: ['failed', 'tests'],
  properties: {
    $schema: { type: 'string' },
    failed: { type: 'integer' },
    tests: { type: 'array', items: { $ref: '#/$defs/test' } },
  },
  $defs: {
    test: {
      type: 'object',
      required: ['name', 'result'],
      properties: {
        name: { type: 'string' },
        result: { enum: ['pass', 'fail'] },
        seconds: { type: 'number' },
        error: { type: 'string' },
      },
    },
  },
  'x-tallyglass': {
    subjects: {
      at: '/tests/*',
      name: ['name'],
      status: 'result',
      reason: 'error',
      success: ['pass'],
      failure: ['fail'],
    },
    invariants: [{ id: 'failed', at: '/failed', counts: '/tests/*', where: { result: 'fail' } }],
  },
};

function writeYear(path, rows, nameOf) {
  rmSync(path, { recursive: true, force: true });
  mkdirSync(path, { recursive: true });
  writeFileSync(`${path}/tests.schema.json`, JSON.stringify(SCHEMA));
  let size = 0;
  for (let night = 1; night <= RUNS; night++) {
    const tests = Array.from({ length: rows }, (_, row) => ({
      name: nameOf(night, row),
      result: (row * 7 + night) % 499 === 0 ? 'fail' : 'pass',
      seconds: ((row * 31 + night * 17) % 1000) / 100,
      ...((row * 7 + night) % 499 === 0 && { error: 'Expected 200, but got 502.' }),
    }));
    const failed = tests.filter(({ error }) => error).length;
    const text = JSON.stringify({ $schema: 'tests.schema.json', failed, tests });
    writeFileSync(`${path}/night-${night}.json`, text);
    size += text.length;
  }
  return `${(size / 1e6).toFixed(0)} MB`;
}

const BARE =
  'for (const name of fs.readdirSync(process.argv[1])) JSON.parse(fs.readFileSync(`${process.argv[1]}/${name}`, "utf8"))';

const BARE_XML =
  'for (const name of fs.readdirSync(process.argv[1])) new (require("saxes").SaxesParser)().write(fs.readFileSync(`${process.argv[1]}/${name}`, "utf8")).close()';

const HEADERS = ['What', 'Time, ms', '× bare', 'Peak, MB'];

function runOnce(args) {
  const start = performance.now();
  const { stderr, status } = spawnSync(process.execPath, ['--import', REPORT_PEAK, ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(stderr);
  return { time: performance.now() - start, peak: Number(stderr.trim().split('\n').at(-1)) / 1024 };
}

/** The commands take turns, and the first is the bare parse that the others are divided by. */
function commandRows(path, commands, bare = BARE) {
  const all = { 'Bare parse': ['-e', bare, path] };
  for (const [title, [name, ...flags]] of Object.entries(commands))
    all[title] = ['dist-cli/tallyglass.js', name, path, ...flags];
  const rounds = Array.from({ length: ROUNDS }, () => Object.values(all).map(runOnce));
  const middle = (index, key) => median(rounds.map((round) => round[index][key]));
  return Object.keys(all).map((title, index) => [
    title,
    middle(index, 'time'),
    (middle(index, 'time') / middle(0, 'time')).toFixed(1),
    middle(index, 'peak'),
  ]);
}

async function pageRows(browser, appUrl, path) {
  const [floors, opens] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    floors.push(await parseFolder(browser, path));
    const page = await freshPage(browser, appUrl);
    opens.push((await openFolder(page, path)).time);
    await page.close();
  }
  return [
    ['Bare parse in a page', median(floors), '1.0', ''],
    ['The page opens the folder', median(opens), (median(opens) / median(floors)).toFixed(1), ''],
  ];
}

export async function year({ browser, appUrl, folder }) {
  const path = `${folder}/year`;
  const html = ['html', '--output', `${folder}/year.html`];
  let size = writeYear(path, 5000, (_, row) => `suite-${row % 50}/checks that case ${row} holds`);
  printTable(`${RUNS} runs of 5,000 rows (${size}), median of ${ROUNDS}`, HEADERS, [
    ...commandRows(path, { '`history`': ['history'], '`html`': html }),
    ...(await pageRows(browser, appUrl, path)),
  ]);
  size = writeYear(`${path}-new`, 1000, (night, row) => `job-${night}-${row}`);
  printTable(
    `${RUNS} runs of 1,000 rows that are new in each (${size}), median of ${ROUNDS}`,
    HEADERS,
    commandRows(`${path}-new`, {
      '`history`': ['history'],
      '`history --format json`': ['history', '--format=json'],
    }),
  );
}

export function nights({ folder }) {
  const path = `${folder}/junit-nights`;
  mkdirSync(path, { recursive: true });
  let size = 0;
  for (let night = 1; night <= 90; night++) {
    const text = junitNight(10_000, night);
    writeFileSync(`${path}/night-${night}.xml`, text);
    size += text.length;
  }
  printTable(
    `90 nights of 10,000 JUnit tests (${(size / 1e6).toFixed(0)} MB), against a bare pass of saxes, median of ${ROUNDS}`,
    HEADERS,
    commandRows(path, { '`history`': ['history'] }, BARE_XML),
  );
}
