import { describe, expect, test } from 'vitest';
import { example, inspectOne } from '../../../test/support.ts';
import { buildSections } from '../../inspection/present.ts';
import { formatCell } from '../../tables/cell-text.ts';
import { diffSections } from '../../tables/diff.ts';
import { getRowWindow } from '../../tables/window.ts';

const reviewWith = async (more) => buildSections(await inspectOne({ ...example('review'), ...more }), 'page');
const tableIn = (sections, id) => sections.find((section) => section.id === id).table;
const pointersOf = (table, view = {}) => getRowWindow(table, view, 0, 99).rows.map(({ pointer }) => pointer);

function textsOf(table, columnId) {
  const { read, type } = table.columns.find(({ id }) => id === columnId);
  return Array.from({ length: table.size }, (_, row) => formatCell(read(row), type));
}

describe('what a known kind leaves over keeps the ids that links name', () => {
  test('of its tables: short lists, and lists in a map of like records, too', async () => {
    const sections = await reviewWith({ tags: ['a'], by: { x: { runs: [1] }, y: { runs: [2] } }, extra: 1 });
    expect(sections.map(({ id }) => id).slice(-4)).toEqual([
      'values',
      'list:/tags',
      'list:/by/x/runs',
      'list:/by/y/runs',
    ]);
    expect(textsOf(tableIn(sections, 'list:/tags'), 'value')).toEqual(['a']);
  });

  test('of its rows, where the nesting repeats and where many values form a table', async () => {
    const steps = [
      { name: 'a', steps: [{ name: 'b', steps: [] }] },
      { name: 'c', steps: [] },
    ];
    const by = Object.fromEntries(Array.from({ length: 61 }, (_, index) => [`k${index}`, { hits: index }]));
    const sections = await reviewWith({ steps, by });
    expect(pointersOf(tableIn(sections, 'list:/steps'))).toEqual(['/steps/0', '/steps/1']);
    expect(pointersOf(tableIn(sections, 'values'))[60]).toBe('/by/k60/hits');
  });

  test.each([
    ['jobs', 'list:/jobs'],
    ['evidence', 'evidence'],
  ])('of the columns of %s, which stay in sight whatever they contain', async (key, id) => {
    const row = (line, log) => ({ name: 'n', at: { line }, parts: [{ line }], log, nothing: null });
    const table = tableIn(await reviewWith({ [key]: [row(2, 'long '.repeat(40)), row(1, null)] }), id);
    expect(
      table.columns.filter((column) => !column.isSpare && !column.placement).map((column) => column.id),
    ).toEqual(['key:name', 'key:at', 'key:parts', 'key:log', 'key:nothing']);
    expect(pointersOf(table, { sort: { column: 'key:at' } })).toEqual([`/${key}/1`, `/${key}/0`]);
    expect(textsOf(table, 'key:log')[1]).toBe('null');
  });
});

test('a list that a known kind leaves over is read as in any JSON', async () => {
  const jobs = ['low', 'critical', 'medium'].map((severity, id) => ({
    severity,
    id,
    log: '\x1b[31mno\x1b[0m',
  }));
  const table = tableIn(await reviewWith({ jobs }), 'list:/jobs');
  expect(pointersOf(table, { sort: { column: 'key:severity' } })).toEqual(['/jobs/1', '/jobs/2', '/jobs/0']);
  expect([table.columns[0].id, textsOf(table, 'key:log')[0]]).toEqual(['key:severity', 'no']);
});

test('rows without a name match whatever the order of their keys', async () => {
  const before = await reviewWith({ spans: [{ at: { from: 1, to: 2 } }] });
  const after = await reviewWith({ spans: [{ at: { to: 2, from: 1 } }] });
  const { rows } = diffSections(before, after, { withScores: true });
  expect(rows.filter(({ change }) => change !== 'unchanged')).toEqual([]);
});
