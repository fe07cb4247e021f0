import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { newApp } from './app.ts';
import { writeFolder } from './sets.ts';
import { hasShared, SHARED } from './support.ts';

describe.skipIf(!hasShared)('the sets whose answers are published beside the corpus', () => {
  let folder, expected;
  beforeAll(() => {
    folder = writeFolder({});
    execFileSync(process.execPath, [`${SHARED}/sets/make.mjs`, folder, '7']);
    expected = JSON.parse(readFileSync(`${folder}/expected.json`));
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  async function open(name) {
    const paths = name.includes('.')
      ? [name]
      : readdirSync(`${folder}/${name}`, { recursive: true }).map((path) => `${name}/${path}`);
    const app = newApp();
    await app.openAll(
      Object.fromEntries(
        paths
          .filter((path) => path.includes('.json'))
          .map((path) => [path, readFileSync(`${folder}/${path}`)]),
      ),
    );
    return app;
  }

  test.each(['autoupdate.check', 'overlay.validate'])('nights of %s', async (variant) => {
    const app = await open('nights');
    await app.navigate({ type: 'history', series: `run/${variant}` });
    const rows = (await app.rows('changes', { sort: { column: 'name' } })).map((row) => ({
      name: row.Subject,
      change: row.Change,
      since: row.Since.split('/')[0] || null,
      unstable: row.Stability === 'unstable',
    }));
    expect(new Set(rows)).toEqual(new Set(expected.nights));
  });

  test('repositories', async () => {
    const app = await open('repositories');
    const models = await app.rows('models');
    const rows = (await app.rows('verifications')).map(({ Name, Outcome }) => ({
      name: Name.split('/')[0],
      outcome: Outcome,
      failedModel: models.find((model) => model[Name] === 'fail')?.Model ?? null,
    }));
    expect(rows).toEqual(expected.repositories);
  });

  test('fits', async () => {
    const rows = await (await open('fits')).rows('scores-best');
    expect(
      new Set(rows.map(({ Rider, Engine, Bike }) => ({ rider: Rider, engine: Engine, best: Bike }))),
    ).toEqual(new Set(expected.fits));
  });

  test('reviews', async () => {
    const app = await open('reviews.jsonl');
    const byTool = await app.rows('reviews', { group: 'tool' }, 'groups.csv');
    expect(new Set(byTool.map((row) => [row.Group, Number(row.Rows), Number(row['Rating (mean)'])]))).toEqual(
      new Set(
        expected.reviews.byTool.map(({ tool, reviews: count, meanRating }) => [
          tool,
          count,
          Number(meanRating.toFixed(2)),
        ]),
      ),
    );
    expect(
      Object.fromEntries(
        (await app.rows('problems')).map(({ Rule, Documents }) => [Rule, Number(Documents)]),
      ),
    ).toEqual(expected.reviews.byCause);
    const agents = (await app.rows('reviews', { group: 'rules' }, 'groups.csv')).map(({ Group, Agent }) => [
      Group,
      Agent,
    ]);
    expect(Object.fromEntries(agents)).toMatchObject({
      schema: 'invoice-agent',
      'review/finding-window': 'qa-runner',
    });
  });
});
