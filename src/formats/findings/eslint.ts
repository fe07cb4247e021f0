import { asList, asNumber, asObject, asObjects, isList, type JsonObject, getMember } from '../../lib/json.ts';
import { countWhere } from '../../lib/lists.ts';
import type { Violations } from '../../model/rule.ts';
import { each } from '../../validators/rows.ts';
import type { Format, FormatReader } from '../format.ts';
import { hasKeys, hasLists, terminalHint } from '../matching.ts';
import { isFilled } from '../private-fields.ts';
import { forEachItem, toText } from '../reading.ts';
import type { Scan, ScanFinding } from '../scan.ts';
import * as s from '../schema.ts';
import { compareTotals } from '../totals.ts';

// ESLint's `json` is a list of files. Its `json-with-metadata` has that list under `results`.

const TOOL = 'ESLint';

export const format: Format = {
  names: [TOOL],
  matches: (value) =>
    isList(value)
      ? value.length > 0 && value.every((file) => hasKeys(file, 'filePath', 'messages', 'errorCount'))
      : hasLists(value, 'results') && hasKeys(getMember(value, 'metadata'), 'rulesMeta'),
  privateFields: [
    {
      holds: 'sources',
      at: 'source output fix suggestions',
      applies: (field) => !field.isUnder('rulesMeta') && isFilled(field),
    },
    { holds: 'messages', at: 'message', applies: (field) => !field.isUnder('rulesMeta') },
  ],
  textHints: [terminalHint(/\d+ problems? \(\d+ errors?/, TOOL, '--format json-with-metadata')],
  describeOtherJson: (value) =>
    isList(value) && value.length === 0
      ? 'An empty list does not say what wrote it. If ESLint did, run it with --format json-with-metadata.'
      : undefined,
};

const messageSchema = s.object({
  ruleId: s.maybeText,
  severity: { enum: [1, 2] },
  fatal: s.maybeFlag,
  message: s.text,
  line: s.maybeNumber,
  fix: s.anything({ text: s.anything(), range: s.anything() }),
});

const fileSchema = s.object({
  filePath: s.text,
  messages: s.list(messageSchema),
  suppressedMessages: s.maybeList(messageSchema),
  errorCount: s.number,
  warningCount: s.maybeNumber,
  fatalErrorCount: s.maybeNumber,
  fixableErrorCount: s.maybeNumber,
  fixableWarningCount: s.maybeNumber,
  source: s.maybeText,
  output: s.maybeText,
});

export const schema = s.object(
  {
    results: s.list(fileSchema),
    metadata: s.object({
      cwd: s.maybeText,
      maxWarningsExceeded: s.maybeObject({ maxWarnings: s.maybeNumber, foundWarnings: s.maybeNumber }),
      rulesMeta: s.record(s.anything({ docs: s.anything({ description: s.anything(), url: s.anything() }) })),
    }),
  },
  { type: ['array', 'object'], items: fileSchema },
);

function checkTotals(report: s.Infer<typeof schema> | s.Infer<typeof fileSchema>[]): Violations {
  const [files, list] = Array.isArray(report) ? [report, ''] : [report.results, '/results'];
  return each(files, (file, index) => {
    const errors = file.messages.filter(isError);
    const warnings = file.messages.filter((message) => !isError(message));
    const at = `${list}/${index}`;
    return compareTotals([
      [`${at}/errorCount`, file.errorCount, errors.length],
      [`${at}/warningCount`, file.warningCount, warnings.length],
      [`${at}/fatalErrorCount`, file.fatalErrorCount, countWhere(errors, ({ fatal }) => fatal)],
      [`${at}/fixableErrorCount`, file.fixableErrorCount, countWhere(errors, ({ fix }) => fix)],
      [`${at}/fixableWarningCount`, file.fixableWarningCount, countWhere(warnings, ({ fix }) => fix)],
    ]);
  });
}

const isError = ({ fatal, severity }: JsonObject): boolean => fatal === true || severity !== 1;

/** True for the one message, without a rule, that ESLint gives a file which it ignored or could not parse. */
const isUnread = ({ fatal, ruleId, line }: JsonObject): boolean =>
  !ruleId && (fatal === true || line === undefined);

function read(report: unknown): Scan {
  const [results, list] = isList(report) ? [report, ''] : [asList(getMember(report, 'results')), '/results'];
  const { cwd, rulesMeta, maxWarningsExceeded } = asObject(asObject(report)['metadata']);
  const files = asObjects(results);
  const findings: ScanFinding[] = [];
  for (const [index, result] of files.entries())
    for (const key of ['messages', 'suppressedMessages'])
      forEachItem(result, `${list}/${index}`, key, (message, pointer) => {
        const rule = toText(message['ruleId']);
        const { description, url } = asObject(getMember(getMember(rulesMeta, rule), 'docs'));
        findings.push({
          level: isError(message) ? 'error' : 'warning',
          pointer,
          file: toText(result['filePath']),
          rule,
          message: toText(message['message']),
          line: asNumber(message['line']),
          tool: TOOL,
          isSuppressed: key !== 'messages',
          help: toText(description),
          link: toText(url),
        });
      });

  const readPath = ({ filePath }: JsonObject): string => toText(filePath);
  // Under --quiet a file is listed only if it has errors, so one that is missing may well be clean.
  const mayBeQuiet = files.every(
    ({ messages }) => asList(messages).length > 0 && asObjects(messages).every(isError),
  );
  const { maxWarnings, foundWarnings } = asObject(maxWarningsExceeded);
  const message = `It found ${toText(foundWarnings)} warnings, and --max-warnings allows ${toText(maxWarnings)}.`;
  return {
    tools: [TOOL],
    findings,
    failures: maxWarningsExceeded
      ? [{ pointer: '/metadata/maxWarningsExceeded', file: '', tool: TOOL, message }]
      : [],
    statedFailures: files.flatMap((file, index) =>
      ['errorCount', 'fatalErrorCount']
        .filter((key) => file[key])
        .map((key) => ({
          pointer: `${list}/${index}/${key}`,
          within: `${list}/${index}`,
          count: asNumber(file[key]),
          file: readPath(file),
        })),
    ),
    rootDirs: [toText(cwd)],
    files: mayBeQuiet ? undefined : files.map(readPath),
    unreadFiles: files.filter(({ messages }) => asObjects(messages).some(isUnread)).map(readPath),
    fields: [{ label: 'Files listed', type: 'number', value: files.length }],
  };
}

export const reader: FormatReader<Scan> = { read, rules: { 'findings/totals': checkTotals } };
