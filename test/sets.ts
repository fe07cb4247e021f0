// Sets of reports whose right answers are known, for tests and the benchmark.
import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { zipSync } from 'fflate';

const envelope = (kind, title, payload) => ({
  schema: 2,
  kind,
  title,
  complete: true,
  not_evaluated: 0,
  payload,
});

/** A validate run from its packages' marks: `F` failed, `P` passed, `S` skipped, and a space for absent. */
export function validateRun(marks, version = '1.0') {
  const gateOf = (name, mark) =>
    ({
      F: {
        outcome: 'FAILED',
        findings: [{ gate: 'patches', severity: 'error', detail: `${name}.patch does not apply` }],
      },
      P: { outcome: 'PASS' },
      S: { outcome: 'SKIPPED', reason: 'no patches' },
    })[mark];
  const results = Object.entries(marks)
    .filter(([, mark]) => mark !== ' ')
    .map(([name, mark]) => ({
      package: `app/${name}`,
      version,
      depth: 'patches',
      depth_requested: 'patches',
      gates: [{ gate: 'patches', ...gateOf(name, mark) }],
      sources: [],
    }));
  return envelope('overlay.validate', 'Overlay validation', { overlay: '/repo', results });
}

export const STORIES = {
  steady: 'PPPPPPPPPPPP',
  broke: 'PPPPPPPPPPPF',
  oldest: 'PPFFFFFFFFFF',
  gap: 'PPPPPFF FSFF',
  mended: 'PPPPPPPPPFFP',
  flaky: 'PPPFPPFPPFPP',
  gone: 'PPPPPPPPPFF ',
};

/** Files by path, one run for each night of the stories. Their numbers sort rightly only in natural order. */
export function nights(stories = STORIES) {
  const runs = Array.from(Object.values(stories)[0], (_, night) => [
    `nights/night-${night + 1}/validate.json`,
    validateRun(
      Object.fromEntries(Object.entries(stories).map(([name, marks]) => [name, marks[night]])),
      `1.${night}`,
    ),
  ]);
  return Object.fromEntries(runs);
}

export function fits() {
  const result = (rider, version, bike, score) => ({
    spec_version: '0.1.0',
    engine: { name: 'fit', version },
    rider_ref: rider,
    bike_ref: bike,
    score,
    confidence: 0.9,
    breakdown: [{ dimension: 'reach', score }],
  });
  const results = [
    ['r1', '1.0.0', 'road', 60],
    ['r1', '1.0.0', 'trail', 80],
    ['r1', '2.0.0', 'road', 95],
    ['r1', '2.0.0', 'trail', 90],
    ['r2', '1.0.0', 'road', 70],
    ['r2', '1.0.0', 'trail', 50],
  ];
  return Object.fromEntries(results.map((fit, index) => [`fits/${index}.json`, result(...fit)]));
}

/** The agent `wordy` adds a key that reviews do not have. */
export function reviews() {
  const review = (tool, rating, handle) => ({
    tool,
    rating,
    outcome: rating > 2 ? 'success' : 'failure',
    agent: { handle },
    ...(handle === 'wordy' && { summary: 'Ran it.' }),
  });
  const all = [
    review('maps', 5, 'terse'),
    review('mail', 1, 'wordy'),
    review('maps', 4, 'wordy'),
    review('mail', 4, 'terse'),
    review('maps', 4, 'terse'),
  ];
  return { 'reviews.jsonl': all.map((line) => JSON.stringify(line)).join('\n') };
}

export const zipOf = (files, options) =>
  Buffer.from(
    zipSync(
      Object.fromEntries(Object.entries(files).map(([path, content]) => [path, bytesOf(content)])),
      options,
    ),
  );

/** Writes files into a new temporary folder, and gives its path. */
export function writeFolder(files) {
  const folder = mkdtempSync(`${tmpdir()}/tallyglass-`);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
    writeFileSync(`${folder}/${path}`, bytesOf(content));
  }
  return folder;
}

/** Three repositories with files of the same names: one whose eval failed, one that passed, and one without its receipt. */
export function repositories() {
  const files = {};
  for (const [name, status] of [
    ['billing', 'fail'],
    ['search', 'pass'],
    ['shop', undefined],
  ]) {
    const receipt = JSON.parse(readFileSync(new URL('../public/examples/receipt.json', import.meta.url)));
    receipt.base_sha = createHash('sha1').update(name).digest('hex');
    for (const result of receipt.results.filter((entry) => status !== 'fail' && entry.status !== 'pass'))
      Object.assign(result, { status: 'pass', exit_code: 0, report: null });
    const report = JSON.parse(readFileSync(new URL('../public/examples/verification.json', import.meta.url)));
    report.receipt.sha256 = createHash('sha256').update(bytesOf(receipt)).digest('hex');
    files[`repositories/${name}/verification.json`] = report;
    if (status) files[`repositories/${name}/receipt.json`] = receipt;
  }
  return files;
}

export const bytesOf = (content) =>
  Buffer.from(
    typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content, null, 2),
  );
