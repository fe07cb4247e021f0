import { describe, expect, test } from 'vitest';
import { junit } from './everyday-reports.ts';
import { answerOf, historyIn, opened, regression } from './histories.ts';

describe('files of classes', () => {
  const classes = (folder, mark) => ({
    [`${folder}/TEST-Issue12.xml`]: junit('Issue12', { adds: mark }),
    [`${folder}/TEST-Issue34Cart.xml`]: junit('Issue34Cart', { pays: 'P' }),
    [`${folder}/TEST-v1.Stock.xml`]: junit('v1.Stock', { counts: 'P' }),
    [`${folder}/TEST-v2.Till.xml`]: junit('v2.Till', { opens: 'P' }),
  });

  test('in one folder are one run, whose tests the overview adds up', async () => {
    const { listing, page } = (await opened(classes('reports', 'F'))).getState();
    expect(listing.series).toEqual([]);
    expect(page.summary).toMatchObject({ doubts: [], caveats: ['All tests together: 3 passed, 1 failed.'] });
  });

  test('are one run even if their classes have dates', async () => {
    const names = ['Migration20260101Test', 'Migration20260202Test'];
    const files = Object.fromEntries(
      names.map((name) => [`reports/TEST-${name}.xml`, junit(name, { runs: 'P' })]),
    );
    expect((await opened(files)).getState().listing.series).toEqual([]);
  });

  test('in two folders are two runs, even if every file has a new hash', async () => {
    const files = {
      'before/results-0a1b2c3d.xml': junit('Cart', { adds: 'P' }),
      'before/results-1a1b2c3d.xml': junit('Stock', { counts: 'P' }),
      'after/results-2a1b2c3d.xml': junit('Cart', { adds: 'F' }),
      'after/results-3a1b2c3d.xml': junit('Stock', { counts: 'P' }),
    };
    expect(answerOf(await historyIn(files, 'before', 'after'))).toMatchObject(regression('Cart › adds'));
  });

  test('in two folders are two runs', async () => {
    const series = await historyIn(
      { ...classes('previous', 'P'), ...classes('current', 'F') },
      'previous',
      'current',
    );
    expect(series.map(({ runs }) => runs)).toEqual([['previous', 'current']]);
    expect(answerOf(series)).toMatchObject(regression('Issue12 › adds'));
  });
});
