import { findDialect } from '../json-schema/dialects.ts';
import { createSchemaCheck } from '../json-schema/explain.ts';
import { isStackOverflow } from '../json-schema/stack-overflow.ts';
import type { Schema } from '../json-schema/graph.ts';
import { prepareSchema } from '../json-schema/validate.ts';
import { linkSchema, type LinkedSchema, getMetaSchema } from '../json-schema/link.ts';
import { describeMistake } from '../json-schema/messages.ts';
import { findMistakes } from '../json-schema/mistakes.ts';
import { suggestOtherDialect } from '../json-schema/other-dialects.ts';
import { type SchemaFile, toSchemaFile } from '../json-schema/references.ts';
import { asText, getMember } from '../lib/json.ts';
import { LIMITS } from '../lib/limits.ts';
import { lazily } from '../lib/memo.ts';
import { baseName } from '../lib/paths.ts';
import { valueAt } from '../lib/pointer.ts';
import { quote } from '../lib/words.ts';
import type { SchemaSource } from '../model/kind.ts';
import type { Violation } from '../model/rule.ts';
import { readPrivatePaths } from '../privacy/schema-fields.ts';
import { checkStatusIsPublic, findExtensionMistakes } from './extension-mistakes.ts';
import extensionSchema from './extension.schema.json';
import { type Extension, mergeExtensions } from './extension.ts';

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
    .map((mistake) => describeMistake(mistake, valueAt(value, mistake.at)));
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
      if (mistakes.length > 0)
        return { ...linked, file, mistakes, privatePaths, extension: mergeExtensions([]) };
      prepareSchema(linked.schema);
      const extension = mergeExtensions(linked.includes.map(({ value }) => value));
      return {
        ...linked,
        file,
        privatePaths,
        extension,
        mistakes: checkStatusIsPublic(extension, privatePaths),
      };
    } catch (error) {
      if (!isStackOverflow(error)) throw error;
      mistakes.push({ at: '', message: 'Its references lead through more schemas than can be followed.' });
      return {
        schema: true,
        missing: new Set(),
        uses: new Set(),
        file,
        mistakes,
        privatePaths: readPrivatePaths(file.value),
        extension: mergeExtensions([]),
      };
    }
  });
}
