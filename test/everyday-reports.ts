// Small reports in the formats of everyday tools. Tests are given as marks by `file title`: P, F or S.

const STATUSES = { P: 'passed', F: 'failed', S: 'skipped' };
const rowsOf = (marks) =>
  Object.entries(marks).map(([name, mark]) => ({
    file: name.split(' ')[0],
    title: name.split(' ')[1],
    status: STATUSES[mark],
  }));
const count = (rows, wanted) => rows.filter(({ status }) => status === wanted).length;
const distinct = (values) => [...new Set(values)];

/** A file without a title failed to load. */
export function vitest(marks, folder = '/ci/shop') {
  const rows = rowsOf(marks);
  const tests = rows.filter(({ title }) => title);
  return {
    numTotalTests: tests.length,
    numFailedTests: count(tests, 'failed'),
    success: count(rows, 'failed') === 0,
    testResults: distinct(rows.map(({ file }) => file)).map((name) => ({
      name: `${folder}/${name}`,
      status:
        count(
          rows.filter(({ file }) => file === name),
          'failed',
        ) > 0
          ? 'failed'
          : 'passed',
      message: '',
      assertionResults: tests
        .filter(({ file }) => file === name)
        .map(({ title, status }) => ({
          title,
          status,
          ancestorTitles: [],
          failureMessages: status === 'failed' ? [`Error: wrong total\n    at ${folder}/${name}:7:3`] : [],
        })),
    })),
  };
}

const JUNIT_BODIES = {
  passed: '',
  failed: '<failure message="wrong total">at CartTest.java:7</failure>',
  skipped: '<skipped/>',
};

/** One class, as Surefire writes it. */
export function junit(className, marks, inside = '') {
  const cases = Object.entries(marks).map(
    ([title, mark]) =>
      `  <testcase name="${title}" classname="${className}" time="0.25">${JUNIT_BODIES[STATUSES[mark]]}</testcase>\n`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuite name="${className}" tests="${cases.length}">\n${inside}${cases.join('')}</testsuite>\n`;
}

export const playwright = (config = {}, attempt = {}) => ({
  config: { rootDir: '/ci/shop', projects: [], ...config },
  suites: [
    {
      title: 'cart.spec.js',
      specs: [
        {
          title: 'pays',
          line: 3,
          tests: [
            { status: 'expected', expectedStatus: 'passed', results: [{ status: 'passed', ...attempt }] },
          ],
        },
      ],
    },
  ],
  errors: [],
  stats: { expected: 1, unexpected: 0, flaky: 0, skipped: 0 },
});

const mochaTest = { title: 'pays', fullTitle: 'cart pays', file: '/ci/shop/cart.test.js', err: {} };

export const mocha = () => ({
  stats: { tests: 1, passes: 1, pending: 0, failures: 0 },
  tests: [mochaTest],
  passes: [mochaTest],
  pending: [],
  failures: [],
});

export const mochawesome = (test = {}) => ({
  stats: { passes: 1, failures: 0, testsRegistered: 1, skipped: 0 },
  results: [{ suites: [{ file: '/cart.test.js', tests: [{ ...mochaTest, pass: true, ...test }] }] }],
});

export const ctrf = (test = {}) => ({
  results: {
    tool: { name: 'k6' },
    summary: { tests: 1, passed: 1, failed: 0, skipped: 0, pending: 0, other: 0 },
    tests: [{ name: 'pays', status: 'passed', ...test }],
  },
});

/** Findings are given as `file rule level`. */
export function sarif(findings, { tool = 'Shopcheck', result = {}, ...run } = {}) {
  const results = findings?.map((finding) => {
    const [uri, ruleId, level = 'error'] = finding.split(' ');
    const locations = [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: 4 } } }];
    return { ruleId, level, message: { text: 'Do not.' }, locations, ...result };
  });
  return { version: '2.1.0', runs: [{ tool: { driver: { name: tool } }, results, ...run }] };
}

/** @param rulesByFile the rules of each file's errors */
export const eslint = (rulesByFile, { message = {}, file = {} } = {}) =>
  Object.entries(rulesByFile).map(([name, rules]) => ({
    filePath: `/ci/shop/${name}`,
    messages: rules.map((ruleId) => ({ ruleId, severity: 2, message: 'Do not.', line: 4, ...message })),
    errorCount: rules.length,
    warningCount: 0,
    ...file,
  }));

export const npmAudit = () => ({
  auditReportVersion: 2,
  vulnerabilities: {
    'tiny-zip': {
      name: 'tiny-zip',
      severity: 'high',
      via: [
        { source: 7, title: 'Path traversal', url: 'https://advisories.example/ZIP-7', severity: 'high' },
      ],
      effects: ['packer'],
    },
    packer: { name: 'packer', severity: 'moderate', via: ['tiny-zip'], effects: [] },
  },
  metadata: { vulnerabilities: { info: 0, low: 0, moderate: 1, high: 1, critical: 0, total: 2 } },
});
