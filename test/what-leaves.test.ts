import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ALL_FORMATS } from '../src/formats/list.ts';
import { listPrivacyWarnings } from '../src/inspection/describe.ts';
import { findSensitiveValues } from '../src/inspection/present.ts';
import { forEachContainer } from '../src/intake/walk.ts';
import { DEFAULT_DISCLOSURE, FULL_DISCLOSURE } from '../src/model/sensitive.ts';
import { findInTexts } from '../src/privacy/find-in-texts.ts';
import { redact } from '../src/privacy/redact.ts';
import { replaceValues } from '../src/privacy/value-tree.ts';
import { toShareable } from '../src/sharing/shareable.ts';
import { newApp } from './app.ts';
import { formatCheckOutputs } from './command-here.ts';
import { CREDENTIAL_SHAPES } from './credentials.ts';
import { jobsSchema, silentLeaks, textOfLink } from './jobs.ts';
import { sha256, signed } from './signing.ts';
import { checkOf, edited, example, fromRoot, inspect, inspectOne, SEED, toInput } from './support.ts';

const json = JSON.stringify;
const share = async (content, disclosure = DEFAULT_DISCLOSURE) =>
  toShareable(await inspectOne(content), disclosure).document;
const sharedText = async (content) => String(Buffer.from((await share(content)).bytes));

/** Every way by which a secret leaves an open document. */
async function listLeaks(app, secret) {
  const printed = await formatCheckOutputs(await inspect(app.getState().checked));
  expect(app.getState().page.privacyWarnings).toEqual([]);
  return [
    ...(await silentLeaks(app, secret)),
    ...Object.keys(printed).filter((way) => printed[way].includes(secret)),
  ];
}

