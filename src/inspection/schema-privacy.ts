import { locatedPart, documentText } from '../intake/documents.ts';
import { baseName } from '../lib/paths.ts';
import { quote } from '../lib/words.ts';
import { OTHER_SCHEMA_FIELD } from '../model/sensitive.ts';
import type { Scope } from '../privacy/matcher.ts';
import { hasExtension, privatePathsOf, toPrivateField } from '../privacy/schema-fields.ts';
import type { Catalogue } from './catalogue.ts';
import type { IdentifiedDocument, ReadDocument, SchemaPrivacy } from './inspected.ts';
import { valueOf } from './open-schemas.ts';

// The private paths of every open schema apply to every open document, so changing a document's kind cannot expose one.

type Candidate = ReadDocument & Pick<IdentifiedDocument, 'defines'>;

/** The private paths that a document's present text lists, whether or not it is taken for a schema. */
export const listedPrivatePaths = (document: Candidate): readonly string[] =>
  document.defines?.privatePaths ?? privatePathsOf(valueOf(document));

export const privatePathsIn = (document: Candidate): string[] => [
  ...listedPrivatePaths(document),
  ...(document.choices.formerPrivatePaths ?? []),
];

function isUnusableSchema(document: Candidate): boolean {
  const { defines, parsed } = document;
  if (parsed.isReadable) return hasExtension(parsed.value) && (!defines || defines.obstacle !== undefined);
  const located = locatedPart(parsed);
  return located !== undefined && /x.?tall?y.?gl/i.test(documentText(located));
}

export function schemaPrivacyOf(documents: readonly Candidate[]): SchemaPrivacy {
  const paths = [...new Set(documents.flatMap(privatePathsIn))];
  return {
    fields: paths.map((path) => toPrivateField(path, OTHER_SCHEMA_FIELD, 'an open schema’s')),
    unusable: [...new Set(documents.filter(isUnusableSchema).map(({ name }) => name))],
  };
}

/** @param unvouched the pointers of the parts that the document's kind did not vouch for */
export function scopeOf(
  { kind, definition, defines, detected, privacy }: IdentifiedDocument,
  unvouched: readonly string[],
  catalogue: Catalogue,
): Scope {
  const { sensitiveFields = [], subjectPaths } = (kind ?? definition?.kind)?.validator ?? {};
  // A report inspected as another kind keeps the private fields of its detected kind. Their keys stay, since that
  // other kind may require them.
  const detectedFields =
    detected?.kind === kind
      ? []
      : (detected?.kind.validator.sensitiveFields ?? []).map((field) => ({ ...field, keepsKey: true }));
  return {
    pathFields: [...sensitiveFields, ...detectedFields, ...privacy.fields],
    keyFields: [...catalogue.sensitiveFields, ...(definition ? sensitiveFields : []), ...privacy.fields],
    unvouched,
    subjectPaths,
    publicKeys: defines?.keywords,
  };
}

/** Says which schemas may mean to keep private something that cannot be found in this document. */
export function privacyWarningsOf(
  { definition, defines, basis, content, privacy }: IdentifiedDocument,
  { unvouched }: Scope,
  missingSchema: string | undefined,
): string[] {
  // Users' schemas are not written for a report that holds only what its producer defines.
  const isProducersOnly = (basis === 'tag' || basis === 'shape') && unvouched.length === 0;
  const isSchema = defines !== undefined && basis !== 'choice';
  if (!content || isSchema || isProducersOnly) return [];
  const names = new Set([...privacy.unusable, ...(definition?.obstacle ? [baseName(definition.path)] : [])]);
  const causes = [...names].map((name) => `The schema ${quote(name)} cannot be used`);
  // A schema on the web, as many tools name, is unlikely to say anything about privacy.
  if (missingSchema && !/^https?:/.test(missingSchema))
    causes.push(`The schema ${quote(baseName(missingSchema))} is not open`);
  return causes.map((cause) => `${cause}. Fields that it means to keep private may be included.`);
}
