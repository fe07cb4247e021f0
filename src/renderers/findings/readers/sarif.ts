import { asNumber, asObject, asObjects, isList, type JsonObject, member } from '../../../lib/json.ts';
import { listInWords } from '../../../lib/words.ts';
import { parseLevel } from '../../../model/level.ts';
import { eachIn, textOf, timeOf } from '../../reading.ts';
import type { FindingRow, Scan, ScanFailure } from '../scan.ts';
import { RunReferences } from './sarif-references.ts';

/** The rules by which Ruff, Biome, oxlint and Cppcheck say that they could not read a file. */
const UNREAD_RULES = new Set(['invalid-syntax', 'E902', 'E999', 'parse', 'OXL0001', 'syntaxError']);

const isFinding = ({ kind, baselineState }: JsonObject): boolean =>
  (kind ?? 'fail') === 'fail' && baselineState !== 'absent';

const isSuppressed = ({ suppressions }: JsonObject): boolean =>
  isList(suppressions) && asObjects(suppressions).some(({ status }) => (status ?? 'accepted') === 'accepted');

/** Ruff's short descriptions are templates, such as `{message}`. */
function helpOf(rule: JsonObject): string {
  const texts = ['shortDescription', 'fullDescription', 'help'].map((key) =>
    textOf(member(rule[key], 'text')),
  );
  return texts.find((text) => text && !/\{\w*\}/.test(text)) ?? '';
}

function readResults(run: JsonObject, at: string, tool: string, references: RunReferences): FindingRow[] {
  const rows: FindingRow[] = [];
  const helps = new Map<JsonObject, string>();
  eachIn(run, at, 'results', (result, pointer) => {
    if (!isFinding(result)) return;
    const { id, rule } = references.ruleOf(result);
    const level = references.levelOf(result, id, rule);
    const { file, region } = references.placeOf(result);
    if (!helps.has(rule)) helps.set(rule, helpOf(rule));
    rows.push({
      level: level === 'none' ? 'note' : (parseLevel(level) ?? 'warning'),
      pointer,
      file,
      rule: id,
      message: references.messageOf(result['message'], rule),
      line: asNumber(region['startLine']),
      tool,
      isSuppressed: isSuppressed(result),
      help: helps.get(rule),
      link: textOf(rule['helpUri']),
    });
  });
  return rows;
}

/** A tool may report an error and still call its run successful. */
function readInvocations(run: JsonObject, at: string, tool: string, references: RunReferences) {
  const failures: ScanFailure[] = [];
  const ignoredFiles: string[] = [];
  eachIn(run, at, 'invocations', (invocation, invocationAt) => {
    const before = failures.length;
    for (const key of ['toolExecutionNotifications', 'toolConfigurationNotifications'])
      eachIn(invocation, invocationAt, key, (notification, pointer) => {
        const { file, region } = references.placeOf(notification);
        const message =
          references.messageOf(notification['message']) ||
          textOf(member(notification['exception'], 'message'));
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

export function readSarif(report: unknown): Scan {
  const runs = asObjects(member(report, 'runs')).map((run, index) => {
    const { name, version, semanticVersion } = asObject(member(run['tool'], 'driver'));
    const tool = textOf(name) || 'The tool';
    const given = [run, `/runs/${index}`, tool, new RunReferences(run)] as const;
    return {
      tool,
      release: `${tool} ${textOf(version ?? semanticVersion)}`.trim(),
      hasResults: isList(run['results']),
      rows: readResults(...given),
      ...readInvocations(...given),
      roots: given[3].roots,
      invocation: asObjects(run['invocations'])[0] ?? {},
    };
  });
  const toolsOf = (some: typeof runs): string[] => [...new Set(some.map(({ tool }) => tool))];
  const tools = toolsOf(runs);
  const unfinished = toolsOf(runs.filter(({ hasResults, failures }) => !hasResults || failures.length > 0));
  const silent = toolsOf(runs.filter(({ hasResults }) => !hasResults));
  const rows = runs.flatMap((run) => run.rows);
  const { endTimeUtc, commandLine, arguments: words } = runs[0]?.invocation ?? {};
  const gap =
    silent.length > 0 ? `${listInWords(silent)} gave no list of results, not even an empty one.` : undefined;
  return {
    tools,
    finishedTools: tools.filter((tool) => !unfinished.includes(tool)),
    title: `${listInWords(tools) || 'SARIF'} scan`,
    rows,
    failures: runs.flatMap(({ failures }) => failures),
    gap: runs.length === 0 ? 'The report has no run of any tool.' : gap,
    roots: runs.flatMap(({ roots }) => roots),
    unreadFiles: [
      ...rows.filter(({ rule }) => UNREAD_RULES.has(rule)).map(({ file }) => file),
      ...runs.flatMap(({ ignoredFiles }) => ignoredFiles),
    ],
    time: timeOf(endTimeUtc),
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
