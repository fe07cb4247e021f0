import { CUSTOM_KIND, PLAIN_KIND } from '../model/input.ts';
import type { Definition, ListedKind } from '../model/kind.ts';
import type { Decision, ReadDocument } from './inspected.ts';
import type { OpenSchemas } from './open-schemas.ts';

const bySchema = (definition: Definition, basis: Decision['basis']): Decision => ({
  kind: definition.obstacle ? undefined : definition.kind,
  definition,
  basis,
});

/**
 * The one place that decides a document's kind. The first step that fits wins.
 * @param schemas omitted in a first pass, which only finds out which documents are schemas
 */
export function decideKind(
  document: ReadDocument,
  kinds: readonly ListedKind[],
  schemas?: OpenSchemas,
): Decision<ListedKind> {
  const { choices, editMemory, linkData, detected, parsed } = document;
  if (!parsed.isReadable) return {};

  const linkedSchema = schemas?.findById(linkData.companions);
  const chosenSchema = choices.kind === CUSTOM_KIND ? linkedSchema : schemas?.findById([choices.schema]);
  if (chosenSchema) return bySchema(chosenSchema, 'choice');
  const chosenKind = kinds.find(({ id }) => id === choices.kind);
  if (chosenKind || choices.kind === PLAIN_KIND) return { kind: chosenKind, basis: 'choice' };

  // A schema stays a schema whatever is typed over it, or the editor would lose it in the middle of an edit.
  if (choices.isSchema && !detected?.kind.define)
    return { kind: kinds.find(({ define }) => define), basis: 'schema' };
  if (detected?.match === 'tag' || detected?.match === 'shape')
    return { kind: detected.kind, basis: detected.match };

  const schema =
    schemas?.findDefault(document) ??
    linkedSchema ??
    schemas?.findNamed(document) ??
    schemas?.findById([editMemory.schema]) ??
    schemas?.findChosenForSameShape(document) ??
    schemas?.findDetecting(document);
  if (schema) return bySchema(schema, 'schema');

  return { kind: detected?.kind, basis: detected?.match };
}
