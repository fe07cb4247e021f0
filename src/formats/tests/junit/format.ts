import type { Format } from '../../format.ts';
import { hasKeys, terminalHint } from '../../matching.ts';
import { isAllowedToFail, isMissingExecutable } from './skip-messages.ts';

export const format: Format = {
  names: ['JUnit XML'],
  isWidespread: true,
  xmlRoots: ['testsuites', 'testsuite'],
  privateFields: [
    // The key goes too, so that the recipient has nothing to mask.
    { holds: 'settings', at: 'properties', keepsKey: false },
    { holds: 'output', at: '#text @failure @hostname' },
    {
      holds: 'output',
      at: '@message',
      applies: ({ value }) => !isMissingExecutable(value) && !isAllowedToFail(value),
    },
  ],
  textHints: [
    terminalHint(
      /test session starts|= .*\b(passed|failed)\b.* in [\d.]+s/,
      'pytest',
      '--junitxml=report.xml',
    ),
    terminalHint(
      /^(TAP version|[#ℹ] duration_ms) /m,
      'a TAP runner, such as Node’s,',
      '--test-reporter=junit, or the like',
    ),
  ],
  describeOtherJson: (value) =>
    hasKeys(value, 'exitcode', 'summary')
      ? 'This is the JSON of a pytest plugin. For a report that is checked, run pytest with --junitxml=report.xml.'
      : undefined,
};
