import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { buildSections, buildSummary } from '../src/inspection/present.ts';
import { readScan } from '../src/renderers/findings/read.ts';
import { toShareable } from '../src/sharing/shareable.ts';
import { tallyglassHere } from './command-here.ts';
import { hasShared, inspectOne, SHARED } from './support.ts';

const FOLDER = `${SHARED}/everyday`;
const readJson = (file, otherwise) =>
  hasShared ? JSON.parse(readFileSync(`${FOLDER}/${file}`, 'utf8')) : otherwise;
const COUNTED = ['passed', 'flaky', 'skipped', 'errors', 'warnings', 'notes', 'suppressed'];

describe.skipIf(!hasShared)('the reports of everyday tools', () => {
  test.each(readJson('cases.json', []).map((label) => [label.file, label]))('%s', async (file, label) => {
    const document = await inspectOne(readFileSync(`${FOLDER}/${file}`), { path: file });
    expect([document.kind?.id ?? null, document.variant]).toEqual([label.kind, label.variant]);
    if (!label.kind) return;
    expect(document.problems).toEqual([]);
    expect(document.privacyWarnings).toEqual([]);
    expect(document.checks.filter(({ status }) => status !== 'passed')).toEqual([]);

    const summary = buildSummary(document, 'page');
    expect(summary.outcome).toBe(label.outcome);
    expect(summary.counts).toMatchObject(
      Object.fromEntries(COUNTED.flatMap((key) => (key in label ? [[key, label[key]]] : []))),
    );
    for (const part of label.failed ?? [])
      expect(summary.failures.map(({ name }) => name).join('\n')).toContain(part);
    for (const { reason } of summary.failures) expect(reason).not.toMatch(/\n|node_modules|node:internal/);
    if (label.rows) expect(readScan(document.content.value).findings).toMatchObject(label.rows);
    if (label.silent && label.outcome === 'success') expect(summary.caveats.join()).toContain('leaves out');
    if (label.warnings > 0) expect(summary.mark).not.toBe('good');
    expect(buildSections(document, 'page').length).toBeGreaterThan(1);

    // The recipient reads the same, even without the messages.
    const { bytes, provenance } = toShareable(document, { private: false, verbatim: false }).document;
    expect(Buffer.from(bytes).toString()).not.toContain('example-secret');
    const received = await inspectOne(bytes, { provenance });
    expect([received.problems, received.privateValues]).toEqual([[], []]);
    expect(buildSummary(received, 'page')).toMatchObject({
      outcome: summary.outcome,
      counts: summary.counts,
    });
  });

  test.each(readJson('peers/cases.json', []))('$file, which a peer tests with', async (label) => {
    const { file, variant, outcome, passed, failed, skipped, flaky } = label;
    const expected = { outcome, counts: { passed, failed, skipped, flaky } };
    const document = await inspectOne(readFileSync(`${FOLDER}/peers/${file}`), { path: file });
    expect([document.variant, document.verdict, document.privacyWarnings]).toEqual([
      variant,
      'consistent',
      [],
    ]);
    expect(buildSummary(document, 'page')).toMatchObject(expected);

    const { bytes, provenance } = toShareable(document, { private: false, verbatim: false }).document;
    expect(buildSummary(await inspectOne(bytes, { provenance }), 'page')).toMatchObject(expected);
  });

  const nights = Object.entries(readJson('lint-nights.json', {})).flatMap(([file, byNight]) =>
    Object.entries(byNight).map(([night, expected]) => [file, night, expected]),
  );
  test.each(nights)('%s changes as labelled in %s', async (file, night, expected) => {
    const paths = Array.from(
      { length: Number(night.at(-1)) },
      (_, index) => `${FOLDER}/lint-nights/night-${index + 1}/${file}`,
    );
    const { series } = JSON.parse(
      (await tallyglassHere(['history', ...paths, '--level', 'note', '--format', 'json'])).stdout,
    );
    expect(series.map(({ doubts, runs }) => [doubts, runs.length])).toEqual([[[], paths.length]]);
    const changed = (wanted) =>
      series[0].subjects
        .filter(({ change, name }) => change === wanted && !name.endsWith('ESLint failed'))
        .map(({ name }) => name.split(' › '))
        .map((parts) => `${parts[0]} ${parts.length > 2 ? parts[1] : null}`)
        .toSorted();
    const labelled = (findings) => findings.map((finding) => `${finding.file} ${finding.rule}`).toSorted();
    expect(['newly failing', 'fixed', 'not run'].map(changed)).toEqual(
      [expected.new, expected.fixed, expected.hidden].map(labelled),
    );
  });
});
