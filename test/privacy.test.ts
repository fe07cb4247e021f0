import { gunzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { FORMATTERS, withSummary } from '../src/cli/formats.ts';
import { KINDS } from '../src/kinds.ts';
import { DEFAULT_DISCLOSURE, FULL_DISCLOSURE } from '../src/model/sensitive.ts';
import { fromFragment } from '../src/sharing/permalink.ts';
import { PLANTED, SECRET } from './planted.ts';
import { example, exampleText, inspectAll, inspectOne, newWorkspace, toInput } from './support.ts';

const json = JSON.stringify;

async function textIn({ name, content }) {
  const bytes = Buffer.from(await content.arrayBuffer());
  return (name.endsWith('.zip') ? Buffer.concat(Object.values(unzipSync(bytes))) : bytes).toString();
}

/** An HTML file's text with its documents inflated, without the product's own reader. */
function openedText(html) {
  const [, data] = /id="tallyglass-documents"[^>]*>([^<]*)/.exec(html);
  return html + gunzipSync(Buffer.from(data, 'base64url'));
}

/** Everything that leaves the page or the command, for a document that is open beside a few others. */
async function everyOutput(content, disclosure) {
  const workspace = newWorkspace();
  const others = ['review', 'bundle', 'snapshot', 'verification'];
  await workspace.open([toInput(content), ...others.map((id) => toInput(example(id), { id }))], () => {});
  const routes = [
    { type: 'document', id: 'a:0' },
    { type: 'document', id: 'verification:0' },
    { type: 'overview' },
    { type: 'history', series: 'run/snapshot.run' },
    ...['a', ...others].map((id) => ({ type: 'comparison', before: `${id}:0`, after: 'a:0' })),
  ];
  const documents = await inspectAll(content);
  const outputs = Object.values(FORMATTERS).map((format) => format(documents.map(withSummary)));
  // What a document's own page shows, such as a ship error, the pages of the set may show too.
  const isOnOwnPage = json(workspace.report({ route: routes[0], revealed: false }, {})).includes(SECRET);
  for (const route of routes) {
    const report = workspace.report({ route, revealed: false }, {});
    if (!report) continue;
    const view = { tables: Object.fromEntries(report.sections.map(({ id }) => [id, { unfolded: true }])) };
    const tables = report.sections.filter(({ table }) => table).map(({ id }) => id);
    const searched = { tables: { steps: { search: route.id === 'verification:0' ? '' : SECRET } } };
    const { link, files, title } = await workspace.share(
      { route },
      {
        base: 'https://a.example/',
        view: searched,
        disclosure,
      },
    );
    const linked = link && (await fromFragment(link.split('#')[1]));
    const html = await workspace.html({ route, revealed: true }, searched, disclosure, new Blob([]));
    outputs.push(
      openedText(await html.text()),
      title,
      json(linked?.view),
      ...(linked?.documents ?? []).map(({ bytes }) => Buffer.from(bytes).toString()),
      ...files.map(textIn),
      workspace.markdown(route, view, disclosure),
      json(workspace.printout({ route, revealed: true }, view)),
      json(route.type === 'document' ? report.document.problems : !isOnOwnPage && report),
      ...tables.flatMap((id) => {
        const revealed = [{ route, revealed: true }, id, { unfolded: true }];
        return [workspace.csv(...revealed).text(), json(workspace.copy(...revealed, 'cells'))];
      }),
    );
  }
  return (await Promise.all(outputs)).join('\n').replaceAll('\0', '');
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
      expect((await everyOutput(content, DEFAULT_DISCLOSURE)).includes(SECRET)).toBe(false);
      expect((await everyOutput(content, FULL_DISCLOSURE)).includes(SECRET)).toBe(true);
    },
  );
});

test.each([
  ['a review', example('review'), example('review')],
  ['unrecognised JSON', { a: 1 }, { a: 2 }],
  ['a report and its receipt', example('verification'), exampleText('receipt')],
  ['a receipt', exampleText('receipt'), { a: 1 }],
])('no export of %s names its folders', async (_, content, other) => {
  const workspace = newWorkspace();
  await workspace.open(
    [
      toInput(content, { path: `/backups/${SECRET}/run.json` }),
      toInput(other, { id: 'b', path: `C:\\${SECRET}2\\run.json` }),
    ],
    () => {},
  );
  for (const route of [
    { type: 'document', id: 'a:0' },
    { type: 'comparison', before: 'a:0', after: 'b:0' },
  ]) {
    if (!workspace.report({ route }, {})) continue;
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
        workspace.markdown(route, {}, DEFAULT_DISCLOSURE),
        workspace.printout({ route }, {}),
        shared,
        openedText(await (await workspace.html({ route }, {}, DEFAULT_DISCLOSURE, new Blob([]))).text()),
      ]),
    ).not.toContain(SECRET);
  }
  expect(workspace.markdown({ type: 'document', id: 'a:0' }, {}, DEFAULT_DISCLOSURE)).toContain(
    '**File:** run.json',
  );
  expect(
    FORMATTERS.markdown((await inspectAll(content, { path: `/${SECRET}/run.json` })).map(withSummary)),
  ).not.toContain(SECRET);
});
