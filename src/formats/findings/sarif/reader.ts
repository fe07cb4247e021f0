import { asNumber, asObject, asObjects, isList, type JsonObject, getMember } from '../../../lib/json.ts';
import { formatList } from '../../../lib/words.ts';
import { parseLevel } from '../../../model/level.ts';
import type { Violations } from '../../../model/rule.ts';
import { each } from '../../../validators/rows.ts';
import type { FormatReader } from '../../format.ts';
import { forEachItem, parseTime, toText } from '../../reading.ts';
import type { Scan, ScanFinding, ToolFailure } from '../../scan.ts';
import type { Infer } from '../../schema.ts';
import { RunReferences } from './references.ts';
import type { schema } from './schema.ts';

/** The rules by which Ruff, Biome, oxlint and Cppcheck say that they could not read a file. */
const UNREAD_FILE_RULES = new Set(['invalid-syntax', 'E902', 'E999', 'parse', 'OXL0001', 'syntaxError']);

const isFinding = ({ kind, baselineState }: JsonObject): boolean =>
  (kind ?? 'fail') === 'fail' && baselineState !== 'absent';

const isSuppressed = ({ suppressions }: JsonObject): boolean =>
  isList(suppressions) && asObjects(suppressions).some(({ status }) => (status ?? 'accepted') === 'accepted');

/** Ruff's short descriptions are templates, such as `{message}`. */
function readHelp(rule: JsonObject): string {
  const texts = ['shortDescription', 'fullDescription', 'help'].map((key) =>
    toText(getMember(rule[key], 'text')),
  );
  return texts.find((text) => text && !/\{\w*\}/.test(text)) ?? '';
}

function readResults(run: JsonObject, at: string, tool: string, references: RunReferences): ScanFinding[] {
  const findings: ScanFinding[] = [];
  const helps = new Map<JsonObject, string>();
  forEachItem(run, at, 'results', (result, pointer) => {
    if (!isFinding(result)) return;
    const { id, rule } = references.findRule(result);
    const level = references.findLevel(result, id, rule);
    const { file, region } = references.findLocation(result);
    if (!helps.has(rule)) helps.set(rule, readHelp(rule));
    findings.push({
      level: level === 'none' ? 'note' : (parseLevel(level) ?? 'warning'),
      pointer,
      file,
      rule: id,
      message: references.formatMessage(result['message'], rule),
      line: asNumber(region['startLine']),
      tool,
      isSuppressed: isSuppressed(result),
      help: helps.get(rule),
      link: toText(rule['helpUri']),
    });
  });
  return findings;
}

/** Reads the tool's own failures. A tool may report an error and still call its run successful. */
function readInvocations(run: JsonObject, at: string, tool: string, references: RunReferences) {
  const failures: ToolFailure[] = [];
  const ignoredFiles: string[] = [];
  forEachItem(run, at, 'invocations', (invocation, invocationAt) => {
    const before = failures.length;
    for (const key of ['toolExecutionNotifications', 'toolConfigurationNotifications'])
      forEachItem(invocation, invocationAt, key, (notification, pointer) => {
        const { file, region } = references.findLocation(notification);
        const message =
          references.formatMessage(notification['message']) ||
          toText(getMember(notification['exception'], 'message'));
        if (notification['level'] === 'error')
          failures.push({ pointer, file, tool, message, isFatal: !file });
        else if (file && (notification['level'] ?? 'warning') === 'warning' && !region['startLine'])
          ignoredFiles.push(file);
      });
    const message = `${tool} says that it did not succeed.`;
    if (invocation['executionSuccessful'] === false && failures.length === before)
      failures.push({
        pointer: `${invocationAt}/executionSuccessful`,
        file: '',
        tool,
        message,
        isFatal: true,
      });
  });
  return { failures, ignoredFiles };
}

function read(report: unknown): Scan {
  const runs = asObjects(getMember(report, 'runs')).map((run, index) => {
    const { name, version, semanticVersion } = asObject(getMember(run['tool'], 'driver'));
    const tool = toText(name) || 'The tool';
    const references = new RunReferences(run);
    return {
      tool,
      release: `${tool} ${toText(version ?? semanticVersion)}`.trim(),
      hasResults: isList(run['results']),
      findings: readResults(run, `/runs/${index}`, tool, references),
      ...readInvocations(run, `/runs/${index}`, tool, references),
      rootDirs: references.rootDirs,
      invocation: asObjects(run['invocations'])[0] ?? {},
    };
  });
  const listTools = (some: typeof runs): string[] => [...new Set(some.map(({ tool }) => tool))];
  const unfinishedTools = listTools(
    runs.filter(({ hasResults, failures }) => !hasResults || failures.length > 0),
  );
  const silent = listTools(runs.filter(({ hasResults }) => !hasResults));
  const findings = runs.flatMap((run) => run.findings);
  const { endTimeUtc, commandLine, arguments: words } = runs[0]?.invocation ?? {};
  const whyIncomplete =
    silent.length > 0 ? `${formatList(silent)} gave no list of results, not even an empty one.` : undefined;
  return {
    tools: listTools(runs),
    title: runs.length === 0 ? 'SARIF scan' : undefined,
    unfinishedTools,
    findings,
    failures: runs.flatMap(({ failures }) => failures),
    whyIncomplete: runs.length === 0 ? 'The report has no run of any tool.' : whyIncomplete,
    rootDirs: runs.flatMap(({ rootDirs }) => rootDirs),
    unreadFiles: [
      ...findings.filter(({ rule }) => UNREAD_FILE_RULES.has(rule)).map(({ file }) => file),
      ...runs.flatMap(({ ignoredFiles }) => ignoredFiles),
    ],
    endTime: parseTime(endTimeUtc),
    fields: [
      {
        label: 'Tool',
        type: 'text',
        value: [...new Set(runs.map(({ release }) => release))].join(', ') || undefined,
      },
      { label: 'Command', type: 'code', value: commandLine ?? words },
    ],
  };
}

/** The artifact that a result refers to by its `index` exists, and agrees with the result's `uri`. */
const checkReferences = ({ runs }: Infer<typeof schema>): Violations =>
  each(runs, ({ results, artifacts }, run) =>
    each(results, ({ locations }, row) => {
      const { index = -1, uri } = locations?.[0]?.physicalLocation?.artifactLocation ?? {};
      if (index === null || index < 0) return undefined;
      const artifact = artifacts?.[index];
      if (artifact && (!uri || uri === (artifact.location?.uri ?? uri))) return undefined;
      return {
        at: `/runs/${run}/results/${row}/locations/0/physicalLocation/artifactLocation/index`,
        message: artifact
          ? `Artifact ${index} is another file than this location’s uri.`
          : `The run has no artifact ${index}.`,
      };
    }),
  );

export const reader: FormatReader<Scan> = { read, rules: { 'findings/references': checkReferences } };
