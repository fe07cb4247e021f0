import { describe, expect, test } from 'vitest';
import { buildSummary, readReport } from '../src/inspection/present.ts';
import { check } from '../src/library/index.ts';
import { sarif } from './everyday-reports.ts';
import { inspectOne } from './support.ts';

const summarise = async (content) => buildSummary(await inspectOne(content), 'page');
const listSubjects = async (content) => readReport(await inspectOne(content), 'page').subjects;
const at = (uri, uriBaseId) => ({ physicalLocation: { artifactLocation: { uri, uriBaseId } } });
const withRun = (run, driver = {}) => ({
  version: '2.1.0',
  runs: [{ tool: { driver: { name: 'Shopcheck', ...driver } }, ...run }],
});
const RESULT = { ruleId: 'R', message: { text: 'No.' } };

describe('SARIF’s locations', () => {
  test('each is a finding, and accepting the first accepts no other', async () => {
    expect(
      await listSubjects(sarif(['a.js R'], { result: { locations: [at('a.js'), at('b.js')] } })),
    ).toMatchObject([
      { name: 'a.js › R › Do not.', outcome: 'failure' },
      { name: 'b.js › R › Do not.', outcome: 'failure', formerNames: undefined },
    ]);
  });

  const CHAIN = {
    TOP: { uri: 'file:///ci/' },
    A: { uri: 'a/', uriBaseId: 'TOP' },
    B: { uri: 'b/', uriBaseId: 'A' },
  };
  const TWO = { A: { uri: 'file:///ci/17/api/' }, B: { uri: 'file:///ci/17/web/' } };
  test.each([
    ['a chain', CHAIN, at('x.c', 'B'), 'a/b/x.c', 'b/x.c'],
    ['one of two roots', TWO, at('x.c', 'B'), 'web/x.c', 'x.c'],
    ['one of two roots, by its whole path', TWO, at('file:///ci/17/api/x.c'), 'api/x.c', 'x.c'],
    ['a root inside another', { ...TWO, ALL: { uri: 'file:///ci/17/' } }, at('x.c', 'A'), 'api/x.c', 'x.c'],
    [
      'the project’s root among others',
      { ...TWO, SRCROOT: { uri: 'file:///shop/' } },
      at('x.c', 'SRCROOT'),
      'x.c',
    ],
    ['the only root', { ROOT: { uri: 'file:///' } }, at('lib/x.c', 'ROOT'), 'lib/x.c'],
    ['a base that is not defined', undefined, at('x.c', 'ROOT'), 'x.c'],
    ['a base under itself', { A: { uri: 'a/', uriBaseId: 'A' } }, at('x.c', 'A'), 'a/x.c'],
  ])('under %s', async (_, originalUriBaseIds, location, file, formerFile) => {
    const results = [{ ...RESULT, locations: [location] }];
    expect(await listSubjects(withRun({ results, originalUriBaseIds }))).toMatchObject([
      { name: `${file} › R › No.`, formerNames: formerFile && [`${formerFile} › R › No.`] },
    ]);
  });
});

const rated = (score) => ({
  id: 'R',
  defaultConfiguration: { level: 'warning' },
  properties: { 'security-severity': score },
});
const GUID = '5b0e7c1a-3d42-4f6b-8a19-c2d4e6f80a13';
test.each([
  ['no level anywhere', {}, [], 'errors'],
  ['no level, where another rule has one', {}, [{ ...rated(), id: 'S' }], 'warnings'],
  ['a high security severity', { level: 'warning' }, [rated('7.0')], 'errors'],
  ['a medium security severity', {}, [rated('6.9')], 'warnings'],
  ['a result to review', { kind: 'review' }, [], 'warnings'],
  ['an open result', { kind: 'open', level: 'none' }, [], 'warnings'],
  ['an unknown kind', { kind: 'bad', level: 'error' }, [], 'errors'],
  ['an unknown level', { level: 'fatal' }, [], 'errors'],
  [
    'a rule that is named by its guid',
    { ruleId: undefined, rule: { guid: GUID } },
    [{ id: 'R', guid: GUID, defaultConfiguration: { level: 'note' } }],
    'notes',
  ],
])('SARIF’s level for %s', async (_, result, rules, level) => {
  expect((await summarise(withRun({ results: [{ ...RESULT, ...result }] }, { rules }))).counts[level]).toBe(
    1,
  );
});

test('a rule is found in the extension that a result names', async () => {
  const declare = (level) => [{ id: 'R', defaultConfiguration: { level } }];
  const tool = {
    driver: { name: 'Shopcheck', rules: declare('note') },
    extensions: [{ name: 'pack', rules: declare('error') }],
  };
  const results = [{ ...RESULT, rule: { toolComponent: { name: 'pack' } } }];
  expect((await summarise(withRun({ tool, results }))).counts.errors).toBe(1);
});

test('a scan whose results are in other files is incomplete', async () => {
  const externalPropertyFileReferences = { results: [{ location: { uri: 'more.json' } }] };
  expect(await summarise(withRun({ results: [], externalPropertyFileReferences }))).toMatchObject({
    outcome: 'incomplete',
    caveats: [expect.stringContaining('other files')],
  });
});

test('a notification has the level and the message of its descriptor', async () => {
  const notifications = [
    {
      id: 'N',
      defaultConfiguration: { level: 'error' },
      messageStrings: { full: { text: 'The disk is full.' } },
    },
  ];
  const invocations = [
    { toolExecutionNotifications: [{ descriptor: { index: 0 }, message: { id: 'full' } }] },
  ];
  expect((await summarise(withRun({ results: [], invocations }, { notifications }))).failures).toMatchObject([
    { name: 'Shopcheck failed', reason: 'The disk is full.' },
  ]);
});

test.each([
  ['warning', { executionSuccessful: false }, 2],
  ['error', { toolExecutionNotifications: [{ level: 'error', message: { text: 'Out of memory' } }] }, 2],
  // A compiler calls a run unsuccessful that found an error.
  ['error', { executionSuccessful: false }, 0],
])('with all failures known, a scan with one %s that says %j exits %i', async (level, invocation, status) => {
  const scan = withRun({
    results: [{ ...RESULT, level, locations: [at('a.js')] }],
    invocations: [{ executionSuccessful: true, ...invocation }],
  });
  const known = { tallyglass: 'known-failures@1', failures: [{ name: '*' }] };
  const inputs = [scan, known].map((value, index) => ({
    name: `${index}.json`,
    content: JSON.stringify(value),
  }));
  expect((await check(inputs, { failOnOutcome: 'failure' })).exitStatus).toBe(status);
});
