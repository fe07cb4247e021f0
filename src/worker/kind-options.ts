import type { InspectedDocument } from '../inspection/inspected.ts';
import { type Choices, PLAIN_KIND } from '../model/input.ts';
import type { Snapshot } from './snapshot.ts';

const MAX_SCHEMAS = 20;

/** An entry of the menu "Inspect as". */
export interface KindOption extends Pick<Choices, 'kind' | 'schema'> {
  label: string;
}

/** The entries of "Inspect as" for a document, and which entry applies now. */
export function buildKindChoice({ inspector, pages }: Snapshot, document: InspectedDocument) {
  const { kind, definition, detected, defines, basis, choices, linkData } = document;
  const plain: KindOption = { kind: PLAIN_KIND, label: 'Plain JSON' };
  // A kind that is recognised only by its tag is offered only for a document that has the tag.
  const kinds = inspector.kinds
    .filter(
      (option) =>
        option.validator.typicalKeys.length > 0 ||
        option.define ||
        option === detected?.kind ||
        option.id === kind?.id,
    )
    .map(({ id, label }): KindOption => ({ kind: id, label }));
  const schemas = (defines ? [] : pages.documents.filter((other) => other.defines))
    .filter((other, index, all) => other.defines === definition || index >= all.length - MAX_SCHEMAS)
    .map(({ id, label }): KindOption => ({ schema: id, label: `Own schema: ${label}` }));
  const options = [plain, ...kinds, ...schemas];
  const current = definition
    ? schemas.find(({ schema }) => schema === definition.sources[0])
    : kinds.find((option) => option.kind === kind?.id);
  const isAsGiven = choices.kind === linkData.choices?.kind && choices.schema === linkData.choices?.schema;
  return { options, current: current ?? plain, isChosen: basis === 'choice' && !isAsGiven };
}
