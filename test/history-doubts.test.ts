import { expect, test } from 'vitest';
import { DEFAULT_DISCLOSURE } from '../src/model/sensitive.ts';
import { newPage } from './page.ts';
import { validateRun } from './sets.ts';
import { example } from './support.ts';

// Cases in which a set could look better, or other, than it is.

const summaryOn = (page) => page.getState().report.summary;
const [passing, failing] = [validateRun({ a: 'P' }), validateRun({ a: 'F' })];

async function folderOf(...documents) {
  const page = newPage();
  await page.openAll(Object.fromEntries(documents.map((own, place) => [`runs/${place + 1}.json`, own])));
  return page;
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
    payload: { subvolume: ['/home'], steps, ok: steps.length - failed, failed },
  };
}

test('subjects that differ only in a private part are matched by it, and it is not shown', async () => {
  const page = await folderOf(shipping({ alpha: false, beta: true }), shipping({ beta: false }));
  expect(summaryOn(page).summary).toBe('1 newly failing, 1 not run');
  expect(JSON.stringify(await page.rows('changes'))).not.toMatch(/alpha|beta/);
  const swapped = await folderOf(
    shipping({ alpha: false, beta: true }),
    shipping({ beta: true, alpha: false }),
  );
  expect(summaryOn(swapped).summary).toBe('1 still failing');

  const recipient = newPage();
  await recipient.openText(await page.link());
  expect(summaryOn(recipient).caveats.join()).toContain('matched by their order');
});

test.each([
  [
    'an unrecognised last file',
    [passing, passing, { error: 'runner lost' }],
    'not recognised as one: 3.json',
  ],
  [
    'runs of two overlays',
    [failing, { ...passing, payload: { ...passing.payload, overlay: '/other' } }],
    '/repo and /other',
  ],
])('%s is pointed out, and is not green', async (_, documents, caveat) => {
  const page = await folderOf(...documents);
  await page.navigate({ page: 'history', series: 'run/overlay.validate' });
  expect(summaryOn(page)).toMatchObject({
    mark: 'neutral',
    caveats: expect.arrayContaining([expect.stringContaining(caveat)]),
  });
});

test('a newest run without results is not said to have no failure', async () => {
  expect(summaryOn(await folderOf(passing, validateRun({}))).summary).toBe(
    'Nothing succeeded or failed in the newest run',
  );
});

test('a downloaded history keeps its order', async () => {
  const page = newPage();
  await page.openFile(passing, 'old.json');
  await page.openFile(failing, 'new.json');
  const route = { page: 'history', series: 'run/overlay.validate' };
  const { files } = await page.ask((workspace) =>
    workspace.share({ route }, { base: 'https://a.example/', view: {}, disclosure: DEFAULT_DISCLOSURE }),
  );
  const recipient = newPage();
  await recipient.openFiles([{ path: files[0].name, content: files[0].content }]);
  expect(summaryOn(recipient).summary).toBe('1 newly failing');
});

test('a reversed order holds for comparisons, and a run that is opened later is still the newest', async () => {
  const page = await folderOf(failing, passing);
  const history = page.getState().report.route;
  await page.reverseSeries(history.series);
  await page.navigate({ page: 'document', id: '1:0' });
  expect(page.shown().comparable).toMatchObject([{ name: '2.json', isOlder: true }]);
  await page.openFile(failing, 'tonight.json');
  await page.navigate(history);
  expect(summaryOn(page).summary).toBe('1 still failing');
});

test('a rating that is off its scale enters no mean', async () => {
  const page = await folderOf(...[1, 2, 85].map((rating) => ({ tool: 't', rating, outcome: 'success' })));
  expect((await page.rows('reviews', { group: 'tool' }))[0]['Rating (mean)']).toBe('1.5');
});

test('Bundles that do not name their riders are not ranked against each other', async () => {
  const bundle = example('bundle');
  delete bundle.compatibility.rider_ref;
  const rows = await (await folderOf(bundle, bundle)).rows('scores');
  expect(rows.map(({ Rank, Bike }) => [Rank, Bike])).toEqual(
    Array(2).fill(['', expect.stringContaining(bundle.compatibility.bike_ref)]),
  );
});
