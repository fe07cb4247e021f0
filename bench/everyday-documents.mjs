// Test reports and scans of any size. One test in fifty fails, and one result in ten is an error.

const PER_FILE = 25;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const fileOf = (index) => `src/module-${index % 40}/part-${index}`;
const titleOf = (index) => `keeps the total of order ${index} when a line is removed`;
const traceOf = (file) =>
  [
    'AssertionError: expected 1249 to be 1250',
    ...times(8, (line) => `    at /ci/shop/${file}.test.js:${line + 10}:7`),
  ].join('\n');

export function junitReport(size) {
  const suites = times(size / PER_FILE, (suite) => {
    const name = `${fileOf(suite)}.test.js`;
    const cases = times(PER_FILE, (offset) => {
      const index = suite * PER_FILE + offset;
      const body =
        index % 50 === 7
          ? `<failure message="expected 1249 to be 1250">${traceOf(fileOf(suite))}</failure>`
          : '';
      return `    <testcase classname="${name}" name="${titleOf(index)}" time="${(index % 977) / 1000}">${body}</testcase>\n`;
    });
    return `  <testsuite name="${name}" tests="${PER_FILE}">\n${cases.join('')}  </testsuite>\n`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>\n${suites.join('')}</testsuites>\n`;
}

/** One night of a history, in which about one test in 500 fails. */
export function junitNight(size, night) {
  const suites = times(size / PER_FILE, (suite) => {
    const name = `shop.module${suite % 40}.Part${suite}Test`;
    const cases = times(PER_FILE, (offset) => {
      const index = suite * PER_FILE + offset;
      const end =
        (index * 7 + night) % 499 === 0
          ? `><failure message="expected 1249 to be 1250">${traceOf(fileOf(suite))}</failure></testcase>`
          : '/>';
      return `  <testcase classname="${name}" name="keepsTheTotalOf${index}" time="${((index + night * 31) % 977) / 1000}"${end}\n`;
    });
    return `<testsuite name="${name}" tests="${PER_FILE}">\n${cases.join('')}</testsuite>\n`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>\n${suites.join('')}</testsuites>\n`;
}

export function vitestReport(size) {
  const testResults = times(size / PER_FILE, (suite) => {
    const assertionResults = times(PER_FILE, (offset) => {
      const index = suite * PER_FILE + offset;
      return {
        ancestorTitles: ['cart'],
        fullName: `cart ${titleOf(index)}`,
        status: index % 50 === 7 ? 'failed' : 'passed',
        title: titleOf(index),
        duration: (index % 977) / 8,
        failureMessages: index % 50 === 7 ? [traceOf(fileOf(suite))] : [],
        meta: {},
        tags: [],
      };
    });
    return {
      assertionResults,
      status: suite % 2 ? 'passed' : 'failed',
      message: '',
      name: `/ci/shop/${fileOf(suite)}.test.js`,
    };
  });
  return JSON.stringify({ numTotalTests: size, numFailedTests: size / 50, success: false, testResults });
}

/** @param hasSnippets whether each result quotes its line, which is private */
export function sarifReport(size, hasSnippets) {
  const rules = times(60, (index) => ({
    id: `rule-${index}`,
    shortDescription: { text: `Keep to rule ${index}.` },
  }));
  const results = times(size, (index) => ({
    ruleId: `rule-${index % 60}`,
    ruleIndex: index % 60,
    level: index % 10 === 3 ? 'error' : 'warning',
    message: { text: `'total${index % 300}' is assigned a value but never used.` },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: `${fileOf(Math.floor(index / PER_FILE))}.js` },
          region: {
            startLine: 1 + (index % 400),
            startColumn: 7,
            snippet: hasSnippets ? { text: `const total${index} = 0;` } : undefined,
          },
        },
      },
    ],
  }));
  return JSON.stringify({
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'Shopcheck', rules } }, results }],
  });
}
