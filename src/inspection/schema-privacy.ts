import { getLocation, getDocumentText, type ParsedDocument } from '../intake/documents.ts';
import { isObject } from '../lib/json.ts';
import { getOrCreate } from '../lib/memo.ts';
import { ANY_DEPTH } from '../lib/path-pattern.ts';
import { toPath } from '../lib/pointer.ts';
import { formatList, quote } from '../lib/words.ts';
import type { Recognition } from '../model/kind.ts';
import { OTHER_SCHEMA_FIELD, type SensitiveField } from '../model/sensitive.ts';
import { maskCredentials } from '../privacy/credentials.ts';
import { findOnPaths } from '../privacy/find-on-paths.ts';
import type { PrivacyScope } from '../privacy/find-sensitive.ts';
import { collectIdentifyingTexts, createTextMask } from '../privacy/private-texts.ts';
import { EXTENSION_IN_TEXT, hasInnerPrivatePaths, toPrivateField } from '../privacy/schema-fields.ts';
import type { Catalogue } from './catalogue.ts';
import type { IdentifiedDocument, ReadDocument, SchemaPrivacy } from './inspected.ts';
import { isOnWeb, getParsedValue } from './open-schemas.ts';
import { getOutline } from './outline.ts';

// The private paths of every open schema apply to every open document, so changing a document's kind cannot expose one.

type Candidate = ReadDocument & Pick<IdentifiedDocument, 'defines'>;

/** The private paths that a document's present text lists, whether or not it is taken for a schema. */
export const listedPrivatePaths = (document: Candidate): readonly string[] =>
  document.defines?.privatePaths ?? getOutline(document).privatePaths;

/** The paths that edits took out of a schema, and that still hold. A path that was only half typed is none. */
export function droppedPrivatePaths(document: Candidate): string[] {
  const { privatePaths: formerPrivatePaths = [], typedPrivatePaths = [] } = document.editMemory;
  const listed = listedPrivatePaths(document);
  const all = [...listed, ...formerPrivatePaths, ...typedPrivatePaths];
  const whole = typedPrivatePaths.filter(
    (path) => !all.some((other) => other !== path && other.startsWith(path)),
  );
  return [...new Set([...formerPrivatePaths, ...whole])].filter((path) => !listed.includes(path));
}

export const listAllPrivatePaths = (document: Candidate): string[] => [
  ...listedPrivatePaths(document),
  ...droppedPrivatePaths(document),
];

const LATEST_DIALECT = 'https://json-schema.org/draft/2020-12/schema';

/** Why a document, if it is meant as a schema, may keep more private than is known. */
function describeGap(document: Candidate): string | undefined {
  const { defines, parsed, name } = document;
  if (defines && !defines.obstacle)
    return hasInnerPrivatePaths(getParsedValue(document))
      ? `The schema ${quote(name)} lists private paths below its root, where they are not read`
      : undefined;
  const located = getLocation(parsed);
  const isMeantAsSchema = parsed.isReadable
    ? defines !== undefined || getOutline(document).hasExtension
    : located !== undefined && EXTENSION_IN_TEXT.test(getDocumentText(located));
  if (!isMeantAsSchema) return undefined;
  const reason = !parsed.isReadable
    ? 'it is not valid JSON'
    : defines
      ? 'it has a mistake or needs another schema'
      : `it lacks "$schema": "${LATEST_DIALECT}"`;
  return `The schema ${quote(name)} cannot be used, since ${reason}`;
}

/** A file that is a list of reports opens as its items, so a path into that list holds on each item. */
const listPathsInDocument = (path: string, { parsed }: ReadDocument): string[] =>
  parsed.isReadable && parsed.isListItem && path.startsWith('/*/') ? [path, path.slice(2)] : [path];

/** What a private path finds in one document. */
interface PathMatches {
  isFound: boolean;
  texts: Set<string>;
}

/** Kept, so that opening a file parses no other file again. */
const pathMatches = new WeakMap<ParsedDocument, Map<string, PathMatches>>();

function matchPath(path: string, document: ReadDocument): PathMatches {
  const byPath = getOrCreate(pathMatches, document.parsed, () => new Map<string, PathMatches>());
  return getOrCreate(byPath, path, () => {
    const matches = { isFound: false, texts: new Set<string>() };
    // Without `keepsKey`, an empty or removed value is found too.
    const fields = listPathsInDocument(path, document).map((own) => ({
      ...toOpenSchemaField(own),
      keepsKey: false,
    }));
    findOnPaths(getParsedValue(document), fields, (_field, _path, value) => {
      matches.isFound = true;
      collectIdentifyingTexts(value, matches.texts);
    });
    return matches;
  });
}

const toOpenSchemaField = (path: string): SensitiveField =>
  toPrivateField(path, OTHER_SCHEMA_FIELD, 'an open schema’s');

