import Type, { type Static } from 'typebox';
import { anything, someFlag, someList, someNumber, someText } from '../../lenient-parts.ts';

const test = Type.Object({
  title: someText,
  fullTitle: Type.String(),
  pass: someFlag,
  fail: someFlag,
  skipped: someFlag,
  duration: someNumber,
  code: someText,
  err: anything({ message: anything(), estack: anything(), diff: anything() }),
});

/** A run without tests has `false` for its only suite. */
export type MochawesomeSuite =
  | false
  | { tests?: Static<typeof test>[] | null; suites?: MochawesomeSuite[] | null };

const suite = Type.Unsafe<MochawesomeSuite>({ $ref: '#/definitions/suite' });

const mochawesome = Type.Object(
  {
    stats: Type.Object({
      failures: Type.Number(),
      other: someNumber,
      skipped: someNumber,
      testsRegistered: someNumber,
      start: someText,
      duration: someNumber,
    }),
    results: Type.Array(suite),
  },
  {
    definitions: {
      suite: {
        ...Type.Object({
          file: someText,
          fullFile: someText,
          tests: someList(test),
          beforeHooks: someList(test),
          afterHooks: someList(test),
          suites: someList(suite),
        }),
        type: ['object', 'boolean'],
      },
    },
  },
);

export default mochawesome;
export type MochawesomeReport = Static<typeof mochawesome>;
