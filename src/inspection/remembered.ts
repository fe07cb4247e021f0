import { inputIdOf, type Choices, type NewChoices } from '../model/input.ts';
import type { InspectedDocument } from './inspected.ts';
import { listedPrivatePaths } from './schema-privacy.ts';

/**
 * The choices that pin each document to its evidence and schema before an input changes. If the edit breaks the
 * hash or `$schema` that tied them, the reader then sees a problem instead of a silently lost pairing.
 */
export function choicesToRemember(documents: readonly InspectedDocument[], inputId: string): NewChoices {
  const isChanged = (id: string | undefined): boolean => id !== undefined && inputIdOf(id) === inputId;
  const chosenSchemas = new Set(
    documents.filter(({ id }) => isChanged(id)).map(({ choices }) => choices.schema),
  );
  const hidesSomething = (path: string): boolean =>
    documents.some(({ privateValues }) => privateValues.some(({ field }) => field.path === path));
  return documents.flatMap((document): NewChoices => {
    const { id, choices, companions, defines, definition, gathered } = document;
    const formerSchema = definition?.sources[0];
    if (![id, ...companions].some(isChanged) && !(formerSchema && chosenSchemas.has(formerSchema))) return [];
    const privatePaths = choices.formerPrivatePaths ?? listedPrivatePaths(document);
    const typed = [
      ...(choices.typedPrivatePaths ?? []),
      ...listedPrivatePaths(document).filter(hidesSomething),
    ];
    const remembered: Choices = {
      ...(formerSchema && { formerSchema }),
      ...(gathered.partners?.[0] && !gathered.isGuess && { formerPartner: gathered.partners[0] }),
      ...(defines && { isSchema: true }),
      ...((defines || privatePaths.length > 0) && { formerPrivatePaths: privatePaths }),
      ...(typed.length > 0 && { typedPrivatePaths: [...new Set(typed)] }),
    };
    return Object.keys(remembered).length > 0 ? [[id, remembered]] : [];
  });
}
