import type { SchemaCheck } from '../json-schema/check.ts';
import { asText, getMember } from '../lib/json.ts';
import type { Format, FormatReader } from './format.ts';
import type { JsonLinesFormat } from './json-lines.ts';
import type { Scan } from './scan.ts';
import type { TestRun } from './test-run.ts';

export interface ListedFormat<Result = unknown> extends Format, Partial<Pick<JsonLinesFormat, 'jsonLines'>> {
  /** The name of its file or folder, and of the folder of its fixtures. */
  id: string;
  variant: string;
  load(): Promise<void>;
  /** Present once `load` has finished. */
  loaded?: FormatReader<Result> & { schema: SchemaCheck };
}

// Each format's file is imported three times, for one export each. A query makes the file a separate module, so the
// bundler leaves readers and schemas out of the first load. `?ajv` also compiles the schema; `?lazy` needs no plugin.
const formats = import.meta.glob<Format>(['./*/*.ts', './*/*/format.ts'], { import: 'format', eager: true });
const readers = import.meta.glob(['./*/*.ts', './*/*/reader.ts'], { import: 'reader', query: '?lazy' });
const schemas = import.meta.glob(['./*/*.ts', './*/*/schema.ts'], { import: 'default', query: '?ajv' });

function listFormats<Result>(folder: string, ids: readonly string[]): ListedFormat<Result>[] {
  return ids.map((id): ListedFormat<Result> => {
    const find = <Found>(modules: Record<string, Found>, part: string): Found | undefined =>
      modules[`./${folder}/${id}.ts`] ?? modules[`./${folder}/${id}/${part}.ts`];
    const format = find(formats, 'format');
    if (!format) throw new Error(`src/formats/${folder} has no format ${id}.`);
    return {
      id,
      variant: id,
      ...format,
      async load() {
        if (this.loaded) return;
        const [reader, schema] = await Promise.all([
          find(readers, 'reader')?.(),
          find(schemas, 'schema')?.(),
        ]);
        this.loaded = { ...(reader as FormatReader<Result>), schema: schema as SchemaCheck };
      },
    };
  });
}

// If two formats match a document, or two have advice for it, the earlier one wins.
export const TEST_FORMATS = listFormats<TestRun>('tests', [
  'junit',
  'jest',
  'playwright',
  'mocha',
  'mochawesome',
  'ctrf',
  'trx',
  'nunit',
  'xunit',
  'go',
  'rspec',
  'cucumber',
]);
export const SCAN_FORMATS = listFormats<Scan>('findings', ['sarif', 'eslint', 'npm-audit']);

export const ALL_FORMATS: readonly ListedFormat[] = [...TEST_FORMATS, ...SCAN_FORMATS];

export const listNames = (listed: readonly Format[]): string[] => listed.flatMap(({ names }) => names);

export function findFormat<Listed extends Format>(listed: readonly Listed[], value: unknown) {
  const tag = asText(getMember(value, '#tag'));
  return listed.find(
    (format) => (format.xmlRoots?.includes(tag) ?? true) && (format.matches?.(value) ?? true),
  );
}
