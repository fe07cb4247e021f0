import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parsePermalink } from '../src/sharing/permalink.ts';
import { groupBy } from '../src/lib/lists.ts';
import { ALL_RULES, exampleText, fromRoot } from './support.ts';

const TITLES = {
  json: 'Every kind',
  tests: 'Test runs',
  findings: 'Scans',
  'known-failures': 'Known failures',
  verification: 'model-eol verification',
  compatibility: 'VeloPair compatibility',
  review: 'Anchor Terminal review',
  run: 'bentoo run: the envelope',
  check: 'bentoo run: `autoupdate.check`',
  compare: 'bentoo run: `overlay.compare`',
  manifest: 'bentoo run: `overlay.manifest`',
  snapshot: 'bentoo run: `snapshot.run`',
  validate: 'bentoo run: `overlay.validate`',
};

const INTRODUCTION = `# Rules

This page is made from the rules' own data by \`npm run docs\`. Rule ids and severities stay the same in every release. [A schema of your own](schemas.md) adds its rules to these.

| Worst problem | Meaning | Verdict |
| --- | --- | --- |
| error | The document is not valid as its kind | \`invalid\` |
| warning | It is valid, but disagrees with itself or with its format's documentation | \`inconsistent\` |
| note, or none | At most something worth knowing | \`consistent\` |

JSON of no known kind is \`unrecognised\`. Text that is neither JSON nor JUnit XML, or is over a limit, is \`unreadable\`.
A verdict judges the document and not the run: a faithful report of a failure is \`consistent\`.

A rule passes over a row in which it needs a value that the schema rejected, checks the other rows, and says so.
It is skipped, with its reason, when it needs such a value for a total, a field that was removed before sharing, or
evidence that is not open. It also gives up after 1,000 broken rows of one list. In the run rules a null list counts as empty.
`;

test('docs/rules.md is up to date', async () => {
  const tables = [...groupBy(ALL_RULES, ({ id }) => (id === 'schema' ? 'json' : id.split('/')[0]))].map(
    ([prefix, rules]) => {
      const rows = rules
        .map(({ id, severity, description }) => `| \`${id}\` | ${severity} | ${description} |\n`)
        .join('');
      return `## ${TITLES[prefix] ?? prefix}\n\n| Rule | Severity | What must hold |\n| --- | --- | --- |\n${rows}`;
    },
  );
  await expect([INTRODUCTION, ...tables].join('\n')).toMatchFileSnapshot(fromRoot('docs/rules.md'));
});

test('the one-liner in docs/sharing.md makes a link that opens', async () => {
  const [, command] = /```sh\n(echo .*#doc=.*)\n```/.exec(readFileSync(fromRoot('docs/sharing.md'), 'utf8'));
  const link = execFileSync('sh', ['-c', command], { cwd: fromRoot('public/examples'), encoding: 'utf8' });
  const { documents } = await parsePermalink(link.trim().split('#')[1]);
  expect(Buffer.from(documents[0].bytes).toString()).toBe(exampleText('compare'));
});
