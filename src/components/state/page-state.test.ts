import { mkdtempSync, openAsBlob, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { newPage } from '../../../test/page.ts';
import { example, exampleText } from '../../../test/support.ts';
import { hasUnsavedText, holdOf } from './state.ts';

const reviews = ['a', 'b', 'c'].map((tool) => ({ tool, rating: 3, outcome: 'success' }));
const asLines = (values) => values.map((value) => JSON.stringify(value)).join('\n');
const tabNames = (page) => page.tabs().map(({ name }) => name);
const summary = (page) => page.getState().report.summary.summary;

async function pageWith(content, name) {
  const page = newPage();
  await page.openFile(content, name);
  return page;
}

describe('a document of several', () => {
  test('is shown again when its line is cut and pasted back', async () => {
    const page = await pageWith(asLines(reviews));
    await page.navigate({ page: 'document', id: '1:1' });
    await page.type('1', () => asLines([reviews[0], reviews[2]]));
    expect(summary(page)).toMatch(/^a rated/);
    await page.type('1', () => asLines(reviews));
    expect(summary(page)).toMatch(/^b rated/);
  });

  test('outlives a syntax error, with its neighbours and what was closed', async () => {
    const page = await pageWith(reviews);
    await page.close('1:0');
    await page.navigate({ page: 'document', id: '1:1' });
    await page.type('1', (text) => text.replace('"b",', '"b"'));
    expect(holdOf(page.getState()).fault).toMatchObject({ rule: 'json/syntax', place: { line: 9 } });
    expect([page.isStale(), summary(page), tabNames(page)]).toEqual([
      true,
      expect.stringMatching(/^b rated/),
      ['report.json #2', 'report.json #3'],
    ]);

    await page.type('1', (text) => text.replace('"b"', '"B",'));
    expect([page.isStale(), summary(page), page.tabs().length]).toEqual([
      false,
      expect.stringMatching(/^B rated/),
      2,
    ]);
  });

  test.each([
    ['differ', reviews],
    ['are all equal', [reviews[0], reviews[0], reviews[0]]],
  ])('stays open when a closed line is deleted, where the lines %s', async (_, values) => {
    const page = await pageWith(asLines(values));
    await page.close('1:0');
    await page.type('1', (text) => text.slice(text.indexOf('\n') + 1));
    expect(page.tabs().map(({ id }) => id)).toEqual(['1:1', '1:2']);
  });

  test('is still the one showing after its text was not JSON for a while', async () => {
    const page = await pageWith(reviews);
    await page.navigate({ page: 'document', id: '1:1' });
    await page.type('1', (text) => text.replace(/("b",\s*"rating": )3/, '$1'));
    await page.type('1', (text) => text.replace('"rating": ,', '"rating": 7,'));
    expect(page.shown()).toMatchObject({ name: 'report.json #2', verdict: 'invalid' });
  });

  test('opens its source where it starts', async () => {
    const page = await pageWith(reviews);
    await page.navigate({ page: 'document', id: '1:2' });
    page.setSourceOpen(true);
    expect(page.getState().sourceJump.place.line).toBe(12);
  });

  test('keeps its own choices when another is put before it', async () => {
    const page = await pageWith('{"x": 1}\n{"y": 2}');
    await page.chooseKind('1:0', 'run');
    await page.type('1', (text) => `{"z": 3}\n${text}`);
    expect(page.tabs().map(({ verdict }) => verdict)).toEqual(['unrecognised', 'invalid', 'unrecognised']);
  });
});

describe('a stale report', () => {
  test('is what Cancel leaves, until it is checked again', async () => {
    const page = await pageWith(reviews[0]);
    await page.loadText('1');
    page.pause();
    page.edit('1', JSON.stringify({ ...reviews[0], rating: 9 }));
    const check = page.checkNow();
    await page.step();
    page.cancel();
    await Promise.all([page.resume(), check]);
    expect([page.isStale(), holdOf(page.getState()).fault, page.shown().verdict]).toEqual([
      true,
      undefined,
      'consistent',
    ]);

    expect(await page.markdown()).toContain('Invalid');
    expect([page.isStale(), page.shown().verdict]).toEqual([false, 'invalid']);
  });

  test('is neither shared nor exported, since it may hold what the edit took out', async () => {
    const page = await pageWith(reviews[0]);
    await page.type('1', (text) => text.replace('"a"', ''));
    await Promise.all([page.openShare(), page.downloadMarkdown(), page.downloadTable('review', 'csv')]);
    expect(page.getState()).toMatchObject({
      sharing: undefined,
      alert: expect.stringContaining('older than your last edit'),
    });
    expect(page.user.downloads).toEqual([]);
  });

  test('is also a report whose receipt is being edited, and no other', async () => {
    const page = await pageWith(exampleText('receipt'));
    await page.type('1', (text) => text.slice(0, -9));
    await page.openFile(exampleText('verification'));
    expect(page.isStale()).toBe(true);
    await page.openFile(reviews[0]);
    expect(page.isStale()).toBe(false);
  });
});

describe('saving', () => {
  test('gives the bytes that were opened, though the file has changed on disk', async () => {
    const folder = mkdtempSync(`${tmpdir()}/tallyglass-`);
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(`${folder}/r.json`, exampleText('review'));
    const page = newPage();
    await page.openFiles([{ path: 'r.json', content: await openAsBlob(`${folder}/r.json`) }]);
    writeFileSync(`${folder}/r.json`, '{}');
    expect(String((await page.saved('1')).bytes)).toBe(exampleText('review'));
    page.cancel();
    await page.setRevealed(true);
    expect(page.shown().verdict).toBe('consistent');
  });

  test('asks first when it would write over characters that were not UTF-8', async () => {
    const page = await pageWith(Buffer.from('{"tool": "Café", "rating": 3}', 'latin1'));
    expect((await page.saved('1')).bytes).toContain(0xe9);
    await page.type('1', (text) => text.replace('3', '4'));
    page.user.agrees = false;
    expect([await page.saved('1'), page.user.questions]).toEqual([
      undefined,
      [expect.stringContaining('not UTF-8')],
    ]);
  });

  test('names gzip bytes .gz and text .json, through Repair and its undoing', async () => {
    const packed = gzipSync('{"tool": "t", "rating": 3,}');
    const page = await pageWith(packed, 'r.json.gz');
    await page.repair('1', page.shown().problems[0].place.offset);
    expect(await page.saved('1')).toEqual({
      name: 'r.json',
      bytes: Buffer.from('{"tool": "t", "rating": 3}'),
    });
    await page.undoRepair('1');
    expect([page.shown().verdict, page.shown().notices]).toEqual(['unreadable', {}]);
    expect(await page.saved('1')).toEqual({ name: 'r.json.gz', bytes: packed });
  });
});

test('a long broken text is offered a repair untried, and is told if there is none', async () => {
  const rows = '{"a": "x,]",},'.repeat(5000);
  const repairedFrom = async (text) => {
    const page = await pageWith(text);
    const { offset } = page.shown().problems[0].place;
    expect(await page.canRepair('1', offset)).toBe(true);
    await page.repair('1', offset);
    return page;
  };
  expect(JSON.parse((await (await repairedFrom(`[\n${rows}]`)).saved('1')).bytes)).toEqual(
    Array(5000).fill({ a: 'x,]' }),
  );
  expect((await repairedFrom(`[\n{"a": 1 : : }, ${rows}]`)).getState().alert).toContain(
    'No repair was found',
  );
});

test('a repair leaves the commas inside any sort of string', async () => {
  const page = await pageWith(`{"a": [1,], "b": 'x{2,}'}`);
  await page.repair('1', page.shown().problems[0].place.offset);
  expect(JSON.parse((await page.saved('1')).bytes)).toEqual({ a: [1], b: 'x{2,}' });
});

describe('closing', () => {
  test('asks about a keystroke that is not yet checked', async () => {
    const page = await pageWith(reviews[0]);
    await page.loadText('1');
    page.user.agrees = false;
    page.edit('1', 'x');
    await page.close('1:0');
    expect([page.user.questions.length, hasUnsavedText(page.getState()), page.tabs().length]).toEqual([
      1,
      true,
      1,
    ]);
  });

  test('asks about one that is typed while the worker is busy with the closing', async () => {
    const page = await pageWith(reviews[0]);
    await page.loadText('1');
    page.user.agrees = false;
    page.pause();
    const closing = page.close('1:0');
    await page.idle();
    await page.step();
    page.edit('1', JSON.stringify(reviews[1]));
    await Promise.all([page.resume(), closing]);
    await page.checkNow();
    expect([page.user.questions.length, summary(page)]).toEqual([1, expect.stringMatching(/^b rated/)]);
  });
});

describe('a received document', () => {
  async function received() {
    const link = await (await pageWith(exampleText('review'), 'r.json')).link();
    const page = newPage({ fragment: link.split('#')[1] });
    await page.followAddress();
    return page;
  }

  test('is saved as .redacted, and says so when that file is opened', async () => {
    const { name, bytes } = await (await received()).saved('1');
    const { notices, checks } = (await pageWith(bytes, name)).shown();
    expect([name, notices.removal]).toEqual(['r.redacted.json', expect.stringContaining('removed fields')]);
    expect(checks.find(({ id }) => id === 'review/response-bodies').status).toBe('skipped');
  });

  test('keeps its notice through an edit, loses it with all its text, and gets it back on Undo', async () => {
    const page = await received();
    await page.type('1', (text) => text.replace('"rating": 4', '"rating": 5'));
    const { text } = page.getState().texts['1'].latest;
    expect([page.shown().notices.removal, page.address()]).toEqual([
      expect.stringContaining('the account'),
      '',
    ]);
    await page.type('1', () => exampleText('review'), { replacesAll: true });
    expect([page.shown().notices, (await page.saved('1')).name]).toEqual([{}, 'r.json']);
    await page.type('1', () => text, { replacesAll: true });
    expect(page.shown().notices.removal).toContain('the account');
  });
});

test.each([
  ['the receipt', '2', (text) => text.replace('"fail"', '"pass"')],
  ['the report', '1', (text) => text.replace(/"sha256": ".{4}/, '"sha256": "0000')],
])('a pair survives an edit of %s, where no guess would find it', async (_, inputId, change) => {
  const page = await pageWith(exampleText('verification'));
  await page.openFile(exampleText('receipt'), 'a.json');
  await page.openFile({ ...example('receipt'), configured: false }, 'b.json');
  await page.type(inputId, change);
  expect(page.tabs().map(({ verdict }) => verdict)).toEqual(['inconsistent', 'consistent', 'consistent']);
});
