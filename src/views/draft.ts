import type { InspectedDocument } from '../inspection/inspected.ts';
import { getVisibleValue } from '../inspection/present.ts';
import { baseName } from '../lib/paths.ts';
import { capitalise } from '../lib/words.ts';
import type { ListedKind } from '../model/kind.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';

/** A schema for these documents, named after the first. It is drafted without their private values. */
export async function draftSchemaFile(documents: readonly InspectedDocument[], kinds: readonly ListedKind[]) {
  // A date or a number in a file's name is that of one run.
  const words = baseName(documents[0]?.path ?? '')
    .replace(/\..*/, '')
    .match(/\p{L}[\p{L}\d]*/gu) ?? ['report'];
  const values = documents.map((document) => getVisibleValue(document, DEFAULT_DISCLOSURE));
  const text = (await kinds.find(({ draft }) => draft)?.draft?.(values, capitalise(words.join(' ')))) ?? '';
  return { path: `${words.join('-')}.schema.json`, text };
}
