import * as s from '../../schema.ts';

const level = { enum: ['error', 'warning', 'note', 'none', null] };
const message = s.maybeObject({
  text: s.maybeText,
  markdown: s.maybeText,
  id: s.maybeText,
  arguments: s.anything(),
});
const artifactLocation = s.maybeObject({ uri: s.maybeText, uriBaseId: s.maybeText, index: s.maybeNumber });
const region = s.maybeObject({
  startLine: s.maybeNumber,
  startColumn: s.maybeNumber,
  endLine: s.maybeNumber,
  endColumn: s.maybeNumber,
  snippet: s.anything({ text: s.anything() }),
});
const locations = s.maybeList(
  s.object({ physicalLocation: s.maybeObject({ artifactLocation, region, contextRegion: region }) }),
);
const ruleReference = s.maybeObject({
  id: s.maybeText,
  index: s.maybeNumber,
  guid: s.maybeText,
  toolComponent: s.maybeObject({ index: s.maybeNumber, name: s.maybeText, guid: s.maybeText }),
});

const descriptors = s.maybeList(
  s.object({
    id: s.maybeText,
    guid: s.maybeText,
    helpUri: s.maybeText,
    shortDescription: message,
    fullDescription: message,
    help: message,
    messageStrings: s.anything(),
    defaultConfiguration: s.maybeObject({ level }),
    properties: s.anything({ 'security-severity': s.anything() }),
  }),
);
const overrides = s.maybeList(
  s.object({ descriptor: ruleReference, configuration: s.maybeObject({ level }) }),
);

const toolComponent = s.object({
  name: s.maybeText,
  guid: s.maybeText,
  version: s.maybeText,
  semanticVersion: s.maybeText,
  rules: descriptors,
  notifications: descriptors,
  globalMessageStrings: s.anything(),
});

const result = s.object({
  ruleId: s.maybeText,
  ruleIndex: s.maybeNumber,
  rule: ruleReference,
  kind: { enum: ['fail', 'pass', 'open', 'review', 'informational', 'notApplicable', null] },
  level,
  baselineState: s.maybeText,
  message,
  locations,
  suppressions: s.maybeList(s.object({ status: s.maybeText, justification: s.maybeText })),
});

const notifications = s.maybeList(s.object({ level, descriptor: ruleReference, message, locations }));

const run = s.object({
  tool: s.object({ driver: toolComponent, extensions: s.maybeList(toolComponent) }),
  results: s.maybeList(result),
  externalPropertyFileReferences: s.maybeObject({
    results: s.maybeList(s.object({ itemCount: s.maybeNumber })),
  }),
  artifacts: s.maybeList(
    s.object({ location: artifactLocation, contents: s.anything({ text: s.anything() }) }),
  ),
  invocations: s.maybeList(
    s.object({
      executionSuccessful: s.maybeFlag,
      endTimeUtc: s.maybeText,
      toolExecutionNotifications: notifications,
      toolConfigurationNotifications: notifications,
      ruleConfigurationOverrides: overrides,
      notificationConfigurationOverrides: overrides,
    }),
  ),
});

export const schema = s.object({ version: s.text, runs: s.maybeList(run) });
