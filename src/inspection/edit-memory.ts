import { type DocumentUpdate, type EditMemory, getInputId } from '../model/input.ts';
import type { InspectedDocument } from './inspected.ts';
import { listedPrivatePaths } from './schema-privacy.ts';

/**
 * Pins each document to its evidence and schema before an input changes. If the edit breaks the
 * hash or `$schema` that tied them, the user then sees a problem instead of a silently lost pairing.
 */
export function rememberBeforeEdit(
  documents: readonly InspectedDocument[],
  inputId: string,
): DocumentUpdate[] {
  const isChanged = (id: string | undefined): boolean => id !== undefined && getInputId(id) === inputId;
  const chosenSchemas = new Set(
    documents.filter(({ id }) => isChanged(id)).map(({ choices }) => choices.schema),
  );
  const hidesSomething = (path: string): boolean =>
    documents.some(({ privateValues }) => privateValues.some(({ field }) => field.path === path));
  return documents.flatMap((document): DocumentUpdate[] => {
    const { id, editMemory, companions, defines, definition, gathered } = document;
    const formerSchema = definition?.sources[0];
    if (![id, ...companions].some(isChanged) && !(formerSchema && chosenSchemas.has(formerSchema))) return [];
    const privatePaths = editMemory.privatePaths ?? listedPrivatePaths(document);
    const typed = [
      ...(editMemory.typedPrivatePaths ?? []),
      ...listedPrivatePaths(document).filter(hidesSomething),
    ];
    const remembered: EditMemory = {
      ...(formerSchema && { schema: formerSchema }),
      ...(gathered.partners?.[0] && !gathered.isGuess && { partner: gathered.partners[0] }),
      ...((defines || privatePaths.length > 0) && { privatePaths }),
      ...(typed.length > 0 && { typedPrivatePaths: [...new Set(typed)] }),
    };
    return Object.keys(remembered).length > 0
      ? [{ id, editMemory: remembered, choices: defines && { isSchema: true } }]
      : [];
  });
}
