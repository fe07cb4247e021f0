import { csvParseRows, tsvParseRows } from 'd3-dsv';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compareRun } from '../../bench/documents.mjs';
import { readWith } from '../../test/programs.ts';
import { example, exampleNames, payloadEditor, queriesOver, SEED, toInput } from '../../test/support.ts';
import { escapeLine } from '../lib/visible.ts';
import { DEFAULT_DISCLOSURE, FULL_DISCLOSURE } from '../model/sensitive.ts';
import { parsePermalink } from '../sharing/permalink.ts';

const route = { type: 'document', id: 'a:0' };
const ref = { route, revealed: false };

const opened = (content) => queriesOver([toInput(content)]);

const csvRows = async (blob) => csvParseRows((await blob.text()).replace('\ufeff', ''));

function viewsOf(workspace, { id, table: { columns, size } }) {
  const texts = workspace
    .rows(ref, id, { unfolded: true }, [0, 99])
    .rows.flatMap(({ cells }) => Object.values(cells).map(({ text }) => text));
  const ids = columns.map((column) => column.id);
  const filters = workspace
    .filterableColumns(ref, id)
    .map(({ id: column }) => [
      column,
      fc.subarray(workspace.filterOptions(ref, id, {}, column).words.map(({ word }) => word)),
    ]);
  return fc.record(
    {
      sort: fc.record({ column: fc.constantFrom(...ids), descending: fc.boolean() }),
      search: fc.constantFrom('', ...texts.map((text) => text.slice(0, 9))),
      filters: fc.record(Object.fromEntries(filters), { requiredKeys: [] }),
      hidden: fc.subarray(ids.slice(2), { maxLength: Math.min(2, ids.length - 2) }),
      unfolded: fc.boolean(),
      group: fc.option(fc.constantFrom(...ids), { freq: 2, nil: undefined }),
      open: fc.subarray(Array.from({ length: size }, (_, row) => [String(row), `g${row}`]).flat()),
    },
    { requiredKeys: [] },
  );
}

