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
 * Decides what a document is. Nothing else does, and the first step that fits wins.
 * @param schemas is left out to learn which documents are the schemas
 */
export function decideKind(
  document: ReadDocument,
  kinds: readonly ListedKind[],
  schemas?: OpenSchemas,
): Decision<ListedKind> {
  const { choices, editMemory, linkData, detected, parsed } = document;
  if (!parsed.isReadable) return {};

  const linkedSchema = schemas?.firstOf(linkData.companions);
  const chosenSchema = choices.kind === CUSTOM_KIND ? linkedSchema : schemas?.firstOf([choices.schema]);
  if (chosenSchema) return bySchema(chosenSchema, 'choice');
  const chosenKind = kinds.find(({ id }) => id === choices.kind);
  if (chosenKind || choices.kind === PLAIN_KIND) return { kind: chosenKind, basis: 'choice' };

  // A schema stays one whatever is typed over it, or the editor would lose it in the middle of an edit.
  if (choices.isSchema && !detected?.kind.define)
    return { kind: kinds.find(({ define }) => define), basis: 'schema' };
  if (detected?.match === 'tag' || detected?.match === 'shape')
    return { kind: detected.kind, basis: detected.match };

  const schema =
    schemas?.givenFor(document) ??
    linkedSchema ??
    schemas?.namedBy(document) ??
    schemas?.firstOf([editMemory.schema]) ??
    schemas?.chosenForLike(document) ??
    schemas?.detecting(document);
  if (schema) return bySchema(schema, 'schema');

  return { kind: detected?.kind, basis: detected?.match };
}
