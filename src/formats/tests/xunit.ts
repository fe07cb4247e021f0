import { asObject, asObjects, type JsonObject } from '../../lib/json.ts';
import { countWhere, sum } from '../../lib/lists.ts';
import { baseName } from '../../lib/paths.ts';
import type { Attachment } from '../../model/failure.ts';
import type { Violations } from '../../model/rule.ts';
import { toLastAttempt } from '../attempts.ts';
import type { Format, FormatReader } from '../format.ts';
import { terminalHint } from '../matching.ts';
import { forEachItem, joinParagraphs, mapItems, parseTime, toText } from '../reading.ts';
import {
  readStatusWord,
  type StatedFailure,
  suiteError,
  type TestResult,
  type TestRun,
} from '../test-run.ts';
import { compareTotals, type Total } from '../totals.ts';
import { dropClassName, findChild, parseNumber, parseSecondsAsMs, readChildText } from '../xml-elements.ts';

// The XML of xUnit.net from version 2 on. What other tools call xUnit XML is mostly JUnit's.

export const format: Format = {
  names: ['xUnit.net'],
  xmlRoots: ['assemblies'],
  privateFields: [
    { holds: 'settings', at: 'traits', keepsKey: false },
    { holds: 'attachments', at: '#text', applies: (field) => field.isUnder('attachments') },
    { holds: 'output', at: '/@computer /@user' },
    {
      holds: 'output',
      at: '#text',
      applies: (field) => !field.isDirectlyUnder('source-file') && !field.isDirectlyUnder('source-line'),
    },
  ],
  textHints: [terminalHint(/=== TEST EXECUTION SUMMARY ===/, 'xUnit.net', '-xml report.xml')],
};

/** xUnit.net requires nothing of an element. */
export const schema = {};

const STATUSES = { Pass: 'passed', Fail: 'failed', Skip: 'skipped', NotRun: 'skipped' } as const;

/** Only a collection's totals are judged, since an assembly's are merely their sums. */
function checkTotals(root: JsonObject): Violations {
  const totals: Total[] = [];
  forEachItem(root, '', 'assembly', (assembly, assemblyAt) =>
    forEachItem(assembly, assemblyAt, 'collection', (collection, at) => {
      for (const [key, word] of Object.entries({ passed: 'Pass', failed: 'Fail', skipped: 'Skip' })) {
        const counted = countWhere(asObjects(collection['test']), (test) => test['@result'] === word);
        totals.push([`${at}/@${key}`, parseNumber(collection[`@${key}`]), counted, `The total “${key}”`]);
      }
    }),
  );
  return compareTotals(totals);
}

/**
 * xUnit.net's own runners escape names and messages as in a string literal, and its logger for `dotnet test` does not.
 * Text that is no valid literal, such as a Windows path, stays as it is.
 */
function unescapeText(text: string): string {
  if (!text.includes('\\')) return text;
  try {
    return String(JSON.parse(`"${text}"`));
  } catch {
    return text;
  }
}

function readFailure(element: JsonObject): Pick<TestResult, 'message' | 'shortMessage'> {
  const failure = findChild(element, 'failure');
  const shortMessage = unescapeText(readChildText(failure, 'message') || readChildText(element, 'reason'));
  return { shortMessage, message: joinParagraphs(shortMessage, readChildText(failure, 'stack-trace')) };
}

/** An attachment without a media type is plain text. Any other is in base64. */
const readAttachment = (attachment: JsonObject, pointer: string): Attachment => ({
  name: toText(attachment['@name']),
  contentType: toText(attachment['@media-type']) || 'text/plain',
  bodyPointer: `${pointer}/#text`,
  isBase64: '@media-type' in attachment,
});

function readTest(test: JsonObject, pointer: string): TestResult {
  const suite = toText(test['@type']);
  const result: TestResult = {
    ...readStatusWord(test['@result'], STATUSES),
    pointer,
    suite,
    title: dropClassName(unescapeText(toText(test['@name'])), suite),
    file: toText(test['@source-file']) || readChildText(test, 'source-file'),
    line: parseNumber(test['@source-line'] ?? readChildText(test, 'source-line')),
    duration: parseSecondsAsMs(test['@time']),
    ...readFailure(test),
    output: joinParagraphs(
      readChildText(test, 'output'),
      readChildText(findChild(test, 'warnings'), 'warning'),
    ),
  };
  if (result.status !== 'failed') return result;
  const attachments = mapItems(
    findChild(test, 'attachments'),
    `${pointer}/attachments/0`,
    'attachment',
    readAttachment,
  );
  return { ...result, attempts: [toLastAttempt(result, { attachments })] };
}

/** Gives nothing for a placeholder, such as the year 1. */
const readStartTime = (assembly: JsonObject): number | undefined =>
  parseTime(assembly['@start-rtf'] ?? `${toText(assembly['@run-date'])} ${toText(assembly['@run-time'])}`);

function read(value: unknown): TestRun {
  const root = asObject(value);
  const results: TestResult[] = [];
  const statedFailures: StatedFailure[] = [];

  forEachItem(root, '', 'assembly', (assembly, at) => {
    forEachItem(assembly, at, 'collection', (collection, collectionAt) => {
      forEachItem(collection, collectionAt, 'test', (test, pointer) => results.push(readTest(test, pointer)));
      const count = parseNumber(collection['@failed']);
      statedFailures.push({
        pointer: `${collectionAt}/@failed`,
        within: collectionAt,
        count,
        countsRows: true,
      });
    });
    forEachItem(findChild(assembly, 'errors'), `${at}/errors/0`, 'error', (error, pointer) => {
      const kind = toText(error['@type']);
      const name = toText(error['@name']);
      // The cleanup of a class is named after it. Any other error belongs to the run.
      const owner =
        kind === 'test-class-cleanup'
          ? { suite: name, title: '' }
          : { title: [kind, baseName(name || toText(assembly['@name']))].join(' ') };
      results.push({ ...suiteError(pointer, ''), ...owner, ...readFailure(error) });
    });
  });

  const assemblies = asObjects(root['assembly']);
  const totals = assemblies.flatMap((assembly) => [assembly['@failed'], assembly['@errors']]);
  const count = sum(totals.map((total) => parseNumber(total) ?? 0));
  statedFailures.push({ pointer: '/assembly', count, countsRows: true });
  const starts = assemblies.flatMap((assembly) => readStartTime(assembly) ?? []);
  return {
    runner: 'xUnit.net',
    results,
    statedFailures,
    startTime: starts.toSorted((a, b) => a - b)[0],
    duration: sum(assemblies.map((assembly) => parseSecondsAsMs(assembly['@time']) ?? 0)) || undefined,
    // The runner writes an assembly's totals only when the assembly has finished.
    isInterrupted: assemblies.some((assembly) => '@test-framework' in assembly && !('@total' in assembly)),
  };
}

export const reader: FormatReader<TestRun> = { read, rules: { 'tests/totals': checkTotals } };
