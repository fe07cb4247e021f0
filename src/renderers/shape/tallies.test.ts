import { expect, test } from 'vitest';
import { arrangeRows } from '../../tables/arrange.ts';
import { shapeSections } from './sections.ts';

/** The header's counts, each with the number of rows that a click on it shows. */
function readHeader(value) {
  const sections = shapeSections(value);
  return sections[0].tally.map(({ value: count, label, rows: { section, column, word } }) => {
    const { table } = sections.find(({ id }) => id === section);
    return [`${count} ${label}`, arrangeRows(table, { filters: { [column]: [word] } }).rows.length];
  });
}

test('a plan’s lists of actions are counted word by word', () => {
  const changes = [['create'], ['create'], ['update'], ['delete', 'create'], ['no-op']].map(
    (actions, index) => ({
      address: `bucket.b${index}`,
      mode: 'managed',
      type: 'bucket',
      change: { actions, before: null, after: { name: `b${index}` } },
    }),
  );
  const resources = changes.map(({ address, type }) => ({ address, type, values: { name: address } }));
  expect(readHeader({ planned_values: { root_module: { resources } }, resource_changes: changes })).toEqual([
    ['3 create', 3],
    ['1 update', 1],
    ['1 delete', 1],
    ['1 no-op', 1],
  ]);
});

const medium = [1, 2, 3, 4].map((id) => ({ VulnerabilityID: `V-${id}`, PkgName: 'p', Severity: 'MEDIUM' }));

test.each([1, 2])('the header has the %i critical findings of another list', (length) => {
  const Secrets = Array.from({ length }, (_, line) => ({
    RuleID: 'key',
    Severity: 'CRITICAL',
    StartLine: line,
  }));
  expect(
    readHeader({
      Results: [
        { Target: 'a', Vulnerabilities: medium },
        { Target: 'b', Secrets },
      ],
    }),
  ).toEqual([
    [`${length} CRITICAL in Secrets`, length],
    ['4 MEDIUM in Vulnerabilities', 4],
  ]);
});

test('the header counts neither the levels of configured rules, nor a failure again for the file that holds it', () => {
  const tests = ['passed', 'passed', 'failed'].map((status, index) => ({ title: `t${index}`, status }));
  const value = {
    rules: ['a', 'b'].map((id) => ({ id, level: 'error' })),
    files: ['a', 'b'].map((path) => ({ path, status: 'failed', tests })),
  };
  expect(readHeader(value)).toEqual([
    ['4 passed', 4],
    ['2 failed', 2],
  ]);
});
