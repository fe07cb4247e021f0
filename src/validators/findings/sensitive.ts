import type { SensitiveField } from '../../model/sensitive.ts';
import { fieldsNamed, isFilled } from '../field-lists.ts';

// Every finding may have these, and its page shows none of them.
const sources = fieldsNamed({
  id: 'sources',
  label: 'source code and fixes',
  privacy: 'private',
  needsNoMask: true,
});
const invocation = fieldsNamed({
  id: 'invocation',
  label: 'a scan’s command line, environment and requests',
  privacy: 'private',
});
const messages = fieldsNamed({ id: 'messages', label: 'the messages of findings', privacy: 'verbatim' });

// The readers' results must not change when any of these is removed.
export const findingsFields: SensitiveField[] = [
  ...sources('sarif', 'contents snippet fixes'),
  // Secret scanners put what they found there.
  ...sources('sarif', 'properties', (member) => member.isDirectlyUnder('results') && isFilled(member)),
  ...sources(
    'eslint',
    'source output fix suggestions',
    (member) => !member.isUnder('rulesMeta') && isFilled(member),
  ),
  ...invocation('sarif', 'commandLine environmentVariables webRequest webResponse webRequests webResponses'),
  ...invocation('sarif', 'arguments', (member) => member.isDirectlyUnder('invocation') && isFilled(member)),
  ...messages('sarif', 'text markdown arguments', (member) => member.isDirectlyUnder('message')),
  ...messages('eslint', 'message', (member) => !member.isUnder('rulesMeta')),
];
