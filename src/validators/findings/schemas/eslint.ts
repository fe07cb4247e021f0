import Type, { type Static } from 'typebox';
import {
  anything,
  byKey,
  someFlag,
  someList,
  someNumber,
  someObject,
  someText,
} from '../../lenient-parts.ts';

const message = Type.Object({
  ruleId: someText,
  severity: Type.Unsafe<number>({ enum: [1, 2] }),
  fatal: someFlag,
  message: Type.String(),
  line: someNumber,
  fix: anything({ text: anything(), range: anything() }),
});

const file = Type.Object({
  filePath: Type.String(),
  messages: Type.Array(message),
  suppressedMessages: someList(message),
  errorCount: Type.Number(),
  warningCount: someNumber,
  fatalErrorCount: someNumber,
  fixableErrorCount: someNumber,
  fixableWarningCount: someNumber,
  source: someText,
  output: someText,
});

const withMetadata = Type.Object({
  results: Type.Array(file),
  metadata: Type.Object({
    cwd: someText,
    maxWarningsExceeded: someObject({ maxWarnings: someNumber, foundWarnings: someNumber }),
    rulesMeta: byKey(anything({ docs: anything({ description: anything(), url: anything() }) })),
  }),
});

/** A list of files, or an object that has that list. */
export default { ...withMetadata, type: ['array', 'object'], items: file };
export type EslintReport = Static<typeof file>[] | Static<typeof withMetadata>;
