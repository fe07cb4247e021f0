import Type, { type Static } from 'typebox';
import { anything, someFlag, someNumber, someText } from '../../lenient-parts.ts';

const test = Type.Object({
  name: Type.String(),
  status: Type.String(),
  testId: anything(),
  suite: anything(),
  filePath: someText,
  line: someNumber,
  duration: someNumber,
  flaky: someFlag,
  message: someText,
  trace: someText,
  snippet: someText,
  stdout: anything(),
  stderr: anything(),
});

const ctrf = Type.Object({
  results: Type.Object({
    tool: Type.Object({ name: someText }),
    summary: Type.Object({
      tests: Type.Number(),
      passed: someNumber,
      failed: someNumber,
      skipped: someNumber,
      pending: someNumber,
      other: someNumber,
      start: someNumber,
      stop: someNumber,
    }),
    tests: Type.Array(test),
  }),
});

export default ctrf;
export type CtrfReport = Static<typeof ctrf>;
