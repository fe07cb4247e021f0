// The recipient of a shared copy must learn the same from it as the sender does.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ALL_FORMATS } from '../src/formats/list.ts';
import { buildSections, buildSummary, listWithheld, readReport } from '../src/inspection/present.ts';
import { CREDENTIALS, DEFAULT_DISCLOSURE } from '../src/model/sensitive.ts';
import { toShareable } from '../src/sharing/shareable.ts';
import { fromRoot, hasShared, inspectAll, rulesOf, SHARED } from './support.ts';

const listFiles = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => statSync(`${folder}/${path}`).isFile() && !/licences|project\/|\.md$/.test(path))
    .map((path) => `${folder}/${path}`);

/** A test run or a scan is compared cell by cell, since its copy holds only what was read. */
function describeDocument(document, audience) {
  const { title, summary, outcome, counts, failures, failureCount } = buildSummary(document, audience);
  const { tallies: _, ...report } = readReport(document, audience);
  const { kind, variant } = document;
  const hasFormat = ALL_FORMATS.some((format) => format.variant === variant);
  const tables = buildSections(document, audience).flatMap(({ table }) => (hasFormat && table ? table : []));
  return {
    kind: kind?.id,
    outcome,
    counts,
    failures,
    failureCount,
    names: report.subjects.map(({ name }) => name),
    ...(hasFormat && { title, summary, report, cells: tables.map(readCells) }),
  };
}

const readCells = ({ size, columns }) =>
  Array.from({ length: size }, (_, row) => columns.map((column) => column.read(row)));

/** Compares each document of these files with its shared copy, and lists where credentials were masked. */
async function shareAll(paths) {
  const masked = [];
  for (const path of paths)
    for (const sent of await inspectAll(readFileSync(path), { path })) {
      if (!sent.content) continue;
      const { bytes, provenance, kind } = toShareable(sent, DEFAULT_DISCLOSURE).document;
      const [received, ...others] = await inspectAll(bytes, {
        path,
        provenance,
        choices: { 'a:0': { kind } },
      });
      expect.soft(others, path).toEqual([]);
      expect
        .soft(describeDocument(received, 'page'), path)
        .toEqual(describeDocument(sent, DEFAULT_DISCLOSURE));
      expect.soft(rulesOf(sent), path).toEqual(expect.arrayContaining(rulesOf(received)));
      for (const { field, pointer } of listWithheld(sent, DEFAULT_DISCLOSURE))
        if (field === CREDENTIALS) masked.push(`${path.replace(`${SHARED}/`, '')} ${pointer}`);
    }
  return masked;
}

test('each fixture and example says the same to the recipient, and none has a credential', async () => {
  const paths = ['src/formats/fixtures', 'public/examples'].map(fromRoot).flatMap(listFiles);
  expect(paths.length).toBeGreaterThan(ALL_FORMATS.length);
  expect(await shareAll(paths)).toEqual([]);
});

test.skipIf(!hasShared)('so does each document of the labelled corpus', { timeout: 120_000 }, async () => {
  expect(await shareAll([`${SHARED}/corpus`, `${SHARED}/everyday`].flatMap(listFiles))).toEqual([]);
});
