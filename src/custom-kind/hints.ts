import type { Schema } from '../json-schema/graph.ts';
import { type Guide, guideTo } from '../json-schema/guide.ts';
import { isList, member, plainText } from '../lib/json.ts';
import { type Path, toPath } from '../lib/pointer.ts';
import type { Tone, ValueType } from '../model/section.ts';
import type { Describe, Hint } from '../renderers/shape/columns.ts';
import type { Extension } from './extension.ts';
import { pathOfPart } from './paths.ts';

const FORMAT_TYPES = new Map<string | undefined, ValueType>([
  ['date-time', 'time'],
  ['uri', 'link'],
  ['iri', 'link'],
  ['url', 'link'],
  ['uuid', 'code'],
]);

const matches = (path: Path, steps: readonly string[]): boolean =>
  path.length === steps.length && steps.every((step, index) => step === '*' || step === String(path[index]));

function fromSchema(top: Guide, root: unknown, path: Path): Hint {
  let [guide, value] = [top, root];
  for (const key of path) {
    const item = member(value, String(key));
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
export function describer(schema: Schema, { subjects }: Extension, root: unknown): Describe {
  const top = guideTo(schema, root);
  const isPart = (path: Path, key: string | undefined): boolean =>
    subjects !== undefined &&
    key !== undefined &&
    matches(path, [...toPath(subjects.at), ...pathOfPart(key)]);
  const lists = (words: unknown[] = [], word: string): boolean =>
    words.some((listed) => plainText(listed) === word);
  const tone = (word: string): Tone =>
    lists(subjects?.failure, word) ? 'bad' : lists(subjects?.success, word) ? 'good' : 'neutral';
  return (path) => {
    const hint = fromSchema(top, root, path);
    if (isPart(path, subjects?.status)) return { ...hint, type: 'status', tone, role: 'status' };
    if (isPart(path, subjects?.reason)) return { ...hint, role: 'reason' };
    return subjects?.name?.some((key) => isPart(path, key)) ? { ...hint, role: 'name' } : hint;
  };
}
