import { getDocumentText, type ParsedDocument } from '../intake/documents.ts';
import { asText, isList, isObject, getMember } from '../lib/json.ts';
import { getOrCreate } from '../lib/memo.ts';
import { hasExtension, findPrivatePathsInText, readPrivatePaths } from '../privacy/schema-fields.ts';

/** What is needed to match a document with a schema. It is cached, so that opening a file parses no other file again. */
interface Outline {
  isList: boolean;
  /** The keys of an object, or of a list's first item. */
  keys: readonly string[];
  schemaAddress: string;
  /** True if the document has an `x-tallyglass`. Its private paths count even if the document is not taken for a schema. */
  hasExtension: boolean;
  privatePaths: readonly string[];
}

/** The address in a document's `$schema`, or an empty string. */
export const readSchemaAddress = (value: unknown): string =>
  asText(getMember(value, '$schema')).replace(/#$/, '');

const outlines = new WeakMap<ParsedDocument, Outline>();

export function getOutline({ parsed }: { parsed: ParsedDocument }): Outline {
  return getOrCreate(outlines, parsed, () => {
    const value = parsed.isReadable ? parsed.value : undefined;
    const broken = parsed.isReadable ? undefined : parsed.broken;
    const record = isList(value) ? value[0] : value;
    return {
      isList: isList(value),
      keys: isObject(record) ? Object.keys(record) : [],
      schemaAddress: readSchemaAddress(value),
      hasExtension: hasExtension(value),
      privatePaths: broken ? findPrivatePathsInText(getDocumentText(broken)) : readPrivatePaths(value),
    };
  });
}
