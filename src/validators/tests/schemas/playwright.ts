import Type, { type Static } from 'typebox';
import { anything, someFlag, someList, someNumber, someObject, someText } from '../../lenient-parts.ts';

const error = Type.Object({
  message: someText,
  stack: someText,
  snippet: someText,
  location: someObject({ file: someText, line: someNumber }),
});

const attempt = Type.Object({
  status: someText,
  duration: someNumber,
  error: someObject(error.properties),
  errors: someList(error),
  stdout: someList(anything({ text: someText })),
  stderr: someList(anything({ text: someText })),
  attachments: someList(Type.Object({ name: someText, path: someText })),
});

const test = Type.Object({
  status: Type.String(),
  expectedStatus: someText,
  projectName: someText,
  results: someList(attempt),
});

const spec = Type.Object({ title: Type.String(), line: someNumber, tests: Type.Array(test) });

export interface PlaywrightSuite {
  specs?: Static<typeof spec>[] | null;
  suites?: PlaywrightSuite[] | null;
}

const suites = Type.Array(Type.Unsafe<PlaywrightSuite>({ $ref: '#/definitions/suite' }));

const playwright = Type.Object(
  {
    config: Type.Object({
      rootDir: someText,
      failOnFlakyTests: someFlag,
      shard: someObject({ current: someNumber, total: someNumber }),
    }),
    suites,
    errors: Type.Array(error),
    stats: someObject({
      startTime: someText,
      duration: someNumber,
      expected: someNumber,
      unexpected: someNumber,
      flaky: someNumber,
      skipped: someNumber,
    }),
  },
  {
    definitions: {
      suite: Type.Object({ title: Type.String(), specs: someList(spec), suites: someList(suites.items) }),
    },
  },
);

export default playwright;
export type PlaywrightReport = Static<typeof playwright>;