/** Adds a member to one of the objects of a JSON text, or an attribute or a child to one of the elements of XML. */
function addMember({ text, document }, place, key, value) {
  const insert = (at, added) => text.slice(0, at) + added + text.slice(at);
  if (document.syntax?.name === 'XML') {
    const tags = [
      ...text
        .replace(/<!\[CDATA\[[^]*?\]\]>|<!--[^]*?-->/g, (data) => ' '.repeat(data.length))
        .matchAll(/<\/?[\w:-]+/g),
    ];
    const { 0: tag, index } = tags[place % tags.length];
    return tag.startsWith('</')
      ? insert(index, `<${key}>${value}</${key}>`)
      : insert(index + tag.length, ` ${key}="${value}"`);
  }
  const starts = document.syntax ? Array.from(text.matchAll(/^\{/gm), ({ index }) => index + 1) : [];
  forEachContainer(
    text,
    document.span.start,
    ([first]) => typeof first?.key === 'string' && starts.push(first.keyStart),
  );
  return insert(starts[place % starts.length], `${json(key)}: ${json(value)}, `);
}

/** Puts a line before each message and output of a report. */
function addToMessages(document, line) {
  const messages = findSensitiveValues(document)
    .filter(({ field }) => field.privacy === 'verbatim')
    .flatMap(({ pointer, field, value }) =>
      // Only a key is passed without a key above it.
      findInTexts({ value }, field, (text, key) => (key ? `${line}\n${text}` : text)).map((found) => ({
        ...found,
        pointer: found.pointer.replace('/value', pointer),
      })),
    );
  const { text, value } = document.content;
  return document.content.document.syntax?.write(replaceValues(value, messages)) ?? redact(text, messages);
}

const FIXTURES = ALL_FORMATS.flatMap(({ id }) =>
  readdirSync(fromRoot(`src/formats/fixtures/${id}`)).map((name) => [
    `${id}/${name}`,
    readFileSync(fromRoot(`src/formats/fixtures/${id}/${name}`)),
  ]),
).filter(([, bytes]) => bytes.length > 0);

describe.each(FIXTURES)('in %s', (path, bytes) => {
  const secrets = fc.stringMatching(/^Zq7[A-Za-z0-9]{21}$/);
  const isOptedIn = async (app, secret) =>
    (await textOfLink(await app.link(FULL_DISCLOSURE))).includes(secret);
  async function open(text) {
    const app = newApp();
    await app.openFile(text, path);
    return app;
  }

  test('a secret under a new key leaves only with the opt-in', async () => {
    const { content, kind } = await inspectOne(bytes);
    const keys = fc.stringMatching(/^x[a-z]{3,8}$/);
    const property = fc.asyncProperty(fc.noBias(fc.nat()), keys, secrets, async (place, key, secret) => {
      const app = await open(addMember(content, place, key, secret));
      // Where keys are data, such as the names of packages, the new member is a broken row that the page shows.
      fc.pre(app.shown().verdict !== 'invalid');
      expect([app.shown().kind, await listLeaks(app, secret), await isOptedIn(app, secret)]).toEqual([
        kind.id,
        [],
        true,
      ]);
    });
    await fc.assert(property, { seed: SEED, numRuns: 3 });
  });

  test('a credential of each shape in the messages leaves only with the opt-in', async () => {
    const document = await inspectOne(bytes);
    const [secret] = fc.sample(secrets, { seed: SEED, numRuns: 1 });
    const lines = Object.values(CREDENTIAL_SHAPES).map((write) => write(secret));
    // A key that is cut short masks all that follows, and so would hide a shape that is missed.
    const whole = lines.filter((line) => !line.startsWith('key '));
    for (const line of [whole.join('\n'), ...lines.filter((one) => !whole.includes(one))]) {
      const text = addToMessages(document, line);
      if (!text.includes(secret))
        return expect(findSensitiveValues(document).filter(({ value }) => value)).toEqual([]);
      const app = await open(text);
      expect([await listLeaks(app, secret), await isOptedIn(app, secret)]).toEqual([[], true]);
    }
  });
});

describe('a shared test run', () => {
  test('in JSON keeps its formatting, and loses what is not read and the earlier value of a repeated key', async () => {
    const run = (more, name) =>
      `{\n "numTotalTests": 1,${more}\n "testResults": [{"name": ${name}"name": "a.js", "assertionResults": [{"title": "t", "status": "passed"}]}]\n}`;
    expect(await sharedText(run('\n "host": {"a": 1},', '"b.js", '))).toBe(run('', '"[removed]", '));
  });

  test('in XML loses what stands before its root, and its texts stay exact', async () => {
    const xml = `<?xml version="1.0"?><!-- run by ann -->
<testsuite name="a&amp;b"><testcase name="t&#10;&quot;u"><failure>1 &lt; <![CDATA[2 & ]]>3&#13;</failure></testcase></testsuite>`;
    expect(await sharedText(xml)).toBe(`<testsuite name="a&amp;b">
 <testcase name="t&#10;&quot;u">
  <failure>1 &lt; 2 &amp; 3&#13;</failure>
 </testcase>
</testsuite>
`);
  });

  test.each([
    '<?xml version="1.0"?><!-- ann -->%',
    '%<!-- ann -->',
    '%<?ci ann?>',
    '<testsuite name="a"><?ci ann?></testsuite>',
  ])('in XML loses the aside of %s, even if all else is read', async (xml) => {
    const text = await sharedText(xml.replace('%', '<testsuite name="a"><testcase name="t"/></testsuite>'));
    expect(text).toMatch(/^<testsuite name="a"/);
    expect(text).not.toContain('ann');
  });

  test('leaves whole when it is inspected as plain JSON', async () => {
    const run = { numTotalTests: 0, testResults: [], host: 'ci-1' };
    const plain = await inspectOne(run, { choices: { 'a:0': { kind: 'plain' } } });
    expect(toShareable(plain, DEFAULT_DISCLOSURE).isChanged).toBe(false);
  });
});

test('the argument for a password in a SARIF message does not leave', async () => {
  const result = { ruleId: 'r', message: { text: "Found password: '{0}'", arguments: ['hunter2'] } };
  const scan = { version: '2.1.0', runs: [{ tool: { driver: { name: 't' } }, results: [result] }] };
  expect(await sharedText(scan)).not.toContain('hunter2');
});

test('the record of an edited report says so, to the recipient of a link too', async () => {
  const [app, recipient] = [newApp(), newApp()];
  await app.openFile(example('check'));
  expect(await app.markdown()).not.toContain('edited');
  await app.type('1', (text) => `${text} `);
  await recipient.openText(await app.link());
  for (const reader of [app, recipient])
    expect(await reader.markdown()).toContain('was edited in Tallyglass');
});

describe('a credential', () => {
  const TOKEN = 'ghp_Zq7Zq7Zq7Zq7';

  test('is masked in plain JSON, as a key too, while counts stay', async () => {
    const text = `{"accounts": 42, "token": 5, "api_key": "a", "api_key": "b", "${TOKEN}": 1, "${TOKEN}8": ["x ${TOKEN}"]}`;
    expect(await sharedText(text)).toBe(
      '{"accounts": 42, "token": 5, "api_key": "[removed]", "api_key": "[removed]", "[removed]": 1, "[removed] (2)": ["x [removed]"]}',
    );
  });

  test('is masked where its name stands beside it or above it', async () => {
    const settings = (secret) => ({
      env: [
        { name: 'DB_PASSWORD', value: secret },
        { name: 'LANG', value: 'C' },
      ],
      apiKey: { type: 'text', default: secret },
      argv: ['login', '--password', secret, '--token', '--quiet', 'shop'],
      dependentRequired: { password: ['user'] },
    });
    expect(JSON.parse(await sharedText(settings('swordfish')))).toEqual(settings('[removed]'));
  });

  test('is masked where each line of a private key is a text of its own', async () => {
    const lines = (...key) => ({
      output: [
        '-----BEGIN EC PRIVATE KEY-----\n',
        ...key,
        'PASS\n',
        '-----END EC PRIVATE KEY-----\n',
        'a'.repeat(64),
      ],
    });
    expect(JSON.parse(await sharedText(lines(`  ${'Zq7/'.repeat(16)}\n`, 'Zq==\n')))).toEqual(
      lines('  [removed]\n', '[removed]\n'),
    );
  });

  test('in a file’s name is masked in a link, and gets a warning for the other ways out', async () => {
    const app = newApp();
    await app.openAll({ [`${TOKEN}.json`]: example('check'), 'b.json': example('review') });
    expect(app.getState().page.privacyWarnings).toEqual([
      expect.stringContaining('The name of “[removed].json”'),
    ]);
    expect(await app.link()).toContain('=%5Bremoved%5D.json&');
  });

  test('shows on the sender’s own page, but in no problem', async () => {
    const app = newApp();
    const run = edited(example('manifest'), {
      '/payload/targets/3/error': `no ${TOKEN}`,
      [`/payload/${TOKEN}`]: 1,
      '/complete': TOKEN,
    });
    await app.openFile(run);
    expect(json(app.getState().page.summary.failures)).toContain(TOKEN);
    expect(app.shown().problems.length).toBeGreaterThan(0);
    expect(json(app.shown().problems)).not.toContain(TOKEN);
    expect(await listLeaks(app, TOKEN)).toEqual([]);
  });

  test('turns a signed review into a plain one', async () => {
    const review = { tool: 't', rating: 1, outcome: 'success', text: `It logged ${TOKEN}` };
    expect(JSON.parse(await sharedText(signed(json(review))))).toEqual({
      ...review,
      text: 'It logged [removed]',
    });
  });

  test('leaves a receipt paired, and skips its hash', async () => {
    const receipt = json({ ...example('receipt'), note: TOKEN });
    const { bytes, provenance } = await share(receipt);
    const report = edited(example('verification'), { '/receipt/sha256': sha256(receipt) });
    const [received] = await inspect([toInput(report), toInput(bytes, { id: 'b', provenance })]);
    expect([received.companions, checkOf(received, 'verification/receipt-hash').status]).toEqual([
      ['b:0'],
      'skipped',
    ]);
  });
});

describe('a value that a schema makes private', () => {
  const OWNER = 'ann@example.com';
  const report = {
    $schema: 'schema.json',
    jobs: [
      { name: 'unit', result: 'fail', owner: OWNER, error: `${OWNER} has no quota` },
      { name: 'lint', result: 'pass', owner: 'ok' },
    ],
    notified: { [OWNER]: 'ok' },
    last: OWNER,
  };
  const keywords = {
    properties: {
      jobs: { items: { properties: { error: { pattern: '^\\S+ has' } } } },
      notified: { required: [OWNER], properties: { [OWNER]: { const: 'ok' } }, additionalProperties: false },
      last: { enum: [OWNER, 'nobody'] },
    },
  };
  async function openAll(paths = ['/jobs/*/owner']) {
    const app = newApp();
    await app.openAll({
      '1.json': report,
      'other.json': { log: `mailed ${OWNER}` },
      'schema.json': jobsSchema({ private: paths }, keywords),
    });
    return app;
  }

  test.each(['1:0', '2:0', '3:0'])('is in no output of document %s', async (id) => {
    const app = await openAll();
    await app.navigate({ type: 'document', id });
    expect(await listLeaks(app, OWNER)).toEqual([]);
  });

  test('leaves the recipient the rest of each text, a short value elsewhere, and no new problem', async () => {
    const [app, recipient] = [await openAll(), newApp()];
    await app.navigate({ type: 'document', id: '1:0' });
    const link = await app.link();
    expect(await textOfLink(link)).toMatch(/"\[removed 1\] has no quota".*"\[removed 1\]": "ok"/s);
    await recipient.openText(link);
    expect([recipient.shown().kind, recipient.shown().problems]).toEqual(['custom', []]);
  });

  test('gets a warning with the reason if its schema is a recipe without `$schema`', async () => {
    const documents = await inspect([
      toInput(report),
      toInput({ ...jobsSchema(), $schema: undefined }, { id: 'b' }),
    ]);
    expect(listPrivacyWarnings(documents).join()).toContain('cannot be used, since it lacks "$schema"');
  });

  test('gets a warning if its path finds nothing in any open document', async () => {
    const warnings = async (paths) =>
      listPrivacyWarnings(await inspect((await openAll(paths)).getState().checked));
    expect(await warnings(['/owner'])).toEqual([
      expect.stringContaining('“schema.json” finds nothing private at “/owner”'),
    ]);
    expect(await warnings(['/log'])).toEqual([]);
  });
});
