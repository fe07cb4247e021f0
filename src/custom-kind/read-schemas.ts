import { DIALECTS, findDialect } from '../json-schema/dialects.ts';
import { createSchemaCheck } from '../json-schema/explain.ts';
import { type Schema, collectAllOf } from '../json-schema/graph.ts';
import { getMetaSchema, linkSchema, type LinkedSchema } from '../json-schema/link.ts';
import { describeMistake } from '../json-schema/messages.ts';
import { findMistakes } from '../json-schema/mistakes.ts';
import { type SchemaFile, toSchemaFile } from '../json-schema/references.ts';
import { isValid, isStackOverflow, prepareSchema } from '../json-schema/validate.ts';
import { asText, getMember } from '../lib/json.ts';
import { LIMITS } from '../lib/limits.ts';
import { lazily } from '../lib/memo.ts';
import { baseName } from '../lib/paths.ts';
import { parentPointer, toPath, valueAt } from '../lib/pointer.ts';
import { quote } from '../lib/words.ts';
import type { SchemaSource } from '../model/kind.ts';
import type { Violation } from '../model/rule.ts';
import { readPrivatePaths } from '../privacy/schema-fields.ts';
import { checkStatusIsPublic, findExtensionMistakes } from './extension-texts.ts';
import { type Extension, mergeExtensions } from './extension.ts';
import extensionSchema from './extension.schema.json';

export interface ReadSchema extends Omit<LinkedSchema, 'mistakes' | 'includes'> {
  /** Empty while the schema has mistakes. `privatePaths` is filled even then. */
  extension: Extension;
  privatePaths: string[];
  file: SchemaFile;
  mistakes: Violation[];
}

const extensionGraph = lazily(() => linkSchema(toSchemaFile('extension', extensionSchema)).schema);

function checkAgainst(schema: Schema, value: unknown): Violation[] {
  return findMistakes(createSchemaCheck(schema), value)
    .mistakes.slice(0, LIMITS.problemsPerRule)
    .map((mistake) => ({ at: mistake.at, message: describeMistake(mistake, valueAt(value, mistake.at)) }));
}

/** For a mistake at a keyword, a sentence that names the newest dialect in which the keyword would be right. */
function suggestOtherDialect(file: SchemaFile, at: string): string | undefined {
  if (at === '' || !file.locations.has(valueAt(file.value, parentPointer(at)))) return undefined;
  const [keyword, argument] = [asText(toPath(at).at(-1)), valueAt(file.value, at)];
  const fitting = DIALECTS.filter((dialect) =>
    [...collectAllOf(getMetaSchema(dialect))].some(({ properties }) =>
      isValid((getMember(properties, keyword) ?? false) as Schema, argument),
    ),
  );
  const [newest] = fitting;
  // If the schema's own dialect allows the keyword, the mistake is another, such as a property that is named like a keyword.
  if (!newest || argument === undefined || fitting.includes(file.dialect)) return undefined;
  return `Draft ${newest.name} writes it so, but this schema is read as draft ${file.dialect.name}. If it is of that draft, set $schema to ${newest.address}`;
}

function checkAgainstMetaSchema(file: SchemaFile): Violation[] {
  return checkAgainst(getMetaSchema(file.dialect), file.value).map(({ at, message }) => {
    const hint = suggestOtherDialect(file, at);
    return { at, message: hint ? `${message} ${hint}` : message };
  });
}

/** The mistakes in one schema file, without following its references. */
function findOwnMistakes(file: SchemaFile, reportLabel: string | undefined): Violation[] {
  const { value } = file;
  // Few of a report's keys are keywords, so as a schema the report would let every document pass.
  if (reportLabel) return [{ at: '', message: `This is a report (${reportLabel}), and not a schema.` }];
  const address = asText(getMember(value, '$schema'));
  if (/json-schema\.org/.test(address) && !findDialect(address))
    return [
      {
        at: '/$schema',
        message: `${quote(address)} is not a draft that Tallyglass reads. Use 4, 6, 7, 2019-09 or 2020-12.`,
      },
    ];
  return [
    ...checkAgainstMetaSchema(file),
    ...checkAgainst(extensionGraph(), value),
    ...findExtensionMistakes(value),
  ];
}

/** Checks and links schemas, which may refer to each other. */
export function readSchemas(sources: readonly Omit<SchemaSource, 'id'>[]): ReadSchema[] {
  const files = sources.map(({ path, value }) => toSchemaFile(path, value));
  const byFile = new Map(
    files.map((file, index) => [file, findOwnMistakes(file, sources[index]?.reportLabel)]),
  );
  return files.map((file) => {
    const mistakes = [...(byFile.get(file) ?? [])];
    try {
      const linked = linkSchema(file, files);
      const inOther = (other: SchemaFile, { message }: Violation): Violation => ({
        at: '',
        message: `It uses ${quote(baseName(other.path))}, which has a mistake: ${message}`,
      });
      for (const { file: home, at, message } of linked.mistakes)
        if (!byFile.get(home)?.some((known) => known.at === at))
          mistakes.push(home === file ? { at, message } : inOther(home, { at, message }));
      for (const other of linked.uses)
        mistakes.push(...(byFile.get(other) ?? []).slice(0, 1).map((first) => inOther(other, first)));
      const privatePaths = linked.includes.flatMap(({ value }) => readPrivatePaths(value));
      const read = { ...linked, file, privatePaths };
      if (mistakes.length > 0) return { ...read, mistakes, extension: mergeExtensions([]) };
      prepareSchema(linked.schema);
      const extension = mergeExtensions(linked.includes.map(({ value }) => value));
      return { ...read, extension, mistakes: checkStatusIsPublic(extension, privatePaths) };
    } catch (error) {
      if (!isStackOverflow(error)) throw error;
      mistakes.push({ at: '', message: 'Its references lead through more schemas than can be followed.' });
      const [privatePaths, extension] = [readPrivatePaths(file.value), mergeExtensions([])];
      return { schema: true, missing: new Set(), uses: new Set(), file, mistakes, privatePaths, extension };
    }
  });
}
