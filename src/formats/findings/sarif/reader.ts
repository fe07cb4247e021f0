import { asList, asObject, asObjects, isList, type JsonObject, getMember } from '../../../lib/json.ts';
import { getOrCreate } from '../../../lib/memo.ts';
import { type Level, parseLevel } from '../../../model/level.ts';
import type { Violations } from '../../../model/rule.ts';
import { each } from '../../../validators/rows.ts';
import type { FormatReader } from '../../format.ts';
import { forEachItem, parseCommit, parseTime, toText } from '../../reading.ts';
import type { Scan, ScanFinding, ToolFailure } from '../../scan.ts';
import type { Infer } from '../../schema.ts';
import { getSecuritySeverity, type Reference, RunReferences } from './references.ts';
import type { schema } from './schema.ts';

/** The rules by which Ruff, Biome, oxlint and Cppcheck say that they could not read a file. */
const UNREAD_FILE_RULES = new Set(['invalid-syntax', 'E902', 'E999', 'parse', 'OXL0001', 'syntaxError']);

const HARMLESS_KINDS = new Set<unknown>(['pass', 'notApplicable', 'informational']);
/** The least `security-severity` that is called high. */
const HIGH_SEVERITY = 7;

const isFinding = ({ kind, baselineState }: JsonObject): boolean =>
  !HARMLESS_KINDS.has(kind) && baselineState !== 'absent';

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
  // A tool that grades nothing, such as a scanner for secrets, reports only what must be mended.
  const defaultLevel = references.statesLevels ? 'warning' : 'error';
  const readLevel = (result: JsonObject, rule: Reference): Level => {
    const { kind, level } = result;
    if (kind === 'review' || kind === 'open') return level === 'error' ? level : 'warning';
    if (Number(toText(getSecuritySeverity(rule.descriptor))) >= HIGH_SEVERITY) return 'error';
    const word =
      level ?? references.findDefaultLevel('rules', rule, references.findInvocation(result)) ?? defaultLevel;
    return word === 'none' ? 'note' : (parseLevel(word) ?? 'error');
  };
  const findings: ScanFinding[] = [];
  const helps = new Map<JsonObject, string>();
  forEachItem(run, at, 'results', (result, pointer) => {
    if (!isFinding(result)) return;
    const rule = references.findRule(result);
    const [level, message] = [readLevel(result, rule), references.formatMessage(result['message'], rule)];
    const locations = asList(result['locations']);
    const wasListed = (result['kind'] ?? 'fail') === 'fail';
    // Each location is a place to mend, so each is a finding.
    for (let index = 0; index < Math.max(1, locations.length); index++) {
      const { file, formerFile, line } = references.findLocation(locations[index]);
      findings.push({
        level,
        pointer: index === 0 ? pointer : `${pointer}/locations/${index}`,
        file,
        formerFile: index === 0 && wasListed ? formerFile : null,
        rule: rule.id,
        message,
        line,
        tool,
        isSuppressed: isSuppressed(result),
        help: getOrCreate(helps, rule.descriptor, () => readHelp(rule.descriptor)),
        link: toText(rule.descriptor['helpUri']),
      });
    }
  });
  return findings;
}

/** Why a run may have findings that it does not list. */
function explainMissingResults(
  { results, externalPropertyFileReferences: external }: JsonObject,
  tool: string,
): string | undefined {
  if (asObjects(getMember(external, 'results')).some(({ itemCount }) => itemCount !== 0))
    return `${tool} wrote results to other files, which are not read.`;
  return isList(results) ? undefined : `${tool} gave no list of results, not even an empty one.`;
}

/**
 * Reads the tool's own failures. A tool may report an error and still call its run successful.
 * @param hasErrors compilers such as GCC call each run unsuccessful that found an error, although the run finished
 */
