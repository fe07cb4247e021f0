import Type, { type Static } from 'typebox';
import { closed, listOrNull, optional, text } from '../../schema-parts.ts';

const finding = closed({
  gate: text('the gate that found it'),
  severity: text('how serious it is'),
  detail: text('what was found'),
});

const gate = closed({
  gate: text('the gate’s name'),
  outcome: text('what the gate concluded'),
  reason: optional(text('why')),
  findings: optional(listOrNull('what the gate found', finding)),
});

const ebuild = closed({
  package: text('the package, as category/name'),
  version: text('the ebuild’s version'),
  depth: text('how deep validation went, or empty'),
  depth_requested: text('how deep it was asked to go, or empty'),
  depth_reason: optional(text('why it went no deeper')),
  gates: listOrNull('the gates that were asked', gate),
  sources: listOrNull('the upstream files that were read', Type.String()),
  notes: optional(listOrNull('remarks on how it was validated', Type.String())),
});

const validate = closed({
  overlay: text('the overlay’s path'),
  results: listOrNull('one entry for each ebuild', ebuild),
  unmatched_selector: optional(text('a selector that matched no ebuild')),
});

export default validate;
export type ValidateRun = Static<typeof validate>;
export type Ebuild = Static<typeof ebuild>;
export type Gate = Static<typeof gate>;
