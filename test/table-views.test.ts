import { describe, expect, test } from 'vitest';
import { getView } from '../src/components/state/state.ts';
import { parsePermalink } from '../src/sharing/permalink.ts';
import { newApp } from './app.ts';
import { opened } from './histories.ts';
import { example, exampleText } from './support.ts';

const getPage = (app) => app.getState().page;
const getTableView = (app, id) => getView(app.getState()).tables[id];
const listLines = async (app, id) =>
  (await app.ask('rows', getPage(app).ref, id, getTableView(app, id))).rows;

describe('the filters of a scan', () => {
  /** Nine files, of which the first three break both rules. */
  const results = Array.from({ length: 12 }, (_, row) => ({
    ruleId: row < 9 ? 'no-var' : 'eqeqeq',
    level: 'warning',
    message: { text: `Finding ${row}` },
    suppressions: row === 8 ? [{ kind: 'inSource' }] : [],
    locations: [{ physicalLocation: { artifactLocation: { uri: `f${row % 9}.js` } } }],
  }));
  const openScan = () =>
    opened({ 'scan.sarif': { version: '2.1.0', runs: [{ tool: { driver: { name: 'lint' } }, results }] } });
  const findCount = (app, text) =>
    getPage(app)
      .sections.flatMap(({ tally = [] }) => tally)
      .find(({ label }) => label === text);

  test('combine when counts are clicked, go away one by one, and are kept in a link', async () => {
    const app = await openScan();
    const click = async (label) => {
      app.showRows(findCount(app, label).rows);
      return (await listLines(app, 'findings')).length;
    };
    expect([
      await click('eqeqeq'),
      await click('f0.js'),
      await click('f1.js'),
      await click('eqeqeq'),
    ]).toEqual([3, 1, 2, 4]);
    const request = { base: 'https://a.example/', view: getView(app.getState()), disclosure: {} };
    const { link } = await app.ask('share', getPage(app).ref, request);
    expect((await parsePermalink(link.split('#')[1])).view.tables.findings.filters).toEqual({
      file: ['f0.js', 'f1.js'],
    });
  });

  test('show as many rows as a count says, with its suppressed findings', async () => {
    const app = await openScan();
    const { value, remark, rows } = findCount(app, 'no-var');
    app.showRows(rows);
    expect([value, remark, (await listLines(app, 'findings')).length]).toEqual([8, 'and 1 suppressed', 9]);
  });

  test('are offered for the columns whose values repeat, with counts under the other filters', async () => {
    const app = await openScan();
    const { ref } = getPage(app);
    const titles = (await app.ask('filterableColumns', ref, 'findings')).map(({ title }) => title);
    expect(titles).toEqual(['Where', 'Level', 'Rule', 'File']);
    const view = { filters: { file: ['f7.js'], rule: ['eqeqeq'] } };
    const listCounts = async (...args) =>
      (await app.ask('filterOptions', ref, 'findings', view, ...args)).words.map(
        ({ word, count }) => `${count} ${word}`,
      );
    expect([await listCounts('rule'), await listCounts('file', 'F1')]).toEqual([
      ['1 no-var', '0 eqeqeq'],
      ['1 f1.js'],
    ]);
  });
});

describe('an open row', () => {
  async function openRow(app, id, key) {
    app.changeTable(id, { open: [key] });
    app.chooseRow(id, key);
    await app.idle();
  }
  /** The labels of the open rows, and of the chosen row. */
  async function listOpen(app, id) {
    const keys = [...getTableView(app, id).open, getView(app.getState()).row];
    const lines = await listLines(app, id);
    return keys.filter(Boolean).map((key) => lines.find((line) => line.key === key)?.label);
  }
  const jobs = (names) => ({ jobs: names.split(' ').map((name) => ({ name, team: name[0] })) });

  test.each([
    ['moves', 'b1 a1 c1', ['b1', 'b1']],
    ['has a row put before it', 'z1 a1 b1 c1', ['b1', 'b1']],
    ['is renamed', 'a1 b2 c1', ['b2', 'b2']],
    ['is deleted', 'a1 c1', []],
  ])('gives its place to no other when it %s', async (_, names, expected) => {
    const app = await opened({ 'r.json': jobs('a1 b1 c1') });
    await openRow(app, 'list:/jobs', '1');
    await app.type(app.shown().inputId, () => JSON.stringify(jobs(names)));
    expect(await listOpen(app, 'list:/jobs')).toEqual(expected);
  });

  test('that is a group stays open, through one edit after another', async () => {
    const app = await opened({ 'r.json': jobs('a1 b1 b2') });
    app.changeTable('list:/jobs', { group: 'key:team' });
    await openRow(app, 'list:/jobs', 'g1');
    for (const names of ['b0 b1 a1', 'a1 c1 d1 b1']) {
      await app.type(app.shown().inputId, () => JSON.stringify(jobs(names)));
      expect(await listOpen(app, 'list:/jobs')).toEqual(['b', 'b']);
    }
  });

  describe('of a history', () => {
    const junit = (failed) =>
      `<testsuite name="s">${['a', 'b', 'c', 'd'].map((name) => `<testcase name="${name}">${failed.includes(name) ? '<failure message="no"/>' : ''}</testcase>`).join('')}</testsuite>`;
    async function openHistory(key) {
      const app = await opened({ 'ci/2026-01-01.xml': junit(''), 'ci/2026-01-02.xml': junit('bcd') });
      const { id } = getPage(app).sections.find(({ table }) => table?.size === 3);
      await openRow(app, id, key);
      return { app, id, before: await listOpen(app, id) };
    }

    test('follows its subject when another is accepted, and closes when it is accepted itself', async () => {
      const { app, id, before } = await openHistory('1');
      await app.acceptRows(id, ['0'], { reason: 'Known.' });
      expect(await listOpen(app, id)).toEqual(before);
      await app.acceptRows(id, getTableView(app, id).open, { reason: 'Known.' });
      expect((await listOpen(app, id)).filter((label) => label !== before[0])).toEqual([]);
    });

    test('follows its subject when a new run moves it, even while another page shows', async () => {
      const { app, id, before } = await openHistory('0');
      const { route } = getPage(app);
      await app.navigate({ type: 'document', id: '1:0' });
      await app.openAll({ 'ci/2026-01-03.xml': junit('a') });
      await app.navigate(route);
      expect([await listOpen(app, id), getTableView(app, id).open]).toEqual([before, ['1']]);
    });
  });
});

test('“Undo my choice” is offered for the user’s own choices, and not for those that a link states', async () => {
  const [sender, recipient] = [await opened({ 'r.json': exampleText('test-run') }), newApp()];
  await recipient.openText(await sender.link());
  expect(recipient.shown().kindChoice.isChosen).toBe(false);
  await recipient.inspectAs(recipient.shown().id, { kind: 'plain' });
  expect(recipient.shown().kindChoice.isChosen).toBe(true);
});

test('“Undo my choice” is not offered for a receipt that the sender rejected', async () => {
  const [sender, recipient] = [
    await opened({ 'v.json': example('verification'), 'r.json': example('review') }),
    newApp(),
  ];
  await sender.choosePartner('1:0', null);
  await sender.navigate({ type: 'overview' });
  await recipient.openText(await sender.link());
  for (const app of [sender, recipient]) await app.navigate({ type: 'document', id: '1:0' });
  expect([sender, recipient].map((app) => app.shown().hasChosenPartner)).toEqual([true, false]);
});
