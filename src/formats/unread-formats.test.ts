import { expect, test } from 'vitest';
import { tallyglassHere } from '../../test/command-here.ts';
import { writeFolder, zipOf } from '../../test/sets.ts';
import { inspectAll, inspectOne } from '../../test/support.ts';

const JUNIT = '<testsuite name="web"><testcase name="loads"/></testsuite>';
const TESTNG = '<?xml version="1.0"?>\n<!-- nightly -->\n<testng-results failed="1"></testng-results>';
const TAP = 'TAP version 13\nnot ok 1 - pays\n  ---\n  actual: {"total": 11}\n  ...\n1..1\n';
const KARMA = { browsers: {}, result: {}, summary: { failed: 1, exitCode: 1 } };

test.each([
  ['TestNG', TESTNG],
  ['Robot', '<robot generator="Robot 7.0"><suite/></robot>'],
  ['Boost', '<TestLog><Error/></TestLog>'],
  ['Catch2', '<Catch2TestRun name="a"/>'],
  ['doctest', '<doctest binary="a"/>'],
  ['xUnit.net 1', '<assembly name="a.dll" run-date="2014-11-28"/>'],
  ['Checkstyle', '<checkstyle version="4.3"/>'],
  ['PMD', '<pmd version="7"/>'],
  ['SpotBugs', '<BugCollection version="4"/>'],
  ['Android Lint', '<issues format="6" by="lint 8.2.0"/>'],
  ['TAP', TAP],
  ['TAP', '1..2\nok 1 pays\nnot ok 2 leaves\n'],
  ['Dart', '{"protocolVersion":"0.1.1","runnerVersion":"1.25.0","type":"start","time":0}\n{"type":"done"}'],
  [
    'Cucumber',
    '{"meta":{"protocolVersion":"27.0.0","implementation":{"name":"cucumber-js"}}}\n{"source":{}}',
  ],
  ['Rust', '{ "type": "suite", "event": "started", "test_count": 1 }\n{ "type": "suite", "event": "ok" }'],
])('a report of %s is named, as one unreadable document', async (name, text) => {
  const message = expect.stringMatching(new RegExp(`${name}.*does not read.*--ignore`));
  expect(await inspectAll(text)).toMatchObject([{ verdict: 'unreadable', problems: [{ message }] }]);
});

test('Karma’s JSON is named, and stays readable for a user’s schema', async () => {
  expect(await inspectOne(KARMA)).toMatchObject({
    verdict: 'unrecognised',
    nearestKind: expect.stringContaining('karma-junit-reporter'),
  });
});

async function listOpened(files, path = '.') {
  const { stdout } = await tallyglassHere(['check', path, '--format=json'], { cwd: writeFolder(files) });
  return JSON.parse(stdout).documents.map(({ name, verdict }) => `${name.split('/').at(-1)} ${verdict}`);
}

const UNREAD = { 'k.json': KARMA, 'node.tap': TAP, 'testng-results.xml': TESTNG };
const OPENED = [
  'k.json unrecognised',
  'node.tap unreadable',
  'testng-results.xml unreadable',
  'web.xml consistent',
];
const copies = { 'copy.xml': JUNIT, ...UNREAD };

test.each([
  ['a folder', { ...UNREAD, 'web.xml': JUNIT }],
  ['a zip', { 'all.zip': zipOf({ ...UNREAD, 'web.xml': JUNIT }) }, 'all.zip'],
  ['a zip beside a report', { 'api.zip': zipOf(copies), 'web.xml': JUNIT }],
  ['an inner zip', { 'all.zip': zipOf({ 'api.zip': zipOf(copies), 'web.xml': JUNIT }) }, 'all.zip'],
  ['a zip in an inner zip', { 'api.zip': zipOf({ 'more.zip': zipOf(copies) }), 'web.xml': JUNIT }],
  ['a folder of zips', { 'api.zip': zipOf(UNREAD), 'web.zip': zipOf({ 'web.xml': JUNIT }) }],
])('reports that are not read are opened in %s', async (_, files, path) => {
  expect(await listOpened(files, path)).toEqual(OPENED);
});

test('files that are no reports stay passed over', async () => {
  const files = {
    'pom.xml': '<project><checkstyle/></project>',
    'assembly.xml': '<assembly xmlns="urn:maven"><id>all</id></assembly>',
    'coverage.xml': '<?xml version="1.0"?>\n<coverage line-rate="1"/>',
    'arm.xml': '<robot name="arm"/>',
    'lint-baseline.xml': '<issues format="6" by="lint 8.2.0" type="baseline"/>',
    'build.log': `installing\n${TAP}`,
    'damaged.zip': zipOf({ 'a.xml': JUNIT }).subarray(0, 40),
  };
  expect(await listOpened({ ...files, 'web.xml': JUNIT })).toEqual(['web.xml consistent']);
});

test('an empty TRX file in a folder is opened, since a runner that crashes leaves one', async () => {
  expect(await listOpened({ 'api.trx': '', 'web.xml': JUNIT })).toEqual([
    'api.trx unreadable',
    'web.xml consistent',
  ]);
});
