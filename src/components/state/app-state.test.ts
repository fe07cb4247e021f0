import { mkdtempSync, openAsBlob, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { newApp } from '../../../test/app.ts';
import { example, exampleText } from '../../../test/support.ts';
import { hasUnsavedText, findStaleCause } from './state.ts';

const reviews = ['a', 'b', 'c'].map((tool) => ({ tool, rating: 3, outcome: 'success' }));
const asLines = (values) => values.map((value) => JSON.stringify(value)).join('\n');
const tabNames = (app) => app.tabs().map(({ name }) => name);
const summary = (app) => app.getState().page.summary.summary;

async function pageWith(content, name) {
  const app = newApp();
  await app.openFile(content, name);
  return app;
}

describe('a document of several', () => {
  test('is shown again when its line is cut and pasted back', async () => {
    const app = await pageWith(asLines(reviews));
    await app.navigate({ type: 'document', id: '1:1' });
    await app.type('1', () => asLines([reviews[0], reviews[2]]));
    expect(summary(app)).toMatch(/^a rated/);
    await app.type('1', () => asLines(reviews));
    expect(summary(app)).toMatch(/^b rated/);
  });

  test('outlives a syntax error, with its neighbours and what was closed', async () => {
    const app = await pageWith(reviews);
    await app.close('1:0');
    await app.navigate({ type: 'document', id: '1:1' });
    await app.type('1', (text) => text.replace('"b",', '"b"'));
    expect(findStaleCause(app.getState()).fault).toMatchObject({ rule: 'json/syntax', place: { line: 9 } });
    expect([app.isStale(), summary(app), tabNames(app)]).toEqual([
      true,
      expect.stringMatching(/^b rated/),
      ['report.json #2', 'report.json #3'],
    ]);

    await app.type('1', (text) => text.replace('"b"', '"B",'));
    expect([app.isStale(), summary(app), app.tabs().length]).toEqual([
      false,
      expect.stringMatching(/^B rated/),
      2,
    ]);
  });

  test.each([
    ['differ', reviews],
    ['are all equal', [reviews[0], reviews[0], reviews[0]]],
  ])('stays open when a closed line is deleted, where the lines %s', async (_, values) => {
    const app = await pageWith(asLines(values));
    await app.close('1:0');
    await app.type('1', (text) => text.slice(text.indexOf('\n') + 1));
    expect(app.tabs().map(({ id }) => id)).toEqual(['1:1', '1:2']);
  });

  test('is still the one showing after its text was not JSON for a while', async () => {
    const app = await pageWith(reviews);
    await app.navigate({ type: 'document', id: '1:1' });
    await app.type('1', (text) => text.replace(/("b",\s*"rating": )3/, '$1'));
    await app.type('1', (text) => text.replace('"rating": ,', '"rating": 7,'));
    expect(app.shown()).toMatchObject({ name: 'report.json #2', verdict: 'invalid' });
  });

  test('opens its source where it starts', async () => {
    const app = await pageWith(reviews);
    await app.navigate({ type: 'document', id: '1:2' });
    app.setSourceOpen(true);
    expect(app.getState().sourceJump.place.line).toBe(12);
  });

  test('keeps its own choices when another is put before it', async () => {
    const app = await pageWith('{"x": 1}\n{"y": 2}');
    await app.chooseKind(['1:0'], { kind: 'run' });
    await app.type('1', (text) => `{"z": 3}\n${text}`);
    expect(app.tabs().map(({ verdict }) => verdict)).toEqual(['unrecognised', 'invalid', 'unrecognised']);
  });
});

describe('a stale report', () => {
  test('is what Cancel leaves, until it is checked again', async () => {
    const app = await pageWith(reviews[0]);
    await app.loadText('1');
    app.pause();
    app.edit('1', JSON.stringify({ ...reviews[0], rating: 9 }));
    const check = app.checkNow();
    await app.step();
    app.cancel();
    await Promise.all([app.resume(), check]);
    expect([app.isStale(), findStaleCause(app.getState()).fault, app.shown().verdict]).toEqual([
      true,
      undefined,
      'consistent',
    ]);

    expect(await app.markdown()).toContain('Invalid');
    expect([app.isStale(), app.shown().verdict]).toEqual([false, 'invalid']);
  });

  test('is neither shared nor exported, since it may hold what the edit took out', async () => {
    const app = await pageWith(reviews[0]);
    await app.type('1', (text) => text.replace('"a"', ''));
    await Promise.all([app.openShare(), app.downloadMarkdown(), app.downloadTable('review', 'csv')]);
    expect(app.getState()).toMatchObject({
      sharing: undefined,
      alert: expect.stringContaining('older than your last edit'),
    });
    expect(app.user.downloads).toEqual([]);
  });

  test('is also a report whose receipt is being edited, and no other', async () => {
    const app = await pageWith(exampleText('receipt'));
    await app.type('1', (text) => text.slice(0, -9));
    await app.openFile(exampleText('verification'));
    expect(app.isStale()).toBe(true);
    await app.openFile(reviews[0]);
    expect(app.isStale()).toBe(false);
  });
});

describe('saving', () => {
  test('gives the bytes that were opened, though the file has changed on disk', async () => {
    const folder = mkdtempSync(`${tmpdir()}/tallyglass-`);
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(`${folder}/r.json`, exampleText('review'));
    const app = newApp();
    await app.openFiles([{ path: 'r.json', content: await openAsBlob(`${folder}/r.json`) }]);
    writeFileSync(`${folder}/r.json`, '{}');
    expect(String((await app.saved('1')).bytes)).toBe(exampleText('review'));
    app.cancel();
    await app.setRevealed(true);
    expect(app.shown().verdict).toBe('consistent');
  });

  test('asks first when it would write over characters that were not UTF-8', async () => {
    const app = await pageWith(Buffer.from('{"tool": "Café", "rating": 3}', 'latin1'));
    expect((await app.saved('1')).bytes).toContain(0xe9);
    await app.type('1', (text) => text.replace('3', '4'));
    app.user.agrees = false;
    expect([await app.saved('1'), app.user.questions]).toEqual([
      undefined,
      [expect.stringContaining('not UTF-8')],
    ]);
  });

  test('names gzip bytes .gz and text .json, through Repair and its undoing', async () => {
    const packed = gzipSync('{"tool": "t", "rating": 3,}');
    const app = await pageWith(packed, 'r.json.gz');
    await app.repair('1', app.shown().problems[0].place.offset);
    expect(await app.saved('1')).toEqual({
      name: 'r.json',
      bytes: Buffer.from('{"tool": "t", "rating": 3}'),
    });
    await app.undoRepair('1');
    expect([app.shown().verdict, app.shown().notices]).toEqual(['unreadable', {}]);
    expect(await app.saved('1')).toEqual({ name: 'r.json.gz', bytes: packed });
  });
});

test('a long broken text is offered a repair untried, and is told if there is none', async () => {
  const rows = '{"a": "x,]",},'.repeat(5000);
  const repairedFrom = async (text) => {
    const app = await pageWith(text);
    const { offset } = app.shown().problems[0].place;
    expect(await app.canRepair('1', offset)).toBe(true);
    await app.repair('1', offset);
    return app;
  };
  expect(JSON.parse((await (await repairedFrom(`[\n${rows}]`)).saved('1')).bytes)).toEqual(
    Array(5000).fill({ a: 'x,]' }),
  );
  expect((await repairedFrom(`[\n{"a": 1 : : }, ${rows}]`)).getState().alert).toContain(
    'No repair was found',
  );
});

test('a repair leaves the commas inside any sort of string', async () => {
  const app = await pageWith(`{"a": [1,], "b": 'x{2,}'}`);
  await app.repair('1', app.shown().problems[0].place.offset);
  expect(JSON.parse((await app.saved('1')).bytes)).toEqual({ a: [1], b: 'x{2,}' });
});

describe('closing', () => {
  test('asks about a keystroke that is not yet checked', async () => {
    const app = await pageWith(reviews[0]);
    await app.loadText('1');
    app.user.agrees = false;
    app.edit('1', 'x');
    await app.close('1:0');
    expect([app.user.questions.length, hasUnsavedText(app.getState()), app.tabs().length]).toEqual([
      1,
      true,
      1,
    ]);
  });

  test('asks about one that is typed while the worker is busy with the closing', async () => {
    const app = await pageWith(reviews[0]);
    await app.loadText('1');
    app.user.agrees = false;
    app.pause();
    const closing = app.close('1:0');
    await app.idle();
    await app.step();
    app.edit('1', JSON.stringify(reviews[1]));
    await Promise.all([app.resume(), closing]);
    await app.checkNow();
    expect([app.user.questions.length, summary(app)]).toEqual([1, expect.stringMatching(/^b rated/)]);
  });
});

describe('a received document', () => {
  async function received() {
    const link = await (await pageWith(exampleText('review'), 'r.json')).link();
    const app = newApp({ fragment: link.split('#')[1] });
    await app.followAddress();
    return app;
  }

  test('is saved as .redacted, and says so when that file is opened', async () => {
    const { name, bytes } = await (await received()).saved('1');
    const { notices, checks } = (await pageWith(bytes, name)).shown();
    expect([name, notices.removal]).toEqual(['r.redacted.json', expect.stringContaining('removed fields')]);
    expect(checks.find(({ id }) => id === 'review/response-bodies').status).toBe('skipped');
  });

  test('keeps its notice through an edit, loses it with all its text, and gets it back on Undo', async () => {
    const app = await received();
    await app.type('1', (text) => text.replace('"rating": 4', '"rating": 5'));
    const { text } = app.getState().texts['1'].latest;
    expect([app.shown().notices.removal, app.address()]).toEqual([
      expect.stringContaining('the account'),
      '',
    ]);
    await app.type('1', () => exampleText('review'), { replacesAll: true });
    expect([app.shown().notices, (await app.saved('1')).name]).toEqual([{}, 'r.json']);
    await app.type('1', () => text, { replacesAll: true });
    expect(app.shown().notices.removal).toContain('the account');
  });
});

test.each([
  ['the receipt', '2', (text) => text.replace('"fail"', '"pass"')],
  ['the report', '1', (text) => text.replace(/"sha256": ".{4}/, '"sha256": "0000')],
])('a pair survives an edit of %s, where no guess would find it', async (_, inputId, change) => {
  const app = await pageWith(exampleText('verification'));
  await app.openFile(exampleText('receipt'), 'a.json');
  await app.openFile({ ...example('receipt'), configured: false }, 'b.json');
  await app.type(inputId, change);
  expect(app.tabs().map(({ verdict }) => verdict)).toEqual(['inconsistent', 'consistent', 'consistent']);
});
