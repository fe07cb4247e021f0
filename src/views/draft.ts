import type { InspectedDocument } from '../inspection/inspected.ts';
import { getVisibleValue } from '../inspection/present.ts';
import { baseName } from '../lib/paths.ts';
import { capitalise } from '../lib/words.ts';
import type { ListedKind } from '../model/kind.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';

/** Drafts a schema from these documents without their private values, and names it after the first document. */
export async function draftSchemaFile(documents: readonly InspectedDocument[], kinds: readonly ListedKind[]) {
  // Dates and numbers are dropped from the file's name, since they belong to a single run.
  const words = baseName(documents[0]?.path ?? '')
    .replace(/\..*/, '')
    .match(/\p{L}[\p{L}\d]*/gu) ?? ['report'];
  const values = documents.map((document) => getVisibleValue(document, DEFAULT_DISCLOSURE));
  const text = (await kinds.find(({ draft }) => draft)?.draft?.(values, capitalise(words.join(' ')))) ?? '';
  return { path: `${words.join('-')}.schema.json`, text };
}
