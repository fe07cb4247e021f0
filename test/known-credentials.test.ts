import { describe, expect, test } from 'vitest';
import { KNOWN_FAILURES_TAG } from '../src/model/known-failure.ts';
import { Pages } from '../src/views/pages.ts';
import { tallyglass } from './command.ts';
import { writeFolder } from './sets.ts';
import { inspect, toInput } from './support.ts';

describe('a known failure with a password in its name', () => {
  const scan = (...passwords) => ({
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 't' } },
        results: passwords.map((password) => ({
          ruleId: 'r',
          level: 'error',
          message: { text: `Found password: '${password}'` },
        })),
      },
    ],
  });
  const run = (files, ...args) => tallyglass(args, { cwd: writeFolder(files) });
  const gate = (known, report) =>
    run({ 'known.json': known, 'scan.json': report }, 'check', '.', '--fail-on-outcome', 'failure').status;

  test('is accepted masked, for any password but for no further finding', () => {
    const known = run({ 'scan.json': scan('abc-x', 'abc-y') }, 'accept', '.').stdout;
    expect(known).not.toContain('abc-');
    expect([gate(known, scan('abc-x', 'abc-z')), gate(known, scan('abc-x', 'abc-y', 'new'))]).toEqual([0, 1]);
  });

  test('still matches an entry that has the password, on the page too', async () => {
    const failures = ['abc-y', 'abc-x'].map((password) => ({ name: `r › Found password: '${password}'` }));
    const known = { tallyglass: KNOWN_FAILURES_TAG, failures };
    expect(gate(known, scan('abc-x', 'abc-y'))).toBe(0);
    const pages = new Pages(
      await inspect([toInput(scan('abc-x', 'abc-y')), toInput(known, { id: 'b' })]),
      'page',
    );
    expect(pages.known.acceptedIn(pages.documents[0]).size).toBe(2);
  });
});