function readInvocations(
  run: JsonObject,
  at: string,
  tool: string,
  references: RunReferences,
  hasErrors: boolean,
) {
  const failures: ToolFailure[] = [];
  const ignoredFiles: string[] = [];
  forEachItem(run, at, 'invocations', (invocation, invocationAt) => {
    const before = failures.length;
    for (const key of ['toolExecutionNotifications', 'toolConfigurationNotifications'])
      forEachItem(invocation, invocationAt, key, (notification, pointer) => {
        const { file, line } = references.findLocation(asList(notification['locations'])[0]);
        const declared = references.findDescriptor('notifications', asObject(notification['descriptor']));
        const level =
          notification['level'] ??
          references.findDefaultLevel('notifications', declared, invocation) ??
          'warning';
        const message =
          references.formatMessage(notification['message'], declared) ||
          toText(getMember(notification['exception'], 'message'));
        if (level !== 'none' && (parseLevel(level) ?? 'error') === 'error')
          failures.push({ pointer, file, tool, message, isFatal: !file });
        else if (file && level === 'warning' && !line) ignoredFiles.push(file);
      });
    const message = `${tool} says that it did not succeed.`;
    if (invocation['executionSuccessful'] === false && failures.length === before)
      failures.push({
        pointer: `${invocationAt}/executionSuccessful`,
        file: '',
        tool,
        message,
        isFatal: !hasErrors,
      });
  });
  return { failures, ignoredFiles };
}

function read(report: unknown): Scan {
  const runs = asObjects(getMember(report, 'runs')).map((run, index) => {
    const { name, version, semanticVersion } = asObject(getMember(run['tool'], 'driver'));
    const tool = toText(name) || 'The tool';
    const references = new RunReferences(run);
    const findings = readResults(run, `/runs/${index}`, tool, references);
    const hasErrors = findings.some(({ level }) => level === 'error');
    return {
      tool,
      release: `${tool} ${toText(version ?? semanticVersion)}`.trim(),
      whyIncomplete: explainMissingResults(run, tool),
      statesLevels: references.statesLevels,
      findings,
      ...readInvocations(run, `/runs/${index}`, tool, references, hasErrors),
      rootDirs: references.rootDirs,
      commit: parseCommit(asObjects(run['versionControlProvenance'])[0]?.['revisionId']),
      invocation: asObjects(run['invocations'])[0] ?? {},
    };
  });
  const listTools = (some: typeof runs): string[] => [...new Set(some.map(({ tool }) => tool))];
  const unfinishedTools = listTools(
    runs.filter(({ whyIncomplete, failures }) => whyIncomplete || failures.length > 0),
  );
  const reasons = [...new Set(runs.flatMap(({ whyIncomplete }) => whyIncomplete ?? []))];
  const findings = runs.flatMap((run) => run.findings);
  const { endTimeUtc, commandLine, arguments: words } = runs[0]?.invocation ?? {};
  return {
    tools: listTools(runs),
    title: runs.length === 0 ? 'SARIF scan' : undefined,
    unfinishedTools,
    ungradedTools: listTools(
      runs.filter((run) => !run.statesLevels && run.findings.some(({ level }) => level === 'error')),
    ),
    findings,
    failures: runs.flatMap(({ failures }) => failures),
    whyIncomplete: runs.length === 0 ? 'The report has no run of any tool.' : reasons.join(' ') || undefined,
    rootDirs: runs.flatMap(({ rootDirs }) => rootDirs),
    unreadFiles: [
      ...findings.filter(({ rule }) => UNREAD_FILE_RULES.has(rule)).map(({ file }) => file),
      ...runs.flatMap(({ ignoredFiles }) => ignoredFiles),
    ],
    commit: runs[0]?.commit,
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
    each(results, ({ locations }, row) =>
      each(locations, ({ physicalLocation }, location) => {
        const { index = -1, uri } = physicalLocation?.artifactLocation ?? {};
        if (index === null || index < 0) return undefined;
        const artifact = artifacts?.[index];
        if (artifact && (!uri || uri === (artifact.location?.uri ?? uri))) return undefined;
        return {
          at: `/runs/${run}/results/${row}/locations/${location}/physicalLocation/artifactLocation/index`,
          message: artifact
            ? `Artifact ${index} is another file than this location’s uri.`
            : `The run has no artifact ${index}.`,
        };
      }),
    ),
  );

export const reader: FormatReader<Scan> = { read, rules: { 'findings/references': checkReferences } };
