import { asList, asObject, asText, isList, getMember } from '../../../lib/json.ts';
import type { Format } from '../../format.ts';
import { hasKeys } from '../../matching.ts';
import { isFilled } from '../../private-fields.ts';

/** Tools whose own JSON is not read: each with the keys of that JSON, and the option that writes SARIF. */
const OTHER_JSON = [
  { tool: 'Ruff', keys: ['code', 'filename', 'noqa_row'], option: '--output-format sarif' },
  { tool: 'Trivy', keys: ['SchemaVersion', 'ArtifactName'], option: '--format sarif' },
  { tool: 'Semgrep', keys: ['results', 'errors', 'paths'], option: '--sarif' },
  { tool: 'oxlint', keys: ['diagnostics', 'number_of_files'], option: '--format sarif' },
];

export const format: Format = {
  names: ['SARIF'],
  isWidespread: true,
  matches(value) {
    const { version, runs } = asObject(value);
    if (version !== '2.1.0') return false;
    return runs === null || (isList(runs) && runs.every((run) => hasKeys(getMember(run, 'tool'), 'driver')));
  },
  privateFields: [
    { holds: 'sources', at: 'contents snippet fixes' },
    // Secret scanners put what they found there.
    {
      holds: 'sources',
      at: 'properties',
      applies: (field) => field.isDirectlyUnder('results') && isFilled(field),
    },
    {
      holds: 'invocation',
      at: 'commandLine environmentVariables webRequest webResponse webRequests webResponses',
    },
    {
      holds: 'invocation',
      at: 'arguments',
      applies: (field) => field.isDirectlyUnder('invocation') && isFilled(field),
    },
    {
      holds: 'messages',
      at: 'text markdown arguments',
      applies: (field) => field.isDirectlyUnder('message'),
    },
  ],
  describeOtherJson(value) {
    const other = OTHER_JSON.find(({ keys }) => hasKeys(asList(value)[0] ?? value, ...keys));
    if (other)
      return `This is ${other.tool}’s own JSON. For a report that is checked, run it with ${other.option}.`;
    return hasKeys(value, 'runs') && /^[12]\.0\.0$/.test(asText(getMember(value, 'version')))
      ? 'This is SARIF from before 2.1.0. Ask its tool for 2.1, as with ErrorLog=build.sarif,version=2.1 for .NET.'
      : undefined;
  },
};
