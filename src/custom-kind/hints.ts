import type { Schema } from '../json-schema/graph.ts';
import { type PathSchema, getRootPathSchema } from '../json-schema/path-schema.ts';
import { isList, getMember, toPlainText } from '../lib/json.ts';
import { matchesPattern } from '../lib/path-pattern.ts';
import { type Path, toPath } from '../lib/pointer.ts';
import type { Tone, ValueType } from '../model/section.ts';
import type { Describe, Hint } from '../renderers/shape/columns.ts';
import type { Extension, SubjectsSpec } from './extension.ts';
import { listKeyPaths } from './row-keys.ts';

const FORMAT_TYPES = new Map<string | undefined, ValueType>([
  ['date-time', 'time'],
  ['uri', 'link'],
  ['iri', 'link'],
  ['url', 'link'],
  ['uuid', 'code'],
]);

function readSchemaHint(top: PathSchema, root: unknown, path: Path): Hint {
  let [guide, value] = [top, root];
  for (const key of path) {
    const item = getMember(value, String(key));
    [guide, value] = [guide.child(isList(value) ? Number(key) : String(key), item), item];
  }
  const noted = (key: 'title' | 'description' | 'format'): string | undefined =>
    guide.nodes.find(({ notes }) => notes?.[key])?.notes?.[key];
  const isChoice = guide.nodes.some((node) => node.enum);
  return {
    title: noted('title'),
    help: noted('description'),
    type: isChoice ? 'status' : FORMAT_TYPES.get(noted('format')),
  };
}

/** Column hints: headings, help and types from the schema, and the name, status and reason roles from `x-tallyglass`. */
export function buildColumnHints(schema: Schema, { subjects }: Extension, root: unknown): Describe {
  const top = getRootPathSchema(schema, root);
  const isKey = (path: Path, { at }: SubjectsSpec, key: string | undefined): boolean =>
    listKeyPaths(at, [key]).some((pattern) => matchesPattern(path, toPath(pattern)));
  const lists = (words: unknown[] = [], word: string): boolean =>
    words.some((listed) => toPlainText(listed) === word);
  const toneReader =
    ({ success, failure }: SubjectsSpec) =>
    (word: string): Tone =>
      lists(failure, word) ? 'bad' : lists(success, word) ? 'good' : 'neutral';
  return (path) => {
    const hint = readSchemaHint(top, root, path);
    for (const spec of subjects) {
      if (isKey(path, spec, spec.status))
        return { ...hint, type: 'status', tone: toneReader(spec), role: 'status' };
      if (isKey(path, spec, spec.reason)) return { ...hint, role: 'reason' };
      if (spec.name?.some((key) => isKey(path, spec, key))) return { ...hint, role: 'name' };
    }
    return hint;
  };
}
