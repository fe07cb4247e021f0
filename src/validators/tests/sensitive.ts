import type { SensitiveField } from '../../model/sensitive.ts';
import { fieldsNamed, isFilled } from '../field-lists.ts';

/** CTest writes a test that it could not start as skipped, with this message. */
export const NO_EXECUTABLE = 'Unable to find executable';

const settings = fieldsNamed({
  id: 'settings',
  label: 'a test run’s settings and environment',
  privacy: 'private',
});
const attachments = fieldsNamed({
  id: 'attachments',
  label: 'the bodies of attachments',
  privacy: 'private',
});
const code = fieldsNamed({ id: 'code', label: 'the code of tests, and coverage', privacy: 'private' });
const output = fieldsNamed({
  id: 'output',
  label: 'tests’ messages, output and metadata',
  privacy: 'verbatim',
});

// The readers' results must not change when any of these is removed.
export const testsFields: SensitiveField[] = [
  // Each project repeats the run's metadata, and its `use` has the credentials for the browser.
  ...settings(
    'playwright',
    'webServer metadata argv use',
    (member) => member.isUnder('config') && isFilled(member),
  ),
  ...settings('playwright', '/config/reporter/*/1'),
  // Without its key, so that the recipient has nothing to mask.
  ...settings('junit', 'properties').map((field) => ({ ...field, keepsKey: false })),
  ...attachments('playwright', 'body', (member) => member.isDirectlyUnder('attachments')),
  ...attachments('ctrf', 'screenshot'),
  ...attachments('ctrf', 'body', (member) => member.isDirectlyUnder('attachments')),
  ...code('jest', '/coverageMap /testResults/*/coverage'),
  ...code('mocha', 'code', (member) => !member.isUnder('err')),
  ...output('jest', 'message failureDetails retryReasons retryMessages meta console openHandles'),
  ...output('jest', '/testResults/*/assertionResults/*/failureMessages/*'),
  ...output('playwright', 'message stack snippet value matcherResult text buffer path description'),
  ...output('mocha', 'err context meta'),
  ...output('ctrf', 'environment extra stdout stderr message trace snippet attachments retryAttempts'),
  ...output('junit', '#text @failure @hostname'),
  ...output('junit', '@message', ({ value }) => value !== NO_EXECUTABLE),
];
