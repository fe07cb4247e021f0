import Type, { type Static } from 'typebox';
import { anything, someFlag, someList, someNumber, someObject, someText } from '../../lenient-parts.ts';

const test = Type.Object({
  title: Type.String(),
  status: Type.String(),
  ancestorTitles: someList(Type.String()),
  fullName: someText,
  duration: someNumber,
  invocations: someNumber,
  failureMessages: someList(anything()),
  retryReasons: anything(),
  location: someObject({ line: someNumber }),
});

const jest = Type.Object({
  numTotalTests: Type.Number(),
  numPassedTests: someNumber,
  numFailedTests: someNumber,
  numPendingTests: someNumber,
  numTodoTests: someNumber,
  numFailedTestSuites: someNumber,
  numRuntimeErrorTestSuites: someNumber,
  success: someFlag,
  wasInterrupted: someFlag,
  startTime: someNumber,
  testResults: Type.Array(
    Type.Object({
      name: Type.String(),
      status: someText,
      message: someText,
      endTime: someNumber,
      assertionResults: Type.Array(test),
    }),
  ),
});

export default jest;
export type JestReport = Static<typeof jest>;
