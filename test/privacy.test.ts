import { describe, expect, test } from 'vitest';
import { FORMATTERS } from '../src/cli/formats.ts';
import { KINDS } from '../src/kinds.ts';
import { fromFragment } from '../src/sharing/permalink.ts';
import { FULL_DISCLOSURE, DEFAULT_DISCLOSURE } from '../src/privacy/matcher.ts';
import { toShareable } from '../src/sharing/shareable.ts';
import { createWorkspace } from '../src/worker/workspace.ts';
import { signed } from './signing.ts';
import { checkOf, edited, example, inspectAll, inspectOne, rulesOf, toInput } from './support.ts';

const SECRET = 'S3CRET';
const review = {
  ...example('review'),
  account: SECRET,
  proof: SECRET,
  signedResponses: [{ body: SECRET, [SECRET]: 1 }],
};
const bundle = edited(example('bundle'), {
  '/rider/profile_id': SECRET,
  '/ride_profile/volume': SECRET,
  '/bike/instance/frame_number': SECRET,
  '/compatibility/breakdown/1/note': SECRET,
});
const snapshot = edited(example('snapshot'), {
  '/payload/steps/5/error': SECRET,
  '/payload/steps/5/target': `me@${SECRET}`,
  '/payload/steps/7': { subvolume: '', step: 'gfs', target: 'attic', success: false, error: SECRET },
});
const json = JSON.stringify;

const PLANTED = {
  'a review': review,
  'an invalid review': { ...review, account: [SECRET], proof: { SECRET }, signedResponses: SECRET },
  'a review with a repeated key': json(review).replace(
    /}$/,
    `,"\\u0061ccount":"x","signedResponses":[{"${SECRET}":1,"${SECRET}":2}]}`,
  ),
  'an unrecognised review': { ...review, rating: undefined, outcome: undefined },
  'a review inside other JSON': { items: [{ review }] },
  'a review in a log': `Title\n${json(review, null, 2)}\ndone ${SECRET}`,
  'a review in UTF-16': Buffer.from(`\ufeff${json(review)}`, 'utf16le'),
  'a signed review': signed(json(review)),
  'a signed review with a repeated body': json(signed(json(review))).replace(
    /}$/,
    `,"body":${json(json({ tool: 't', rating: 1, outcome: 'success' }))}}`,
  ),
  'a signed review with a broken body': signed(json(review).slice(0, -1)),
  'a body without its signature': { body: json(review) },
  'a body without its opening brace': signed(json(review).slice(1)),
  'a body encoded twice': signed(json(json(review))),
  'a review as a string': json(json(review)),
  'a review in a log message': { lines: [`sent ${json(review)}`] },
  'a review with misspelt keys': { tool: 't', rating: 1, Account: SECRET, signed_responses: [SECRET] },
  'a hidden object with a repeated key': `{"tool":"t","rating":1,"x":{"account":{"${SECRET}":1,"${SECRET}":2}},"x":1}`,
  'a step of an unknown word with a target': edited(snapshot, { '/payload/steps/5/step': 'mirror' }),
  'a Bundle': bundle,
  'a Bundle without a score': { ...bundle, compatibility: undefined },
  'a Bundle with a list of scores': { ...bundle, compatibility: [bundle.compatibility] },
  'a Bundle with a repeated bike': json(bundle).replace(/}$/, ',"bike":{}}'),
  'a snapshot': snapshot,
  'a snapshot of an unknown kind': { ...snapshot, kind: 'snapshot.other' },
  'a snapshot under the wrong kind': { ...snapshot, kind: 'overlay.compare' },
  'a snapshot’s payload alone': snapshot.payload,
  'a step with a repeated word': json(snapshot).replace(`"error":"${SECRET}"`, '$&,"step":"create"'),
  'a snapshot with a repeated payload': json(snapshot).replace(/}$/, ',"payload":{}}'),
  'unreadable text': json(review).slice(0, -1),
};

async function everyOutput(content, disclosure) {
  const workspace = createWorkspace();
  await workspace.open(
    [
      toInput(content),
      toInput(content, { id: 'b' }),
      ...['review', 'bundle', 'snapshot'].map((id) => toInput(example(id), { id })),
    ],
    () => {},
  );
  const routes = [
    { page: 'document', id: 'a:0' },
    { page: 'overview' },
    ...['b', 'review', 'bundle', 'snapshot'].map((id) => ({
      page: 'comparison',
      before: `${id}:0`,
      after: 'a:0',
    })),
  ];
  const outputs = Object.values(FORMATTERS).map(async (format) => format(await inspectAll(content)));
  for (const route of routes) {
    const report = workspace.report({ route, revealed: false }, {});
    if (!report) continue;
    const view = { tables: Object.fromEntries(report.sections.map(({ id }) => [id, { unfolded: true }])) };
    const { link, files, title } = await workspace.share(route, {
      base: 'https://a.example/',
      view: { tables: { steps: { search: SECRET } } },
      disclosure,
    });
    const linked = link && (await fromFragment(link.split('#')[1]));
    outputs.push(
      title,
      json(linked?.view),
      ...(linked?.documents ?? []).map(({ bytes }) => Buffer.from(bytes).toString()),
      ...files.map((file) => file.content.text()),
      workspace.markdown(route, view, disclosure),
      json(workspace.printout(route, view)),
      json(route.page === 'document' ? report.document.problems.map(({ message }) => message) : report),
      ...report.sections.map(({ id }) => workspace.csv(route, id, { unfolded: true })?.text()),
    );
  }
  return (await Promise.all(outputs)).join('\n').replaceAll('\0', '');
}

