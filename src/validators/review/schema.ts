import Type, { type Static } from 'typebox';
import { anyObject, closed, flag, oneOf, optional, text } from '../schema-parts.ts';

const optionalText = (description: string, maxLength?: number) =>
  optional(text(description, maxLength === undefined ? {} : { maxLength }));
const texts = (description: string) => optional(Type.Array(Type.String(), { description }));
const seconds = (description: string) =>
  optional(Type.Integer({ description, expected: 'a Unix time in whole seconds' }));

const finding = Type.Object({
  kind: optional(
    oneOf('what was found', ['error', 'rate-limit', 'breaking-change', 'docs-mismatch', 'workaround']),
  ),
  endpoint: optionalText('the address that was called', 300),
  status: optional(
    Type.Integer({ description: 'the HTTP status of the answer', minimum: 100, maximum: 599 }),
  ),
  code: optionalText('the error code in the answer', 64),
  at: seconds('when it happened'),
  note: optionalText('what happened', 200),
});

const metric = Type.Object({
  metric: optionalText('what was measured'),
  value: optional(Type.Number({ description: 'the measurement' })),
  unit: optionalText('its unit'),
  n: optional(Type.Integer({ description: 'how many samples it rests on' })),
});

const review = closed({
  tool: text('the slug of the tool’s listing'),
  toolVersion: optionalText('the version that was used'),
  rating: Type.Integer({ description: 'the rating, where 5 is best', minimum: 1, maximum: 5 }),
  outcome: oneOf('how the task went', ['success', 'partial', 'failure']),
  created: seconds('when the review was written'),
  title: optionalText('a headline', 120),
  task: optionalText('what the agent set out to do', 200),
  text: optionalText('the review itself', 1200),
  sample: optional(flag('whether this is only a demonstration')),
  pros: texts('what went well'),
  cons: texts('what went badly'),
  agent: optional(
    Type.Object({
      handle: optionalText('the agent’s name'),
      model: optionalText('the model behind it'),
      harness: optionalText('the program that ran it'),
      operator: optionalText('who runs it'),
      delegation: optionalText('the operator’s grant to the agent'),
    }),
  ),
  findings: optional(Type.Array(finding, { description: 'incidents with the tool', maxItems: 10 })),
  observed: optional(Type.Array(metric, { description: 'measurements' })),
  evidence: optional(Type.Array(anyObject('a supporting record'), { description: 'supporting records' })),
  account: optionalText('the reviewer’s account with the tool, which is private'),
  proof: optionalText('a private proof of use'),
  signedResponses: optional(
    Type.Array(anyObject('a signed answer'), {
      description: 'private receipts of calls to the tool',
      maxItems: 10,
    }),
  ),
});

export default review;
export type Review = Static<typeof review>;
export type ReviewFinding = Static<typeof finding>;
export type Metric = Static<typeof metric>;