test.each(exampleNames())(
  'CSV, copy and print of %s hold the screen’s rows in its order, with those of closed groups, under any view',
  async (name) => {
    const workspace = await opened(example(name));
    for (const section of workspace
      .page({ routes: [route], views: {} })
      .sections.filter(({ table }) => table?.size > 0)) {
      const { id, title, table } = section;
      const [first, second] = table.columns.map((column) => column.id);
      await fc.assert(
        fc.asyncProperty(viewsOf(workspace, section), fc.nat(), async (view, seed) => {
          const groups = Array.from({ length: table.size }, (_, row) => `g${row}`);
          const allOpen = { ...view, open: [...(view.open ?? []), ...groups] };
          const rows = workspace.rows(ref, id, allOpen, [0, 999]).rows.filter(({ members }) => !members);
          const screen = rows.map(({ cells }) => [first, second].map((column) => cells[column]?.text ?? ''));
          const firstTwo = (lines) =>
            lines.map((cells) => cells.slice(0, 2).map((text) => text.replace(/^'/, '')));
          expect(firstTwo((await csvRows(workspace.tableFile(ref, id, view))).slice(1))).toEqual(screen);
          expect(firstTwo(tsvParseRows(workspace.copy(ref, id, view, 'cells').text).slice(1))).toEqual(
            screen,
          );
          expect(workspace.copy(ref, id, view, 'markdown').text.split('\n')).toHaveLength(screen.length + 2);
          const printed = (await workspace.printout(ref, { tables: { [id]: view } })).sections.find(
            (candidate) => candidate.title === title,
          );
          expect(firstTwo(printed.sheet?.rows ?? [])).toEqual(screen);

          const selected = rows.filter((_, index) => (seed >> (index % 30)) & 1);
          const { text } = workspace.copy(
            ref,
            id,
            view,
            { column: first },
            selected.map(({ key }) => key).toReversed(),
          );
          const names = selected.map(({ cells }) => escapeLine(cells[first]?.text ?? ''));
          const inOrder = (list) => (view.group ? list.toSorted() : list).join('\n');
          expect(inOrder(text.split('\n'))).toBe(inOrder(names));
        }),
        { seed: SEED, numRuns: 40 },
      );
    }
  },
);

describe('a search for a private error', () => {
  const view = { search: 'vault timed' };

  test('exports the row that it found, redacted, and is not quoted', async () => {
    const workspace = await opened(example('snapshot'));
    expect((await csvRows(workspace.tableFile(ref, 'steps', view))).slice(1)).toEqual([
      ['6', '/home', 'ship', 'attic', 'failed', '[removed]'],
    ]);
    const printed = (await workspace.printout(ref, { tables: { steps: view } })).sections.find(
      ({ title }) => title === 'Steps',
    );
    expect([printed.sheet.rows.length, printed.notes]).toEqual([1, ['6 rows are left out by a search.']]);
  });

  test('is left out of a link, which says so, while another search stays', async () => {
    const tables = { steps: view, subvolumes: { search: 'never' } };
    const shared = await (
      await opened(example('snapshot'))
    ).share(ref, { base: 'https://a.example/', view: { tables }, disclosure: DEFAULT_DISCLOSURE });
    expect([(await parsePermalink(shared.link.split('#')[1])).view, shared.droppedSearches]).toEqual([
      { tables: { subvolumes: { search: 'never' } } },
      ['Steps'],
    ]);
  });
});

test('a link keeps its filter, and not a chosen row that the filter hides', async () => {
  const tables = { redundant: { search: 'kitty' } };
  const request = {
    base: 'https://a.example/',
    view: { section: 'redundant', row: '0', tables },
    disclosure: DEFAULT_DISCLOSURE,
  };
  expect((await (await opened(example('compare'))).share(ref, request)).view).toEqual({
    section: 'redundant',
    tables,
  });
});

test('a printout names its filters, hidden columns and order', async () => {
  const redundant = { filters: { removal: ['same ebuild'] }, hidden: ['diff'], sort: { column: 'package' } };
  const { notes } = (
    await (await opened(example('compare'))).printout(ref, { tables: { redundant } })
  ).sections.find(({ title }) => title === 'Redundant');
  expect(notes.slice(0, 3)).toEqual([
    '4 rows are left out by the filter (Evidence “same ebuild”).',
    'Hidden: Diff.',
    'Sorted by Package, ascending.',
  ]);
});

test('a grouped table is exported with the rows that were folded before, and Markdown has its groups too', async () => {
  const workspace = await opened(example('compare'));
  const view = { group: 'status' };
  expect(workspace.copy(ref, 'keep', {}, { column: 'package' }).rows).toBe(4);
  expect(workspace.copy(ref, 'keep', view, { column: 'package' }).rows).toBe(17);
  const parts = (await workspace.markdown(route, { tables: { keep: view } }, DEFAULT_DISCLOSURE)).split(
    '### ',
  );
  const countLines = (title) =>
    parts.find((part) => part.startsWith(`${title}\n`)).match(/^\| /gm).length - 2;
  expect([countLines('Keep by Status'), countLines('Keep')]).toEqual([
    workspace.rows(ref, 'keep', view).grouping.count,
    17,
  ]);
});

test('the members of KeepGroups are copied for the selected groups, or as the search narrows them', async () => {
  const workspace = await opened(example('compare'));
  const copy = (view, keys) => workspace.copy(ref, 'keep_groups', view, 'members', keys).text.split('\n');
  const [qt, llvm, mesa] = example('compare').payload.keep_groups.map(({ members }) => members);
  expect(copy({ hidden: ['label'] })).toEqual([...qt, ...llvm, ...mesa]);
  expect(copy({}, ['2', '2.0', '1.1'])).toEqual([llvm[1], ...mesa]);
  expect(copy({ search: 'qtsvg', open: ['0'] })).toEqual(['dev-qt/qtsvg']);
});

test('Markdown says nothing of what the page shows', async () => {
  const workspace = await opened(example('snapshot'));
  for (const disclosure of [DEFAULT_DISCLOSURE, FULL_DISCLOSURE])
    expect(await workspace.markdown(route, {}, disclosure)).not.toMatch(/show here|left out of/);
});

test('Markdown of a long report fits a comment, and counts what it leaves out', async () => {
  const run = compareRun(20_000);
  run.payload.keep_groups[0].members = run.payload.keep.map((row) => row.package);
  const markdown = await (await opened(run)).markdown(route, {}, DEFAULT_DISCLOSURE);
  expect(Buffer.byteLength(markdown)).toBeLessThan(65_536);
  const keep = markdown.split('### ').find((part) => part.startsWith('Keep\n'));
  const leftOut = Number(/([\d,]+) more rows are left out/.exec(keep)[1].replace(',', ''));
  expect(keep.match(/^\| /gm).length - 2 + leftOut).toBe(run.payload.keep.length);
  expect(markdown).toMatch(/more characters\).*### Run/s);
});

describe('read back by a user’s program', () => {
  const versions = ['1.10', '8.15.0', '1.2', '007', '=1+1', '<&>'];
  const row = example('compare').payload.redundant[0];
  const run = payloadEditor('compare')({
    redundant: versions.map((version) => ({ ...row, local_version: version })),
  });
  const overlayColumn = (name, bytes) =>
    csvParseRows(readWith('ssconvert', ['-T', 'Gnumeric_stf:stf_csv', 'FILE', 'fd://1'], name, bytes))
      .slice(1)
      .map((cells) => cells[2]);

  test('versions survive a spreadsheet as a workbook', async () => {
    const workbook = await (await opened(run)).tableFile(ref, 'redundant', {}, 'xlsx');
    expect(overlayColumn('a.xlsx', Buffer.from(await workbook.arrayBuffer()))).toEqual(versions);
  });

  test('copied cells mark versions as text in their HTML, and run no formula in either form', async () => {
    const { text, html } = (await opened(run)).copy(ref, 'redundant', {}, 'cells');
    for (const version of versions.slice(0, 4))
      expect(html).toContain(`<td style="mso-number-format:'\\@'" sdnum="1033;0;@">${version}</td>`);
    expect([overlayColumn('a.tsv', text)[4], overlayColumn('a.html', html)[4]]).toEqual(['=1+1', '=1+1']);
  });

  test('cells pasted as plain text have an apostrophe only before what could run', async () => {
    const texts = ['1.0', '2.6.1', '+6/-1', '@scope/name', '=1+1', '@SUM(A1)', '-cmd|x!A0'];
    const edited = payloadEditor('compare')({
      redundant: texts.map((text) => ({ ...row, local_version: text })),
    });
    const { text } = (await opened(edited)).copy(ref, 'redundant', {}, 'cells');
    expect(
      tsvParseRows(text)
        .slice(1)
        .map((cells) => cells[2]),
    ).toEqual([...texts.slice(0, 4), "'=1+1", "'@SUM(A1)", "'-cmd|x!A0"]);
  });

  test('a plain CSV has them exactly, for programs', async () => {
    expect(
      (await csvRows((await opened(run)).tableFile(ref, 'redundant', {})))
        .slice(1, 5)
        .map((cells) => cells[2]),
    ).toEqual(versions.slice(0, 4));
  });

  test('copied Markdown is one table in GitHub’s reader', async () => {
    const { text } = (await opened(example('manifest'))).copy(ref, 'targets', {}, 'markdown');
    expect(readWith('cmark-gfm', ['-e', 'table', 'FILE'], 'a.md', text).match(/<table>|<tr>/g)).toHaveLength(
      7,
    );
  });
});