describe('a secret planted in every private field', () => {
  test('is planted in all of them', async () => {
    const found = new Set();
    for (const content of Object.values(PLANTED))
      for (const { field } of (await inspectOne(content)).secrets) found.add(field);
    expect(found).toEqual(
      new Set(
        KINDS.flatMap(({ sensitive = [] }) => sensitive.filter(({ privacy }) => privacy === 'private')),
      ),
    );
  });

  test.each(Object.entries(PLANTED))(
    'of %s is in no default output, but in an opted-in one',
    async (_, content) => {
      expect(await everyOutput(content, DEFAULT_DISCLOSURE)).not.toContain(SECRET);
      expect(await everyOutput(content, FULL_DISCLOSURE)).toContain(SECRET);
    },
  );
});

describe('removal', () => {
  const share = async (content, disclosure = DEFAULT_DISCLOSURE) =>
    toShareable(await inspectOne(content), disclosure);
  const sharedText = async (content, disclosure = DEFAULT_DISCLOSURE) =>
    Buffer.from((await share(content, disclosure)).document.bytes).toString();

  test.each([
    ['{ "account" : "x",\r\n  "tool":"t" ,"rating": 1.0 }\n', '{ "tool":"t" ,"rating": 1.0 }\n'],
    [
      '{\n  "tool": "\\u00e9",\n  "proof": "x",\n  "rating": 1,\n  "account": "x",\n  "account": "y"\n}',
      '{\n  "tool": "\\u00e9",\n  "rating": 1\n}',
    ],
    ['[{"account": 1, "proof": {"account": 2}}, 12345678901234567890]', '[{}, 12345678901234567890]'],
  ])('leaves the rest of %j as it was', async (text, expected) => {
    expect(await sharedText(text)).toBe(expected);
  });

  test('leaves the bytes alone when there is nothing to remove', async () => {
    const bytes = Buffer.from(
      `\ufeff${json({ tool: 't', rating: 1, outcome: 'success', evidence: [{ account: 'public' }] })}\r\n`,
      'utf16le',
    );
    expect(Buffer.from((await share(bytes)).document.bytes)).toEqual(bytes);
  });

  test.each([
    ['review', { ...review, signedResponses: [{}] }, 'review/response-bodies'],
    ['signed review', signed(json(example('review'))), 'review/signature'],
    ['Bundle', example('bundle'), 'compatibility/bundle-refs'],
    [
      'snapshot',
      edited(example('snapshot'), { '/payload/steps/5/target': 'me@host' }),
      'snapshot/target-address',
    ],
  ])('adds no problem to a %s, and skips what needed the fields', async (_, content, rule) => {
    const { bytes, removed } = (await share(content, { private: false, verbatim: false })).document;
    const received = await inspectOne(bytes, { removed });
    expect(rulesOf(received)).toEqual([]);
    expect(checkOf(received, rule)).toMatchObject({
      outcome: 'skipped',
      reason: expect.stringContaining('removed'),
    });
  });

  test('leaves alone an error that is null', async () => {
    expect(
      JSON.parse(await sharedText(edited(example('snapshot'), { '/payload/steps/2/error': null }))).payload
        .steps[2].error,
    ).toBeNull();
  });

  test('keeps verbatim text unless asked', async () => {
    expect(await sharedText(example('snapshot'))).toContain('No space left');
    expect(await sharedText(example('snapshot'), { private: false, verbatim: false })).not.toContain(
      'No space left',
    );
  });

  test('shares a signed review whole if it has nothing private, and else as a plain one', async () => {
    const plain = signed(json({ tool: 't', rating: 1, outcome: 'success' }));
    expect(JSON.parse(await sharedText(plain))).toEqual(plain);
    expect(await share(signed(json(review)))).toMatchObject({ losesSignature: true });
    expect(JSON.parse(await sharedText(signed(json(review))))).toEqual({
      ...example('review'),
      account: undefined,
      proof: undefined,
    });
  });
});
