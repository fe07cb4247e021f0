import { getDocumentText, type ParsedDocument } from '../intake/documents.ts';
import { asObject, asText, getMember, isList } from '../lib/json.ts';
import { memoise } from '../lib/memo.ts';
import { hasExtension, findPrivatePathsInText, readPrivatePaths } from '../privacy/schema-fields.ts';

/** The address in a document's `$schema`, or an empty string. */
export const readSchemaAddress = (value: unknown): string =>
  asText(getMember(value, '$schema')).replace(/#$/, '');

const readOutline = memoise((parsed: ParsedDocument) => {
  const value = parsed.isReadable ? parsed.value : undefined;
  const broken = parsed.isReadable ? undefined : parsed.broken;
  return {
    isList: isList(value),
    /** The keys of an object, or of a list's first item. */
    keys: Object.keys(asObject(isList(value) ? value[0] : value)),
    schemaAddress: readSchemaAddress(value),
    /** True if the document has an `x-tallyglass`. Its private paths count even if the document is not taken for a schema. */
    hasExtension: hasExtension(value),
    privatePaths: broken ? findPrivatePathsInText(getDocumentText(broken)) : readPrivatePaths(value),
  };
});

/** What is needed to match a document with a schema. It is cached, so that opening a file parses no other file again. */
export const getOutline = ({ parsed }: { parsed: ParsedDocument }) => readOutline(parsed);
