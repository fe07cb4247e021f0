import { expect, test, vi } from 'vitest';
import { OVERVIEW, toDocument } from '../model/route.ts';
import { buildTable } from '../renderers/build.ts';
import { findWidestTexts } from '../tables/widest.ts';
import { getRowWindow } from '../tables/window.ts';
import { QUERIES } from './queries.ts';

const { gridCells, gridDestination, matchesElsewhere, filterableColumns } = QUERIES;

const [ROWS, COLUMNS] = [2000, 365];
const ref = { route: OVERVIEW, revealed: false };
const corner = { rows: [0, 20], columns: [340, 365] };

/** A page with one grid, which counts the cells that are read. */
function gridPage() {
  const counter = { reads: 0 };
  const runs = Array.from({ length: COLUMNS }, (_, index) => `run-${index}`);
  const value = () => ++counter.reads && 'passed';
  const destination = vi.fn((row, column) => toDocument(runs[column], `/rows/${row}`));
  const grid = {
    ...buildTable(
      Array.from({ length: ROWS }, (_, row) => ({ name: `test-${row}` })),
      {
        emptyText: '',
        identity: ({ name }) => name,
        columns: [
          { id: 'name', title: 'Subject', type: 'code' },
          ...runs.map((id) => ({ id, title: id, type: 'status', placement: 'grid', value })),
        ],
      },
    ),
    grid: {
      columns: runs.map((documentId) => ({ documentId })),
      legend: [],
      marksChanges: true,
      destination,
    },
  };
  const sections = [{ id: 'grid', title: 'Grid', table: grid }];
  const pages = { table: () => grid, sections: () => sections };
  return { snapshot: { pages }, grid, counter, destination };
}

test('drawing, searching and sorting a grid read a window and one column, and ask for no pointer', () => {
  const { snapshot, grid, counter, destination } = gridPage();
  const found = (view) => gridCells(snapshot, ref, 'grid', view, corner).rowCount;
  expect([{}, { search: 'test-199' }, { search: 'passed' }].map(found)).toEqual([ROWS, 11, 0]);
  found({ sort: { column: 'run-7', descending: true } });
  getRowWindow(grid, {}, 0, 40);
  findWidestTexts(grid);
  filterableColumns(snapshot, ref, 'grid');
  matchesElsewhere(snapshot, ref, 'other', 'test');
  expect(counter.reads).toBeLessThan(3 * ROWS);
  expect(destination).not.toHaveBeenCalled();
});

test('a cell of a searched grid leads to its own subject', () => {
  const { snapshot } = gridPage();
  const [{ row }] = gridCells(snapshot, ref, 'grid', { search: 'test-1234' }, corner).rows;
  expect(gridDestination(snapshot, ref, 'grid', row, 7)).toEqual(toDocument('run-7', '/rows/1234'));
});
