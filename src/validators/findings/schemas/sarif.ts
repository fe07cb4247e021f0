import Type, { type Static } from 'typebox';
import {
  anything,
  maybe,
  someFlag,
  someList,
  someNumber,
  someObject,
  someText,
} from '../../lenient-parts.ts';

const level = Type.Optional(Type.Unsafe<string | null>({ enum: ['error', 'warning', 'note', 'none', null] }));
const kind = Type.Optional(
  Type.Unsafe<string | null>({
    enum: ['fail', 'pass', 'open', 'review', 'informational', 'notApplicable', null],
  }),
);
const message = someObject({ text: someText, markdown: someText, id: someText, arguments: anything() });
const artifactLocation = someObject({ uri: someText, uriBaseId: someText, index: someNumber });
const region = someObject({
  startLine: someNumber,
  startColumn: someNumber,
  endLine: someNumber,
  endColumn: someNumber,
  snippet: anything({ text: anything() }),
});
const locations = someList(
  Type.Object({ physicalLocation: someObject({ artifactLocation, region, contextRegion: region }) }),
);
const reference = someObject({
  id: someText,
  index: someNumber,
  toolComponent: someObject({ index: someNumber }),
});

const component = Type.Object({
  name: someText,
  version: someText,
  semanticVersion: someText,
  rules: someList(
    Type.Object({
      id: someText,
      helpUri: someText,
      shortDescription: message,
      fullDescription: message,
      help: message,
      defaultConfiguration: someObject({ level }),
    }),
  ),
});

const result = Type.Object({
  ruleId: someText,
  ruleIndex: someNumber,
  rule: reference,
  kind,
  level,
  baselineState: someText,
  message,
  locations,
  suppressions: someList(Type.Object({ status: someText, justification: someText })),
});

const notifications = someList(Type.Object({ level, message, locations }));

const run = Type.Object({
  tool: Type.Object({ driver: component, extensions: someList(component) }),
  results: someList(result),
  artifacts: someList(Type.Object({ location: artifactLocation, contents: anything({ text: anything() }) })),
  invocations: someList(
    Type.Object({
      executionSuccessful: someFlag,
      endTimeUtc: someText,
      toolExecutionNotifications: notifications,
      toolConfigurationNotifications: notifications,
      ruleConfigurationOverrides: someList(
        Type.Object({ descriptor: reference, configuration: someObject({ level }) }),
      ),
    }),
  ),
});

const sarif = Type.Object({ version: Type.String(), runs: maybe(Type.Array(run)) });

export default sarif;
export type SarifReport = Static<typeof sarif>;
