import { describe, expect, test } from 'vitest';
import { canUndoRepair } from '../src/components/state/input-text.ts';
import { getDocumentInPane, getDocumentToSave } from '../src/components/state/state.ts';
import { listTabs } from '../src/components/state/tabs.ts';
import { newApp } from './app.ts';
import { checkWithOffered, jobs, jobsSchema } from './jobs.ts';
import { sha256 } from './signing.ts';
import { edited, example, exampleText } from './support.ts';
import { reviewLine } from './texts.ts';

describe('a schema stays in the pane, and keeps its report’s tokens masked,', () => {
  test.each([
    ['without a letter of $schema', (text) => text.replace('$schema', '$scema'), /\$scema.*\$schema/],
    ['while a new one is typed over it', () => '{"type": "objekt"}', /objekt/],
    ['when a report is pasted over it', () => exampleText('review'), /is a report .* and not a schema/],
  ])('%s', async (_, change, remark) => {
    const app = newApp();
    await app.openAll({ '1.json': { jobs: jobs() }, 'jobs.schema.json': jobsSchema() });
    await checkWithOffered(app);
    app.showSchema();
    await app.type('2', change);
    const [inPane, saved] = [getDocumentInPane(app.getState()), getDocumentToSave(app.getState())];
    expect([inPane.name, saved.name, app.shown().maskedFields]).toEqual([
      'jobs.schema.json',
      'jobs.schema.json',
      2,
    ]);
    expect(inPane.problems.map(({ message }) => message).join()).toMatch(remark);
  });
});

test('Back to a closed document shows one that is still open', async () => {
  const app = newApp();
  await app.openFile(example('review'), 'review.json');
  await app.openFile(example('check'), 'check.json');
  await app.close('1:0');
  await app.back();
  expect(app.shown()?.name).toBe('check.json');
});

describe('among more documents than have tabs, unsaved text has one:', () => {
  async function crowded() {
    const app = newApp();
    const days = Array.from({ length: 30 }, (_, day) => [`${day + 1}.json`, { day }]);
    await app.openAll({ ...Object.fromEntries(days), 'lines.jsonl': `${reviewLine}\n${reviewLine}` });
    return app;
  }
  async function tabsOnOverview(app) {
    await app.navigate({ type: 'overview' });
    return listTabs(app.getState()).map(({ name }) => name);
  }

  test.each([' ', ' {'])('an edit that adds %j, until it is saved', async (added) => {
    const app = await crowded();
    await app.type('7', (text) => added + text);
    expect(await tabsOnOverview(app)).toEqual(['7.json']);
    app.save('7');
    expect(await tabsOnOverview(app)).toEqual([]);
  });

  test('a file whose first document is closed', async () => {
    const app = await crowded();
    await app.close('31:0');
    await app.type('31', (text) => `${text} `);
    expect(await tabsOnOverview(app)).toEqual(['lines.jsonl #2']);
  });

  test('a typed document', async () => {
    const app = await crowded();
    await app.openText('{"a":1}', { isTyped: true });
    expect(await tabsOnOverview(app)).toEqual(['pasted.json']);
  });
});

describe('a guess at a report’s receipt', () => {
  const stranger = edited(example('verification'), { '/receipt/sha256': sha256('another receipt') });
  const receiptOf = async (app, id) => {
    await app.navigate({ type: 'document', id });
    return app.getState().page.inputIds.filter((inputId) => !id.startsWith(inputId));
  };

  async function guessed() {
    const app = newApp();
    await app.openFile(stranger, 'stranger.json');
    await app.openFile(exampleText('receipt'), 'receipt.json');
    expect(await receiptOf(app, '1:0')).toEqual(['2']);
    return app;
  }

  test('ends when the true report is opened, even after an edit', async () => {
    const app = await guessed();
    await app.type('1', (text) => `${text} `);
    await app.type('1', (text) => text.slice(0, -1));
    await app.openFile(example('verification'), 'true.json');
    expect([await receiptOf(app, '1:0'), await receiptOf(app, '3:0')]).toEqual([[], ['2']]);
  });

  test('can be rejected', async () => {
    const app = await guessed();
    await app.choosePartner('1:0', null);
    expect([await receiptOf(app, '1:0'), app.shown().verdict]).toEqual([[], 'consistent']);
  });

  test('calls the receipt what its tab does', async () => {
    const app = newApp();
    await app.openFile({ colour: 'red' }, 'receipt.json');
    await app.openFile(exampleText('receipt'), 'receipt.json');
    await app.openFile(stranger, 'stranger.json');
    expect(app.shown().problems[0].message).toContain('receipt.json (2)');
  });
});

describe('“repaired” is said of', () => {
  const broken = reviewLine.replace(/}$/, ',}');
  const isSaid = (app) => app.shown().notices.repair !== undefined;
  const repair = (app, fault = app.shown().problems[0]) => app.repair('1', fault.place.offset);

  test('no text that was mended by hand after the repair was undone', async () => {
    const app = newApp();
    await app.openFile(broken);
    await repair(app);
    const { text } = app.getState().texts['1'].latest;
    expect(isSaid(app)).toBe(true);
    await app.undoRepair('1');
    await app.type('1', () => text);
    expect([app.shown().verdict, isSaid(app)]).toEqual(['consistent', false]);
    for (const step of [broken, text]) await app.type('1', () => step, { isUndoOrRedo: true });
    expect([app.shown().verdict, isSaid(app)]).toEqual(['consistent', false]);
  });

  test('only the line of JSON Lines that was repaired', async () => {
    const app = newApp();
    await app.openFile([reviewLine, broken, reviewLine].join('\n'), 'lines.jsonl');
    await app.navigate({ type: 'document', id: '1:1' });
    await repair(app);
    const said = [];
    for (const { id } of app.tabs())
      said.push(await app.navigate({ type: 'document', id }).then(() => isSaid(app)));
    expect(said).toEqual([false, true, false]);
  });

  test('a text that was just typed, though the repair gives back the one that was opened', async () => {
    const app = newApp();
    await app.openFile(reviewLine);
    await app.type('1', () => broken);
    await repair(app, app.getState().texts['1'].staleCause.fault);
    expect(isSaid(app)).toBe(true);
  });
});

test('of two repaired lines, only the one repaired last offers to undo that', async () => {
  const app = newApp();
  const ids = ['1:0', '1:1'];
  const offers = () => ids.map((id) => canUndoRepair(app.getState().texts['1'], id));
  await app.openFile('{"a":1,}\n{"b":2,}', 'lines.jsonl');
  for (const id of ids) {
    await app.navigate({ type: 'document', id });
    await app.repair('1', app.shown().problems[0].place.offset);
  }
  expect(offers()).toEqual([false, true]);
  await app.undoRepair('1');
  expect(offers()).toEqual([true, false]);
});
