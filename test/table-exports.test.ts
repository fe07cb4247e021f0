import { csvParse, tsvParse } from 'd3-dsv';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { DEFAULT_DISCLOSURE } from '../src/model/sensitive.ts';
import { queriesOver, SEED, toInput } from './support.ts';

// The expected rows are worked out here from the data, with none of the code that arranges a table.

const route = { type: 'document', id: 'a:0' };
const ref = { route, revealed: false };
const ID = 'list:/jobs';
const WORDS = {
  team: ['north', 'south', 'west'],
  status: ['passed', 'failed', 'skipped'],
  tags: ['slow', 'gpu', 'db'],
};

const jobs = fc
  .array(
    fc.record({
      team: fc.constantFrom(...WORDS.team),
      status: fc.constantFrom(...WORDS.status),
      tags: fc.subarray(WORDS.tags, { minLength: 1 }),
      ms: fc.nat(5),
    }),
    { minLength: 2, maxLength: 60, size: 'max' },
  )
  .map((rows) => rows.map((row, index) => ({ name: `job${index + 100}x`, ...row })));

const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 3 });
const arrangements = fc.record({
  sort: optional(fc.record({ key: fc.constantFrom('name', 'team', 'ms'), descending: fc.boolean() })),
  group: optional(fc.constantFrom('team', 'status', 'tags', 'ms')),
  filters: fc.record(
    Object.fromEntries(
      Object.entries(WORDS).map(([key, words]) => [key, fc.subarray(words, { minLength: 1 })]),
    ),
    { requiredKeys: [] },
  ),
  search: fc.constantFrom('', '', 'job11', 'TH', 'gpu ed', 'nothing'),
  open: fc.subarray(['g0', 'g1', 'g2', '0', '1']),
});

const toView = ({ sort, group, filters, ...rest }) => ({
  ...rest,
  sort: sort && { column: `key:${sort.key}`, descending: sort.descending },
  group: group && `key:${group}`,
  filters: Object.fromEntries(Object.entries(filters).map(([key, words]) => [`key:${key}`, words])),
});

/** The names of the expected rows, group by group. An ungrouped table is one group. */
function listExpected(rows, { sort, group, filters = {}, search = '' }) {
  const compare = (a, b) => Number(a[sort.key] > b[sort.key]) - Number(a[sort.key] < b[sort.key]);
  const kept = (
    sort ? rows.toSorted((a, b) => (sort.descending ? compare(b, a) : compare(a, b))) : rows
  ).filter(
    (row) =>
      Object.entries(filters).every(([key, words]) =>
        [row[key]].flat().some((word) => words.includes(word)),
      ) && search.split(' ').every((term) => Object.values(row).join().includes(term.toLowerCase())),
  );
  const groups = [...new Set(kept.map((row) => String(row[group])))].map((value) =>
    kept.filter((row) => String(row[group]) === value),
  );
  const mean = (members) => members.reduce((total, { ms }) => total + ms, 0) / members.length;
  if (sort?.key === 'ms') groups.sort((a, b) => (sort.descending ? -1 : 1) * (mean(a) - mean(b)));
  return groups.map((members) => members.map(({ name }) => name));
}

const findNames = (text) => text.match(/job\d+x/g) ?? [];
const readCsv = async (blob) => csvParse((await blob.text()).replace('\ufeff', ''));

test('every export and copy holds exactly the rows that it says it holds, under any view', async () => {
  const property = fc.asyncProperty(jobs, arrangements, fc.nat(), async (rows, arrangement, ticks) => {
    const workspace = await queriesOver([toInput({ jobs: rows })]);
    const view = toView(arrangement);
    const groups = listExpected(rows, arrangement);
    const names = groups.flat();
    expect(workspace.rows(ref, ID, view).matching).toBe(names.length);

    expect((await readCsv(workspace.tableFile(ref, ID, view))).map(({ name }) => name)).toEqual(names);
    const workbook = await workspace.tableFile(ref, ID, view, 'xlsx');
    expect(
      findNames(strFromU8(unzipSync(new Uint8Array(await workbook.arrayBuffer()))['xl/sheet.xml'])),
    ).toEqual(names);

    const ticked = rows.flatMap((_, row) => ((ticks >> (row % 30)) & 1 ? row : []));
    const tickedNames = listExpected(
      ticked.map((row) => rows[row]),
      { sort: arrangement.sort },
    ).flat();
    for (const format of ['markdown', 'cells', { column: 'key:name' }])
      for (const [keys, expected] of [
        [undefined, names],
        [ticked.map(String), tickedNames],
      ]) {
        const { rows: count, text, html = text } = workspace.copy(ref, ID, view, format, keys);
        expect([count, findNames(text), findNames(html)]).toEqual([expected.length, expected, expected]);
      }

    if (view.group) {
      const sizes = groups.map(({ length }) => String(length));
      const copied = workspace.copy(ref, ID, view, 'groups');
      expect([copied.rows, tsvParse(copied.text).map(({ Rows }) => Rows)]).toEqual([sizes.length, sizes]);
      expect(
        (await readCsv(workspace.tableFile(ref, ID, view, 'groups.csv'))).map(({ Rows }) => Rows),
      ).toEqual(sizes);
    }

    const pageView = { tables: { [ID]: view } };
    const { sheet, notes } = (await workspace.printout(ref, pageView)).sections.find(
      ({ title }) => title === 'jobs',
    );
    const leftOut = Number(/(\d+) rows? (is|are) left out/.exec(notes.join())?.[1] ?? 0);
    expect([findNames(String(sheet?.rows)), leftOut]).toEqual([names, rows.length - names.length]);

    // Markdown is of the whole page, so it keeps the order and the groups, but no filter.
    const markdown = await workspace.markdown(route, pageView, DEFAULT_DISCLOSURE);
    const { sort, group } = arrangement;
    expect(findNames(markdown.split('### jobs\n')[1])).toEqual(listExpected(rows, { sort, group }).flat());
  });
  await fc.assert(property, { seed: SEED, numRuns: 100 });
}, 60_000);

test('Markdown of a long grouped table has every group, and counts the rows that it leaves out', async () => {
  const rows = Array.from({ length: 900 }, (_, row) => ({ name: `job${row}x`, team: WORDS.team[row % 3] }));
  const workspace = await queriesOver([toInput({ jobs: rows })]);
  const markdown = await workspace.markdown(
    route,
    { tables: { [ID]: { group: 'key:team' } } },
    DEFAULT_DISCLOSURE,
  );
  for (const team of WORDS.team) expect(markdown).toContain(`| ${team} | 300 |`);
  expect([findNames(markdown).length, markdown]).toEqual([
    500,
    expect.stringContaining('400 more rows are left out'),
  ]);
});