export function collectSchemaPrivacy(documents: readonly Candidate[]): SchemaPrivacy {
  const paths = [...new Set(documents.flatMap(listAllPrivatePaths))];
  const reports =
    paths.length > 0 ? documents.filter((report) => !report.defines && !getOutline(report).hasExtension) : [];
  const listMatches = (path: string): PathMatches[] => reports.map((report) => matchPath(path, report));
  const describeUnfound = (schema: Candidate): string[] => {
    const unfound = listedPrivatePaths(schema).filter(
      (path) => !listMatches(path).some(({ isFound }) => isFound),
    );
    const where = formatList(
      unfound.map((path) => quote(path)),
      'or',
    );
    return unfound.length > 0
      ? [`The schema ${quote(schema.name)} finds nothing private at ${where} in any open document`]
      : [];
  };
  return {
    fields: paths.map(toOpenSchemaField),
    texts: [...new Set(paths.flatMap(listMatches).flatMap(({ texts }) => [...texts]))],
    gaps: [...new Set(documents.flatMap((document) => describeGap(document) ?? describeUnfound(document)))],
    hasSchemas: documents.some(({ defines }) => defines),
  };
}

const textMasks = new WeakMap<SchemaPrivacy, PrivacyScope['maskPrivateTexts']>();

/** Whether a path finds a value that is no subschema. */
function findsData(value: unknown, [step, ...rest]: readonly string[]): boolean {
  if (step === undefined) return value !== undefined && typeof value !== 'boolean' && !isObject(value);
  const members = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  if (step === ANY_DEPTH)
    return findsData(value, rest) || members.some(([, member]) => findsData(member, [step, ...rest]));
  return members.some(([key, member]) => (step === '*' || step === key) && findsData(member, rest));
}

/** A schema's keywords name private keys and hold no private values, unless it is a report that was taken for a schema. */
function listPublicKeys(document: IdentifiedDocument): string[] | undefined {
  const paths = document.privacy.fields.map(({ path = '' }) => toPath(path));
  const holdsData = (keyword: string): boolean =>
    paths.some((path) => path.length > 1 && path[0] === keyword && findsData(getParsedValue(document), path));
  return document.defines?.keywords.filter((keyword) => !holdsData(keyword));
}

/** A document of no known variant has the fields of them all. */
function listVariantFields(
  recognition: Recognition | undefined,
  { content }: IdentifiedDocument,
): readonly SensitiveField[] {
  const fields = recognition?.sensitiveFields ?? [];
  const known = fields.some(({ variant }) => variant) && recognition?.variant?.(content?.value, false);
  return known ? fields.filter(({ variant = known }) => variant === known) : fields;
}

/** @param unvouched the pointers of the parts that the document's kind did not vouch for */
export function buildPrivacyScope(
  document: IdentifiedDocument,
  unvouched: readonly string[],
  catalogue: Catalogue,
): PrivacyScope {
  const { kind, definition, detected, privacy } = document;
  const validator = (kind ?? definition?.kind)?.validator;
  const sensitiveFields = listVariantFields(validator, document);
  // A report inspected as another kind keeps the private fields of its detected kind. Their keys stay, since that
  // other kind may require them.
  const detectedFields =
    detected?.kind.id === kind?.id
      ? []
      : listVariantFields(detected?.kind.validator, document).map((field) => ({
          ...field,
          keepsKey: true,
          needsNoMask: false,
        }));
  const schemaFields = privacy.fields.flatMap((field) =>
    listPathsInDocument(field.path ?? '', document).map((path) => ({ ...field, path })),
  );
  return {
    pathFields: [...sensitiveFields, ...detectedFields, ...schemaFields],
    keyFields: [...catalogue.sensitiveFields, ...(definition ? sensitiveFields : []), ...privacy.fields],
    unvouched,
    subjectPaths: validator?.subjectPaths,
    publicKeys: listPublicKeys(document),
    maskPrivateTexts:
      privacy.texts.length > 0
        ? getOrCreate(textMasks, privacy, () => createTextMask(privacy.texts))
        : undefined,
  };
}

/** Masks the credentials and the open schemas' private values in the name of a file or a folder. */
export const maskName = (name: string, { maskPrivateTexts }: PrivacyScope): string =>
  maskCredentials(maskPrivateTexts?.(name) ?? name);

/** Says why something private may leave with this document. */
export function describePrivacyGaps(
  document: IdentifiedDocument,
  scope: PrivacyScope,
  missingSchema: string | undefined,
): string[] {
  // A link masks the name, but a page's headings and every text made from them have it.
  const label = maskName(document.label, scope);
  const ofName = `The name of ${quote(label)} holds a credential or a private value, which may be included. Rename the file.`;
  return [
    ...describeSchemaGaps(document, scope, missingSchema),
    ...(label === document.label ? [] : [ofName]),
  ];
}

/** Says which schemas may mean to keep private something that cannot be found in this document. */
function describeSchemaGaps(
  { defines, basis, content, privacy }: IdentifiedDocument,
  { unvouched }: PrivacyScope,
  missingSchema: string | undefined,
): string[] {
  // Users' schemas are not written for a report that holds only what its producer defines.
  const isProducersOnly = (basis === 'tag' || basis === 'shape') && unvouched.length === 0;
  const isSchema = defines !== undefined && basis !== 'choice';
  if (!content || isSchema || isProducersOnly) return [];
  const causes = [...privacy.gaps];
  // Many tools name a schema on the web. It is unlikely to keep anything private, unless the reader works with schemas.
  if (missingSchema && (privacy.hasSchemas || !isOnWeb(missingSchema)))
    causes.push(`The schema ${quote(missingSchema)} is not open`);
  return causes.map((cause) => `${cause}. Fields that it means to keep private may be included.`);
}
