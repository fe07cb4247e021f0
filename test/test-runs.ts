/**
 * A CTRF report of some tests, which are all in one file.
 * @param tests by name: a status, or the members of the test's row
 */
export function ctrf(tests, { tool = 'Vitest', commit, file = 'a.test.js' } = {}) {
  const rows = Object.entries(tests).map(([name, test]) => {
    const row = {
      name,
      status: 'passed',
      duration: 1,
      filePath: file,
      line: 3,
      ...(typeof test === 'string' ? { status: test } : test),
    };
    return row.status === 'failed' ? { message: `${name} went wrong`, ...row } : row;
  });
  const count = (word) => rows.filter(({ status }) => status === word).length;
  const summary = {
    tests: rows.length,
    passed: count('passed'),
    failed: count('failed'),
    skipped: count('skipped'),
  };
  return { results: { tool: { name: tool }, summary, tests: rows, environment: { commit } } };
}
