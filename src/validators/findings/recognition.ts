import { asList, asObject, asText, isList, isObject, member, presentKeys } from '../../lib/json.ts';
import type { Recognition } from '../../model/kind.ts';
import { findingsFields } from './sensitive.ts';

export type Variant = 'sarif' | 'eslint' | 'npm-audit';

const has = (value: unknown, ...keys: string[]): boolean =>
  presentKeys(asObject(value), keys).length === keys.length;

export function variantOf(value: unknown): Variant | undefined {
  if (isList(value))
    return value.length > 0 && value.every((file) => has(file, 'filePath', 'messages', 'errorCount'))
      ? 'eslint'
      : undefined;
  const { version, runs, results, metadata, auditReportVersion, vulnerabilities } = asObject(value);
  const hasTools = isList(runs) && runs.every((run) => has(member(run, 'tool'), 'driver'));
  if (version === '2.1.0' && (runs === null || hasTools)) return 'sarif';
  if (isList(results) && has(metadata, 'rulesMeta')) return 'eslint';
  return auditReportVersion === 2 && isObject(vulnerabilities) ? 'npm-audit' : undefined;
}

/** Tools whose own JSON is not read, by its keys, with the option that writes SARIF. */
const OWN_FORMATS: readonly (readonly [string, string[], string])[] = [
  ['Ruff', ['code', 'filename', 'noqa_row'], '--output-format sarif'],
  ['Trivy', ['SchemaVersion', 'ArtifactName'], '--format sarif'],
  ['Semgrep', ['results', 'errors', 'paths'], '--sarif'],
  ['oxlint', ['diagnostics', 'number_of_files'], '--format sarif'],
];

function describeOtherDocument(_: unknown, value: unknown): string | undefined {
  const [tool, , option] = OWN_FORMATS.find(([, keys]) => has(asList(value)[0] ?? value, ...keys)) ?? [];
  if (tool) return `This is ${tool}’s own JSON. For a report that is checked, run it with ${option}.`;
  if (isList(value) && value.length === 0)
    return 'An empty list does not say what wrote it. If ESLint did, run it with --format json-with-metadata.';
  if (has(value, 'version', 'runs') && /^[12]\.0\.0$/.test(asText(member(value, 'version'))))
    return 'This is SARIF from before 2.1.0. Ask its tool for 2.1, as with ErrorLog=build.sarif,version=2.1 for .NET.';
  if (has(value, 'advisories', 'metadata'))
    return 'This is an audit from pnpm or npm 6. Only that of npm 7 and later is read.';
  return has(member(value, 'error'), 'summary', 'detail')
    ? 'This is an error from npm, and no audit: nothing was checked.'
    : undefined;
}

export const findingsRecognition: Recognition = {
  detect: (value, items) => variantOf(items.length > 0 ? items : value) && 'common',
  typicalKeys: [],
  variant: (value) => variantOf(value) ?? null,
  sensitiveFields: findingsFields,
  describeOtherDocument,
  plainTextHint(text) {
    if (/\d+ problems? \(\d+ errors?/.test(text))
      return 'This looks like what ESLint prints. Run it again with --format json-with-metadata.';
    return text.includes('# npm audit report')
      ? 'This is what npm audit prints. Run it again with --json.'
      : undefined;
  },
};
