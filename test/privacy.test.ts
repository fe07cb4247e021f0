import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { formatCheckOutputs } from './command-here.ts';
import { KINDS } from '../src/kinds.ts';
import { DEFAULT_DISCLOSURE, FULL_DISCLOSURE } from '../src/model/sensitive.ts';
import { parsePermalink } from '../src/sharing/permalink.ts';
import { textOfHtml } from './jobs.ts';
import { PLANTED, SECRET } from './planted.ts';
import { example, exampleText, inspectAll, inspectOne, queriesOver, toInput } from './support.ts';

const json = JSON.stringify;
const isReceipt = (content) => content.schema === example('receipt').schema;

async function readFileText({ name, content }) {
  const bytes = Buffer.from(await content.arrayBuffer());
  return (name.endsWith('.zip') ? Buffer.concat(Object.values(unzipSync(bytes))) : bytes).toString();
}

const OTHERS = ['review', 'bundle', 'snapshot', 'verification'].map((id) => toInput(example(id), { id }));
const LIKE = { compatibility: 'bundle', run: 'snapshot', verification: 'verification' };
const VERIFICATION = { type: 'document', id: 'verification:0' };
const ROUTES = [
  { type: 'document', id: 'a:0' },
  { type: 'overview' },
  { type: 'history', series: 'run/snapshot.run' },
  ...[{ id: 'a' }, ...OTHERS].map(({ id }) => ({ type: 'comparison', before: `${id}:0`, after: 'a:0' })),
];

/** Everything that leaves the page. Each output is made only when the one before it has been read. */
async function* pageOutputs(workspace, routes, disclosure) {
  // What a document's own page shows, such as a ship error, the pages of the set may show too.
  const isOnOwnPage = json(workspace.page({ routes: [routes[0]], views: {} })).includes(SECRET);
  for (const route of routes) {
    const report = workspace.page({ routes: [route], views: {} });
    if (!report) continue;
    const view = { tables: Object.fromEntries(report.sections.map(({ id }) => [id, { unfolded: true }])) };
    const searched = { tables: { steps: { search: route === VERIFICATION ? '' : SECRET } } };
    const request = { base: 'https://a.example/', view: searched, disclosure };
    const { link, title } = await workspace.share({ route }, request);
    const files = await workspace.sharedFiles({ route }, disclosure);
    const linked = link && (await parsePermalink(link.split('#')[1]));
    yield* [title, json(linked?.view), ...files.map(readFileText)];
    yield* (linked?.documents ?? []).map(({ bytes }) => Buffer.from(bytes).toString());
    const html = await workspace.html({ route, revealed: true }, searched, disclosure, new Blob([]));
    yield textOfHtml(await html.text());
    yield await workspace.markdown(route, view, disclosure);
    yield json(await workspace.printout({ route, revealed: true }, view));
    yield json(route.type === 'document' ? report.document.problems : !isOnOwnPage && report);
    for (const { id } of report.sections.filter(({ table }) => table)) {
      const revealed = [{ route, revealed: true }, id, { unfolded: true }];
      yield* [workspace.tableFile(...revealed).text(), json(workspace.copy(...revealed, 'cells'))];
    }
  }
}

async function hasSecret(outputs) {
  for await (const output of outputs) if (output?.replaceAll('\0', '').includes(SECRET)) return true;
  return false;
}

describe('a planted secret', () => {
  test('is in every private field of every kind', async () => {
    const found = new Set();
    for (const content of Object.values(PLANTED))
      for (const { field } of (await inspectOne(content)).privateValues) found.add(field);
    const fields = KINDS.flatMap(({ validator }) => validator.sensitiveFields ?? []);
    expect(fields.filter((field) => field.privacy === 'private' && !found.has(field))).toEqual([]);
  });

  test.each(Object.entries(PLANTED))(
    'in %s is in no default output, but in an opted-in one',
    async (_, content) => {
      const documents = await inspectAll(content);
      expect(await hasSecret(Object.values(await formatCheckOutputs(documents)))).toBe(false);
      // Only a report of its own kind is compared with it, or shares a table or a history with it.
      const { kind } = documents[0];
      const id = isReceipt(content) ? 'verification' : (LIKE[kind?.id] ?? 'review');
      const workspace = await queriesOver([toInput(content), OTHERS.find((other) => other.id === id)]);
      const routes = isReceipt(content) ? [...ROUTES, VERIFICATION] : ROUTES;
      expect(await hasSecret(pageOutputs(workspace, routes, DEFAULT_DISCLOSURE))).toBe(false);
      expect(await hasSecret(pageOutputs(workspace, routes, FULL_DISCLOSURE))).toBe(true);
    },
  );

  // Receipts would compete for the verification, so each of those is tried beside it alone, above.
  test('is in no output of a verification that is open beside it', async () => {
    const planted = Object.values(PLANTED).filter((content) => !isReceipt(content));
    const inputs = planted.map((content, index) => toInput(content, { id: `planted${index}` }));
    const workspace = await queriesOver([...inputs, ...OTHERS]);
    expect(workspace.page({ routes: [VERIFICATION], views: {} }).document.kind).toBe('verification');
    expect(await hasSecret(pageOutputs(workspace, [VERIFICATION], DEFAULT_DISCLOSURE))).toBe(false);
  });
});

test.each([
  ['a review', example('review'), example('review')],
  ['unrecognised JSON', { a: 1 }, { a: 2 }],
  ['a report and its receipt', example('verification'), exampleText('receipt')],
  ['a receipt', exampleText('receipt'), { a: 1 }],
])('no export of %s names its folders', async (_, content, other) => {
  const workspace = await queriesOver([
    toInput(content, { path: `/backups/${SECRET}/run.json` }),
    toInput(other, { id: 'b', path: `C:\\${SECRET}2\\other.json` }),
  ]);
  for (const route of [
    { type: 'document', id: 'a:0' },
    { type: 'comparison', before: 'a:0', after: 'b:0' },
  ]) {
    if (!workspace.page({ routes: [route], views: {} })) continue;
    const shared = await workspace.share(
      { route },
      {
        base: 'https://a.example/',
        view: {},
        disclosure: DEFAULT_DISCLOSURE,
      },
    );
    expect(
      json([
        await workspace.markdown(route, {}, DEFAULT_DISCLOSURE),
        await workspace.printout({ route }, {}),
        shared,
        await workspace.sharedFiles({ route }, DEFAULT_DISCLOSURE),
        textOfHtml(await (await workspace.html({ route }, {}, DEFAULT_DISCLOSURE, new Blob([]))).text()),
      ]),
    ).not.toContain(SECRET);
  }
  expect(await workspace.markdown({ type: 'document', id: 'a:0' }, {}, DEFAULT_DISCLOSURE)).toContain(
    '**File:** run.json',
  );
  expect(
    (await formatCheckOutputs(await inspectAll(content, { path: `/${SECRET}/run.json` }))).markdown,
  ).not.toContain(SECRET);
});
