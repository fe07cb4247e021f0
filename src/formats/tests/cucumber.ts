import { asList, asNumber, asObject, asObjects, type JsonObject } from '../../lib/json.ts';
import { sum } from '../../lib/lists.ts';
import type { Attachment, Step } from '../../model/failure.ts';
import { toLabels, toLastAttempt } from '../attempts.ts';
import type { Format, FormatReader } from '../format.ts';
import { hasKeys, hasLists, terminalHint } from '../matching.ts';
import {
  decodeUri,
  forEachItem,
  joinLines,
  joinParagraphs,
  mapItems,
  parseTime,
  toText,
} from '../reading.ts';
import * as s from '../schema.ts';
import { hasFailed, readStatusWord, type TestResult, type TestRun } from '../test-run.ts';

// Cucumber's JSON, as its versions for JavaScript, Ruby and the JVM write it, and as godog and behave do.

export const format: Format = {
  names: ['Cucumber'],
  matches(value) {
    const [feature] = asList(value);
    return hasLists(feature, 'elements')
      ? hasKeys(feature, 'keyword') || hasKeys(feature, 'uri')
      : hasKeys(feature, 'keyword', 'uri');
  },
  privateFields: [
    { holds: 'attachments', at: 'data', applies: (field) => field.isDirectlyUnder('embeddings') },
    { holds: 'output', at: 'error_message output arguments doc_string rows table text comments' },
  ],
  textHints: [terminalHint(/^\d+ [Ss]cenarios? \(/m, 'Cucumber', '--format json:report.json, or the like')],
};

const stepsSchema = s.maybeList(
  s.object({
    keyword: s.maybeText,
    name: s.maybeText,
    line: s.maybeNumber,
    output: s.anything(),
    result: s.maybeObject({ status: s.text, duration: s.maybeNumber, error_message: s.anything() }),
  }),
);

export const schema = s.list(
  s.object({
    uri: s.maybeText,
    name: s.maybeText,
    elements: s.maybeList(
      s.object({
        type: s.maybeText,
        name: s.maybeText,
        line: s.maybeNumber,
        start_timestamp: s.maybeText,
        before: stepsSchema,
        steps: stepsSchema,
        after: stepsSchema,
      }),
    ),
  }),
);

const STATUSES = {
  passed: 'passed',
  failed: 'failed',
  ambiguous: 'failed',
  error: 'failed',
  skipped: 'skipped',
  untested: 'skipped',
  undefined: 'skipped',
  pending: 'skipped',
} as const;

interface ListedStep {
  step: JsonObject;
  pointer: string;
}

const listAt = (parent: JsonObject, at: string, key: string): ListedStep[] =>
  mapItems(parent, at, key, (step, pointer) => ({ step, pointer }));

/** The steps of a scenario or a background with all their hooks, in the order in which they ran. */
const listSteps = (element: JsonObject, at: string): ListedStep[] => [
  ...listAt(element, at, 'before'),
  ...listAt(element, at, 'steps').flatMap((listed) => [
    ...listAt(listed.step, listed.pointer, 'before'),
    listed,
    ...listAt(listed.step, listed.pointer, 'after'),
  ]),
  ...listAt(element, at, 'after'),
];

/** behave gives no result to a step that it did not reach. */
const readWord = (step: JsonObject): string =>
  toText(asObject(step['result'])['status'] ?? 'skipped').toLowerCase();
const isUnwritten = (step: JsonObject): boolean => /^(undefined|pending)$/.test(readWord(step));

function readError(step: JsonObject): string {
  const error = joinLines(asObject(step['result'])['error_message']);
  return error || (isUnwritten(step) ? `The step is ${readWord(step)}.` : '');
}

const readStepName = ({ keyword, name }: JsonObject): string =>
  `${toText(keyword).trim()} ${toText(name)}`.trim();

function describeStep(step: JsonObject): string {
  const error = readError(step);
  return error && joinParagraphs(error, readStepName(step) && `Step: ${readStepName(step)}`);
}

const readDuration = (step: JsonObject): number => asNumber(asObject(step['result'])['duration']) ?? 0;

/** A hook has no name, and is listed only if it failed. `unit` is the milliseconds in one unit of a duration. */
function toSteps(step: JsonObject, unit: number): Step[] {
  const status = readStatusWord(readWord(step), STATUSES).status as Step['status'];
  const duration = unit * readDuration(step) || undefined;
  return step['name'] || status === 'failed'
    ? [{ title: readStepName(step) || 'Hook', depth: 0, status, duration }]
    : [];
}

const readEmbeddings = ({ step, pointer }: ListedStep): Attachment[] =>
  mapItems(step, pointer, 'embeddings', (embedding, at) => ({
    name: toText(embedding['name']) || `Attachment of “${readStepName(step) || 'Hook'}”`,
    contentType: toText(embedding['mime_type'] ?? asObject(embedding['media'])['type']) || undefined,
    bodyPointer: `${at}/data`,
    isBase64: true,
  }));

/** behave writes a tag as a text, and the others as an object. */
const readTags = ({ tags }: JsonObject): string[] =>
  asList(tags).map((tag) => toText(asObject(tag)['name'] ?? tag));

/** behave writes `location` in place of `uri` and `line`. */
function readPlace({ uri, line, location }: JsonObject): Pick<TestResult, 'file' | 'line'> {
  const [, file, lineText] = /^(.*):(\d+)$/.exec(toText(location)) ?? [];
  return {
    file: file ?? decodeUri(toText(uri).replace(/^(file|classpath):(\/\/)?/, '')),
    line: asNumber(line) ?? (Number(lineText) || undefined),
  };
}

function readScenario(feature: JsonObject, scenario: JsonObject, listed: ListedStep[], pointer: string) {
  const steps = listed.map(({ step }) => step);
  const states = steps.map((step) => ({ step, ...readStatusWord(readWord(step), STATUSES) }));
  // behave also gives the scenario a status, which alone shows that a hook failed.
  if ('status' in scenario)
    states.push({ step: {}, ...readStatusWord(toText(scenario['status']).toLowerCase(), STATUSES) });
  const worst =
    states.find(({ status }) => status === 'failed') ??
    states.find(({ status }) => status === 'skipped') ??
    states[0];
  const { file = '' } = readPlace(feature);
  const { line } = readPlace(scenario);
  // Durations are in nanoseconds, but behave's are in seconds.
  const unit = 'location' in feature ? 1000 : 1e-6;
  const result: TestResult = {
    status: worst?.status ?? 'skipped',
    unknownStatus: worst?.unknownStatus,
    pointer,
    file,
    line,
    suite: toText(feature['name']),
    title: toText(scenario['name']) || toText(scenario['keyword']),
    duration: unit * sum(steps.map(readDuration)),
    message: joinParagraphs(...steps.map(describeStep)),
    output: joinParagraphs(...steps.map((step) => joinLines(step['output']))),
    ...toLabels([...readTags(feature), ...readTags(scenario)]),
  };
  if (!worst || !hasFailed(result)) return result;
  const location = file ? { file, line: readPlace(worst.step).line ?? line } : undefined;
  const attempt = toLastAttempt(result, {
    message: joinParagraphs(...steps.map(readError)),
    steps: steps.flatMap((step) => toSteps(step, unit)),
    attachments: listed.flatMap(readEmbeddings),
  });
  return { ...result, location, shortMessage: readError(worst.step), attempts: [attempt] };
}

function read(value: unknown): TestRun {
  const results: TestResult[] = [];
  const starts: number[] = [];
  let hasUnwrittenStep = false;
  for (const [index, item] of asList(value).entries()) {
    const feature = asObject(item);
    // Some writers list the background as an element of its own, before each scenario.
    let background: ListedStep[] = [];
    forEachItem(feature, `/${index}`, 'elements', (element, pointer) => {
      const steps = listSteps(element, pointer);
      const isBackground = element['type'] === 'background';
      // The template of an outline has no results, and neither has behave's copy of the background.
      const isTemplate = isBackground || element['type'] === 'scenario_outline';
      if (isTemplate && !steps.some(({ step }) => 'result' in step)) return;
      background = [...background, ...steps];
      if (isBackground && !pointer.endsWith(`/${asList(feature['elements']).length - 1}`)) return;
      results.push(readScenario(feature, element, background, pointer));
      hasUnwrittenStep ||= background.some(({ step }) => isUnwritten(step));
      background = [];
      const start = parseTime(element['start_timestamp']);
      if (start) starts.push(start);
    });
  }
  return {
    runner: 'Cucumber',
    results,
    statedFailures: asObjects(value).map((feature, index) => ({
      pointer: `/${index}`,
      within: `/${index}`,
      file: readPlace(feature).file,
      count:
        'status' in feature &&
        readStatusWord(toText(feature['status']).toLowerCase(), STATUSES).status === 'failed',
      message: 'The feature failed, but none of its scenarios did.',
    })),
    startTime: starts.toSorted((a, b) => a - b)[0],
    duration: sum(results.map(({ duration = 0 }) => duration)) || undefined,
    whyIncomplete: hasUnwrittenStep
      ? 'Some steps are undefined or pending, so their scenarios did not run to the end.'
      : undefined,
  };
}

export const reader: FormatReader<TestRun> = { read };
