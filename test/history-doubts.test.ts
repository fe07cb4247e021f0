import { expect, test } from 'vitest';
import { DEFAULT_DISCLOSURE } from '../src/model/sensitive.ts';
import { newApp } from './app.ts';
import { recipientsOf } from './histories.ts';
import { textOfLink } from './jobs.ts';
import { validateRun } from './sets.ts';
import { example } from './support.ts';

// Cases in which a set could look better, or other, than it is.

const summaryOn = (app) => app.getState().page.summary;
const [passing, failing] = [validateRun({ a: 'P' }), validateRun({ a: 'F' })];

async function folderOf(...documents) {
  const app = newApp();
  await app.openAll(Object.fromEntries(documents.map((run, place) => [`runs/${place + 1}.json`, run])));
  return app;
}

function shipping(results) {
  const steps = Object.entries(results).map(([host, success]) => ({
    subvolume: '/home',
    step: 'ship',
    target: `${host}.example.org:/backups`,
    success,
    ...(!success && { error: 'refused' }),
  }));
  const failed = steps.filter(({ success }) => !success).length;
  return {
    ...example('snapshot'),
    complete: true,
    interrupted: undefined,
    not_evaluated: 0,
    payload: { subvolume: ['/home'], steps, ok: steps.length - failed, failed },
  };
}

test('subjects that differ only in a private part are matched by it, and it is not shown', async () => {
  const app = await folderOf(shipping({ alpha: false, beta: true }), shipping({ beta: false }));
  expect(summaryOn(app).summary).toBe('1 newly failing, 1 not run; 1 subject removed');
  expect(JSON.stringify(await app.rows('changes'))).not.toMatch(/alpha|beta/);
  const swapped = await folderOf(
    shipping({ alpha: false, beta: true }),
    shipping({ beta: true, alpha: false }),
  );
  expect(summaryOn(swapped).summary).toBe('1 still failing');

  const recipient = newApp();
  await recipient.openText(await app.link());
  expect(summaryOn(recipient).summary).toBe('1 newly failing, 1 not run; 1 subject removed');
  expect(await textOfLink(await app.link())).not.toMatch(/alpha|beta/);
  expect(await app.link()).not.toMatch(/alpha|beta/);
});

test('runs of two overlays are pointed out, and are not green', async () => {
  const app = await folderOf(failing, { ...passing, payload: { ...passing.payload, overlay: '/other' } });
  expect(summaryOn(app)).toMatchObject({
    mark: 'neutral',
    caveats: expect.arrayContaining([expect.stringContaining('/repo and /other')]),
  });
});

test('a doubt is amber in the header, the overview, every export and every link', async () => {
  const app = await folderOf(passing, passing, { error: 'runner lost' });
  const message = '3.json may be a later run, but holds no report.';
  for (const route of [app.getState().page.route, { type: 'overview' }]) {
    for (const reader of [app, ...(await recipientsOf(app, route))])
      expect(summaryOn(reader)).toMatchObject({
        mark: 'warn',
        doubts: [{ id: 'missing-run', message: expect.stringContaining(message) }],
      });
    const html = await app.ask('html', { route }, {}, DEFAULT_DISCLOSURE, new Blob([]));
    for (const text of [
      await app.markdown(),
      JSON.stringify(await app.ask('printout', { route }, {})),
      await html.text(),
    ])
      expect(text).toContain(message);
  }
});

test('a newest run without results is not said to have no failure', async () => {
  expect(summaryOn(await folderOf(passing, validateRun({}))).summary).toBe(
    'Nothing succeeded or failed in the newest run; 1 subject removed',
  );
});

test('a downloaded history keeps its order', async () => {
  const app = newApp();
  await app.openFile(passing, 'old.json');
  await app.openFile(failing, 'new.json');
  const route = { type: 'history', series: 'run/overlay.validate' };
  const files = await app.ask('sharedFiles', { route }, DEFAULT_DISCLOSURE);
  const recipient = newApp();
  await recipient.openFiles([{ path: files[0].name, content: files[0].content }]);
  expect(summaryOn(recipient).summary).toBe('1 newly failing');
});

test('a reversed order holds for comparisons, and a run that is opened later is still the newest', async () => {
  const app = await folderOf(failing, passing);
  const history = app.getState().page.route;
  await app.reverseSeries(history);
  await app.navigate({ type: 'document', id: '1:0' });
  expect(app.shown().comparable).toMatchObject([{ name: '2.json', isOlder: true }]);
  await app.openFile(failing, 'tonight.json');
  await app.navigate(history);
  expect(summaryOn(app).summary).toBe('1 still failing');
});

test('a rating that is off its scale enters no mean', async () => {
  const app = await folderOf(...[1, 2, 85].map((rating) => ({ tool: 't', rating, outcome: 'success' })));
  expect((await app.rows('reviews', { group: 'tool' }, 'groups.csv'))[0]['Rating (mean)']).toBe(
    '1.5 (2 of 3)',
  );
});

test('Bundles that do not name their riders are not ranked against each other', async () => {
  const bundle = example('bundle');
  delete bundle.compatibility.rider_ref;
  const rows = await (await folderOf(bundle, bundle)).rows('scores');
  expect(rows.map(({ Rank, Bike }) => [Rank, Bike])).toEqual(
    Array(2).fill(['', expect.stringContaining(bundle.compatibility.bike_ref)]),
  );
});
