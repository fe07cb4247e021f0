import { writeFileSync } from 'node:fs';
import { compareRun, envelope } from './documents.mjs';
import { freshPage, printTable, timedOpen } from './measure.mjs';

const SIZES = [10_000, 100_000];
const ROUNDS = 2;

const list = (size, make) => Array.from({ length: size }, (_, index) => make(index));
const name = (index) => `cat/p${index}`;

/**
 * Every list that can be long. Each gives a document of that many rows, the rows, and the changes that
 * make a row invalid and warned about.
 */
const LISTS = {
  'compare: rows and groups'(size) {
    const run = compareRun(size);
    return [
      run,
      ['redundant', 'needs_rebase', 'keep', 'unknown'].flatMap((key) => run.payload[key]),
      { status: 1 },
      { diff: 'odd', reason: 'a\nb' },
    ];
  },
  'check: scanned, plan, results'(size) {
    const versions = { current_version: '1', candidate_version: '2' };
    const scanned = list(size, (index) => ({
      package: name(index),
      type: 'bin',
      ...versions,
      has_update: true,
      not_comparable: false,
      orphaned: false,
      from_cache: false,
      error: '',
    }));
    const plan = list(size, (index) => ({
      package: name(index),
      ...versions,
      class: 'major',
      depth: 'options',
      reason: 'r',
      skipped: false,
    }));
    const results = list(size, (index) => ({
      package: name(index),
      candidate_version: '2',
      outcome: 'proved',
      depth: 'options',
      reason: 'r',
      same_reason_as_plan: true,
    }));
    const tally = { proved: size, errored: 0, inconclusive: 0, skipped: 0 };
    return [
      envelope('autoupdate.check', { scanned, plan, results, tally, distfiles_to_fetch: size }),
      [...scanned, ...plan, ...results],
      { package: 1 },
      { package: 'a/b' },
    ];
  },
  'manifest: targets'(size) {
    const targets = list(size, (index) => ({ package: name(index), success: true, error: '', output: '' }));
    return [
      envelope('overlay.manifest', { targets, ok: size, failed: 0, dry_run: false }),
      targets,
      { success: 1 },
      { error: 'e' },
    ];
  },
  'snapshot: subvolumes, steps'(size) {
    const steps = list(size, (index) => ({
      subvolume: name(index),
      step: 'ship',
      target: 't',
      success: false,
      error: 'e',
    }));
    return [
      envelope('snapshot.run', { subvolume: list(size, name), steps, ok: 0, failed: size }),
      steps,
      { success: 1 },
      { target: 'a@b' },
    ];
  },
  'validate: ebuilds, gates, findings'(size) {
    const gates = list(size, () => ({
      gate: 'options',
      outcome: 'FAILED',
      findings: [{ gate: 'options', severity: 'error', detail: 'd' }],
    }));
    const results = gates.map((gate, index) => ({
      package: name(index),
      version: '1',
      depth: '',
      depth_requested: '',
      gates: [gate],
      sources: [],
    }));
    return [
      envelope('overlay.validate', { overlay: '/o', results }),
      gates,
      { outcome: 1 },
      { outcome: 'SKIPPED' },
    ];
  },
  'verification: claims'(size) {
    const claims = list(size, (index) => ({
      claim: `results["p", "m${index}", null]`,
      status: 'not-checked',
      input: '--plan FILE',
    }));
    const receipt = { path: 'r.json', schema: 'model-eol.eval/0.1', sha256: '0'.repeat(64) };
    return [
      { schema: 'model-eol/verification@0.1', receipt, structural: 'valid', claims, result: 'partial' },
      claims,
      { status: 1 },
      { status: 'not-applicable' },
    ];
  },
  'review: metrics, evidence'(size) {
    const observed = list(size, (index) => ({ metric: name(index), value: index }));
    // These lists have no rule of their own, so the warning is a repeated key. See toText.
    return [
      { tool: 't', rating: 3, outcome: 'success', observed, evidence: observed },
      observed,
      { value: 'v' },
      { repeated: 1 },
    ];
  },
};

const toText = (document) => JSON.stringify(document).replaceAll('"repeated"', '"value"');

export async function scaling({ browser, appUrl, folder }) {
  const path = `${folder}/list.json`;
  const rows = [];
  for (const [title, make] of Object.entries(LISTS)) {
    const cells = [title];
    for (const [condition, verdict] of ['consistent', 'invalid', 'inconsistent'].entries()) {
      const times = [];
      for (const size of SIZES) {
        const [document, items, ...changes] = make(size);
        for (const item of items) Object.assign(item, changes[condition - 1]);
        writeFileSync(path, toText(document));
        let best = Infinity;
        for (let round = 0; round < ROUNDS; round++) {
          const page = await freshPage(browser, appUrl);
          best = Math.min(best, (await timedOpen(page, path)).time);
          if ((await page.locator('[data-verdict]').getAttribute('data-verdict')) !== verdict)
            throw new Error(`${title} is not ${verdict}.`);
          await page.close();
        }
        times.push(best);
      }
      cells.push(`${times.map(Math.round).join(' → ')} (${(times[1] / times[0]).toFixed(1)}×)`);
    }
    rows.push(cells);
  }
  printTable(
    `Opening 10,000 → 100,000 rows: milliseconds, best of ${ROUNDS}`,
    ['List', 'Consistent', 'Every row invalid', 'Every row warned about'],
    rows,
  );
}
