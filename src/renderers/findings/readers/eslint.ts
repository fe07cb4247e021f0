import { asList, asNumber, asObject, asObjects, isList, type JsonObject, member } from '../../../lib/json.ts';
import { eachIn, textOf } from '../../reading.ts';
import type { FindingRow, Scan } from '../scan.ts';

const TOOL = 'ESLint';

const isError = ({ fatal, severity }: JsonObject): boolean => fatal === true || severity === 2;

/** A file that was ignored gets one message, which has neither a rule nor a line. */
const isUnread = ({ fatal, ruleId, line }: JsonObject): boolean =>
  !ruleId && (fatal === true || line === undefined);

export function readEslint(report: unknown): Scan {
  const [results, list] = isList(report) ? [report, ''] : [asList(member(report, 'results')), '/results'];
  const { cwd, rulesMeta, maxWarningsExceeded } = asObject(asObject(report)['metadata']);
  const files = asObjects(results);
  const rows: FindingRow[] = [];
  for (const [index, result] of files.entries())
    for (const key of ['messages', 'suppressedMessages'])
      eachIn(result, `${list}/${index}`, key, (message, pointer) => {
        const rule = textOf(message['ruleId']);
        const { description, url } = asObject(member(member(rulesMeta, rule), 'docs'));
        rows.push({
          level: isError(message) ? 'error' : 'warning',
          pointer,
          file: textOf(result['filePath']),
          rule,
          message: textOf(message['message']),
          line: asNumber(message['line']),
          tool: TOOL,
          isSuppressed: key !== 'messages',
          help: textOf(description),
          link: textOf(url),
        });
      });

  const pathOf = ({ filePath }: JsonObject): string => textOf(filePath);
  // Under --quiet a file is listed only if it has errors, so one that is missing may well be clean.
  const mayBeQuiet = files.every(
    ({ messages }) => asList(messages).length > 0 && asObjects(messages).every(isError),
  );
  const { maxWarnings, foundWarnings } = asObject(maxWarningsExceeded);
  const message = `It found ${textOf(foundWarnings)} warnings, and --max-warnings allows ${textOf(maxWarnings)}.`;
  return {
    tools: [TOOL],
    finishedTools: [TOOL],
    title: `${TOOL} scan`,
    rows,
    failures: maxWarningsExceeded
      ? [{ pointer: '/metadata/maxWarningsExceeded', file: '', tool: TOOL, message }]
      : [],
    roots: [textOf(cwd)],
    files: mayBeQuiet ? undefined : files.map(pathOf),
    unreadFiles: files.filter(({ messages }) => asObjects(messages).some(isUnread)).map(pathOf),
    fields: [{ label: 'Files listed', type: 'number', value: files.length }],
  };
}
