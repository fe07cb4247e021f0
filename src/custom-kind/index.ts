import { PathSchema } from '../json-schema/path-schema.ts';
import { getMetaSchema } from '../json-schema/link.ts';
import type { SchemaFile } from '../json-schema/references.ts';
import { asObject, asText, getMember } from '../lib/json.ts';
import { lazily } from '../lib/memo.ts';
import { ANY_DEPTH } from '../lib/path-pattern.ts';
import { baseName } from '../lib/paths.ts';
import { childPointer, toPath } from '../lib/pointer.ts';
import { formatList, quote, shorten } from '../lib/words.ts';
import { CUSTOM_KIND } from '../model/input.ts';
import type { Define, Definition } from '../model/kind.ts';
import type { SchemaEvidence } from '../validators/schema/index.ts';
import { loadExpressions } from './expressions.ts';
import { findsAny } from './paths.ts';
import { type ReadSchema, readSchemas } from './read-schemas.ts';
import { customReader, customRenderer } from './renderer.ts';
import { customValidator } from './validator.ts';
import { countPathMatches, listExtensionTexts } from './extension-texts.ts';

function describeObstacle({ file, mistakes: [first], missing }: ReadSchema): string | undefined {
  const name = quote(baseName(file.path));
  if (missing.size > 0)
    return `Not checked: its schema ${name} needs ${formatList([...missing].map(quote))}. Open that too.`;
  return first && `Not checked: its schema ${name} has a mistake. ${first.message}`;
}

const getAddress = ({ value, dialect: draft }: SchemaFile): string =>
  asText(getMember(value, draft.idKey)).replace(/#$/, '');

function getIdentity(file: SchemaFile): string {
  const [address, title] = [getAddress(file), asText(getMember(file.value, 'title'))];
  if (address) return `id:${address}`;
  return title ? `title:${title}` : `text:${JSON.stringify(file.value)}`;
}

function listNeededKeys({ schema, extension }: ReadSchema): string[] {
  const required = [...new PathSchema([schema], [], {}).sure].flatMap((node) => node.required ?? []);
  const rowKeys = extension.subjects.flatMap(({ at, status, name = [] }) => {
    const [firstStep] = toPath(at);
    if (firstStep === ANY_DEPTH) return [];
    return firstStep === undefined || firstStep === '*' ? [status, ...name] : [firstStep];
  });
  return [...new Set([...required, ...rowKeys])].filter((key) => key !== undefined);
}

/**
 * The root keys that are JSON Schema keywords. A report that was mistaken for a schema has other keys, which may be
 * private.
 */
function listKeywords({ file, mistakes }: ReadSchema, isReferredTo: (pointer: string) => boolean): string[] {
  const meta = new PathSchema([getMetaSchema(file.dialect)], [], {});
  return Object.entries(asObject(file.value)).flatMap(([key, value]) => {
    const pointer = childPointer('', key);
    const isKeyword = meta.child(key, value).nodes.length > 0 && !mistakes.some(({ at }) => at === pointer);
    return isKeyword || /^(\$|x-|const$|default$)/.test(key) || isReferredTo(pointer) ? [key] : [];
  });
}

/** Makes a kind of each open schema. The code that interprets schemas is loaded with this file, and no sooner. */
export const defineKinds: Define = async (documents) => {
  if (documents.some(({ value }) => listExtensionTexts(value).some(({ type }) => type === 'expression')))
    await loadExpressions();
  const schemas = readSchemas(documents);
  const ids = new Map(schemas.map(({ file }, index) => [file, documents[index]?.id ?? '']));
  const allText = lazily(() => JSON.stringify(documents.map(({ value }) => value)));
  return schemas.map((schema): Definition => {
    const { file, mistakes, missing, uses, privatePaths, extension } = schema;
    const { detect, subjects } = extension;
    const title = shorten(asText(getMember(file.value, 'title')) || baseName(file.path), 200);
    const evidence: SchemaEvidence = { dialect: file.dialect.name, mistakes, missing: [...missing] };
    return {
      kind: {
        id: CUSTOM_KIND,
        label: 'Own schema',
        validator: customValidator(schema, title),
        reader: customReader(schema),
        renderer: customRenderer(schema, title),
      },
      title,
      identity: getIdentity(file),
      sources: [ids.get(file) ?? '', ...[...uses].flatMap((other) => ids.get(other) ?? [])],
      path: file.path,
      address: getAddress(file),
      detect: detect && {
        pathCount: detect.length,
        fits: (value) => detect.every((path) => findsAny(value, toPath(path))),
      },
      countPaths: (value) => countPathMatches(file.value, value),
      hasLineSubjects: subjects.some(({ at, name }) => at === '' && name?.length),
      obstacle: describeObstacle(schema),
      privatePaths,
      neededKeys: listNeededKeys(schema),
      keywords: listKeywords(schema, (pointer) => allText().includes(`#${pointer}`)),
      evidence,
    };
  });
};
