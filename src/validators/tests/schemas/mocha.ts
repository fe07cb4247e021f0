import Type, { type Static } from 'typebox';
import { anything, someNumber, someText } from '../../lenient-parts.ts';

const tests = Type.Array(
  Type.Object({
    title: someText,
    fullTitle: Type.String(),
    file: someText,
    duration: someNumber,
    currentRetry: someNumber,
    err: anything({ message: anything(), stack: anything() }),
  }),
);

const mocha = Type.Object({
  stats: Type.Object({
    tests: someNumber,
    passes: Type.Number(),
    pending: someNumber,
    failures: Type.Number(),
    start: someText,
    duration: someNumber,
  }),
  tests,
  passes: tests,
  pending: tests,
  failures: tests,
});

export default mocha;
export type MochaReport = Static<typeof mocha>;
